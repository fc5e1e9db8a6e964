"""Builds this system's installer into dist/: a .deb on Linux, a setup program on Windows."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
FOLDER = ROOT / "dist" / "nbdesk"
VERSION = re.findall(r'__version__ = "(.+)"', (ROOT / "nbdesk/__init__.py").read_text("utf-8"))[0]

CONTROL = """\
Package: nbdesk
Version: {version}
Architecture: {architecture}
Maintainer: The nbdesk project
Installed-Size: {size}
Depends: {depends}, fonts-noto-cjk | fonts-wqy-microhei
Section: education
Priority: optional
Description: naive Bayes workbench that shows its work
 Opens a spreadsheet, shows its probability tables, and classifies items with
 arithmetic that can be checked by hand, in Chinese and English.
"""


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def system_packages() -> list[str]:
    """The packages that own the libraries which the build needs and does not carry."""
    files = [FOLDER / "nbdesk", *(path for path in FOLDER.rglob("*.so*") if not path.is_symlink())]
    needed = set(re.findall(r"NEEDED\s+(\S+)", output("objdump", "-p", *files)))
    needed -= {path.name for path in FOLDER.rglob("*.so*")}
    triplet = f"{os.uname().machine}-linux-gnu"
    owners = {output("dpkg-query", "-S", f"*/{triplet}/{name}").split(":")[0] for name in needed}
    glibc = os.confstr("CS_GNU_LIBC_VERSION").split()[1]
    return [f"libc6 (>= {glibc})", *sorted(owners - {"libc6"})]


def build_deb() -> Path:
    architecture = output("dpkg", "--print-architecture").strip()
    package = ROOT / "dist" / f"nbdesk_{VERSION}_{architecture}.deb"
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        shutil.copytree(FOLDER, tree / "opt/nbdesk", symlinks=True)
        for source, target in {
            HERE / "nbdesk.desktop": "applications/nbdesk.desktop",
            HERE / "nbdesk.xml": "mime/packages/nbdesk.xml",
            ROOT / "resources/icons/nbdesk.svg": "icons/hicolor/scalable/apps/nbdesk.svg",
            ROOT / "resources/licences/README.txt": "doc/nbdesk/copyright",
        }.items():
            (tree / "usr/share" / target).parent.mkdir(parents=True)
            shutil.copyfile(source, tree / "usr/share" / target)
        (tree / "usr/share/doc/nbdesk/licences").symlink_to("/opt/nbdesk/licences")
        (tree / "usr/bin").mkdir()
        (tree / "usr/bin/nbdesk").symlink_to("/opt/nbdesk/nbdesk")
        size = output("du", "-sk", tree).split()[0]
        (tree / "DEBIAN").mkdir()
        control = CONTROL.format(
            version=VERSION, architecture=architecture, size=size, depends=", ".join(system_packages())
        )
        (tree / "DEBIAN/control").write_text(control)
        output("chmod", "-R", "u=rwX,go=rX", tree)
        output("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", tree, package)
    return package


def build_setup() -> Path:
    """Also runs on Linux, around a folder that was built under Wine."""
    setup = ROOT / "dist" / f"nbdesk-{VERSION}-setup.exe"
    makensis = shutil.which("makensis") or Path(os.environ["PROGRAMFILES(X86)"], "NSIS", "makensis.exe")
    values = {"VERSION": VERSION, "FOLDER": FOLDER, "ICON": ROOT / "build/build/nbdesk.ico", "SETUP": setup}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([makensis, "-V2", "-INPUTCHARSET", "UTF8", *defines, HERE / "nbdesk.nsi"], check=True)
    return setup


if __name__ == "__main__":
    if "--package-only" not in sys.argv:
        subprocess.run(
            [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "build.spec"],
            cwd=ROOT,
            check=True,
        )
    built = build_setup() if (FOLDER / "nbdesk.exe").exists() else build_deb()
    print(f"{built}: {built.stat().st_size / 2**20:.0f} MiB")
