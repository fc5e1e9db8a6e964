# PyInstaller: one folder, dist/nbdesk. Run `pyinstaller --noconfirm build.spec`.
import re
import sys
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT = Path(SPECPATH)
ICON = Path(workpath) / "nbdesk.ico"
ICON.parent.mkdir(parents=True, exist_ok=True)
reader = QImageReader(str(ROOT / "resources/icons/nbdesk.svg"))
reader.setScaledSize(QSize(256, 256))
assert reader.read().save(str(ICON))

UNUSED_MODULES = """
    PySide6.QtDBus PySide6.QtNetwork PySide6.QtOpenGL PySide6.QtQml PySide6.QtQuick PySide6.QtTest
    babel hypothesis jinja2 mypy openpyxl pygments pytest rich setuptools sklearn tkinter xlwt
""".split()
# Qt plugins that the program never loads, the libraries that only they need, and other languages.
UNUSED_FILES = re.compile(
    r"plugins/(egldeviceintegrations|generic|networkinformation|tls|platformthemes/libqgtk|xcbglintegrations)"
    r"|plugins/imageformats/(lib)?q(icns|pdf|tga|tiff|wbmp|webp)|plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vk|vnc|direct2d)"
    r"|virtualkeyboard|Qt6(Qml|Quick|Pdf|Network|EglF)|opengl32sw|translations/(?!qtbase_zh_CN|zh_CN)",
    re.IGNORECASE,
)

analysis = Analysis(
    [str(ROOT / "nbdesk/__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "nbdesk/resources")],
    hiddenimports=["pandas"],
    excludes=UNUSED_MODULES,
)


def is_wanted(entry):
    name, source = entry[0].replace("\\", "/"), entry[1]
    # On Linux the system's own X11, font and GLib libraries are used: copies of them clash with its drivers.
    is_system = sys.platform == "linux" and re.match(r"(/usr)?/lib(64)?/[^/]*-linux-gnu/lib(?!python|ssl|crypto|ffi|sqlite)", source)
    return not (is_system or UNUSED_FILES.search(name))


program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="nbdesk",
    console=False,
    icon=str(ICON) if sys.platform == "win32" else None,
    upx=False,
)
COLLECT(program, list(filter(is_wanted, analysis.binaries)), list(filter(is_wanted, analysis.datas)), name="nbdesk", upx=False)
