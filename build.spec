# PyInstaller: builds the one folder dist/nbdesk. Run `pyinstaller --noconfirm build.spec`.
import re
import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT, WORK, DIST = Path(CONF["specpath"]), Path(CONF["workpath"]), Path(CONF["distpath"]) / "nbdesk"
VERSION = re.search(r'__version__ = "(.+)"', (ROOT / "nbdesk/__init__.py").read_text("utf-8"))[1]
ICON = WORK / "nbdesk.ico"

UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "OpenGL", "Qml", "Quick", "Test")),
    *("babel", "hypothesis", "jinja2", "mypy", "openpyxl", "pygments", "pytest", "rich", "setuptools"),
    *("sklearn", "tkinter", "xlwt", "readline", "curses", "sqlite3", "ssl", "matplotlib", "lxml"),
]
# Qt plugins that are never loaded, the libraries that only they need, and other languages.
UNUSED_FILES = re.compile(
    r"plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations|wayland)"
    r"|plugins/platformthemes/libqgtk|plugins/imageformats/(lib)?q(icns|pdf|tga|tiff|wbmp|webp)"
    r"|plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vk|vnc|direct2d|wayland)"
    r"|virtualkeyboard|Qt6(Qml|Quick|Pdf|Network|EglF|Wayland|WlShell|OpenGL)|opengl32sw"
    r"|translations/(?!qtbase_zh_CN|zh_CN)|resources/installer/",
    re.IGNORECASE,
)
# Linux brings its own X11, font and GLib libraries, and Windows its C runtime and ICU.
SYSTEM_FILES = re.compile(
    r"^(/usr)?/lib/[^/]*-linux-gnu/(?!libpython)"
    r"|[\\/](ucrtbase|api-ms-win-.*|icu\w*|bcryptprimitives|mscms)\.dll$",
    re.IGNORECASE,
)


def is_wanted(entry):
    return not (UNUSED_FILES.search(entry[0].replace("\\", "/")) or SYSTEM_FILES.search(entry[1]))


def windows_details():
    from PyInstaller.utils.win32 import versioninfo as info

    reader = QImageReader(str(ROOT / "resources/icons/nbdesk.svg"))
    reader.setScaledSize(QSize(256, 256))
    assert reader.read().save(str(ICON))
    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "ProductName": "nbdesk",
        "FileDescription": "nbdesk",
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    parts = [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [1033, 1200])])]
    return {"icon": str(ICON), "version": info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), parts)}


def copy_licences(modules):
    """Those of Python, of Qt, and of every package that has a module in the build."""
    folder = shutil.copytree(ROOT / "resources/licences", DIST / "licences")
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    shutil.copy(next(path for home in homes for path in home.glob("LICENSE*.txt")), folder / "Python.txt")
    owners = metadata.packages_distributions()
    for name in {owner for module in modules for owner in owners.get(module.split(".")[0], ())} - {"nbdesk"}:
        package = metadata.distribution(name)
        own = folder / f"{package.name}-{package.version}"
        own.mkdir(exist_ok=True)
        # The metadata names the licence even where a package ships no file for it.
        (own / "METADATA.txt").write_text(package.read_text("METADATA"), "utf-8")
        for file in package.files:
            if re.search(r"licen[cs]e|copying|notice", file.name, re.I) and ".py" not in file.suffix:
                shutil.copy(file.locate(), own / "-".join(file.parts[1:]))


analysis = Analysis(
    [str(ROOT / "nbdesk/__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "nbdesk/resources")],
    excludes=UNUSED_MODULES,
)
archive = PYZ(analysis.pure)
details = windows_details() if sys.platform == "win32" else {}
# A Windows program has a console either always or never, so the command line is a second one.
consoles = {"nbdesk": False, "nbdesk-cli": True} if details else {"nbdesk": False}
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False, **details)
    for name, console in consoles.items()
]
files = list(filter(is_wanted, [*analysis.binaries, *analysis.datas]))
COLLECT(*programs, files, name="nbdesk", upx=False)
copy_licences([entry[0] for entry in analysis.pure])
