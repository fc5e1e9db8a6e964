"""Gathers the licence texts for all that a build holds, and stops the build where one is missing.

Most texts come from the installed wheels. Those that wheels lack are kept in resources/licences:

    packages/<package>/               added to the package's folder; LICENSE.txt is its own licence
    components/<name>.<licence>.txt   for a Rust crate or another component of a wheel's SBOM
    libraries/<name>.txt              for native code that is known by its file name
"""

import json
import re
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
KEPT = ROOT / "resources/licences"
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))

# These licences read the same for everyone. MIT, BSD and the like need each author's copyright line.
SHARED_TEXTS = {
    "Apache-2.0": "Apache-2.0.txt",
    "LGPL-3.0-only": "LGPL-3.0.txt",
    "Unicode-3.0": "Unicode-3.0.txt",
    "Unlicense": "Unlicense.txt",
}
# Each text in libraries/, and how the files that it covers begin.
LIBRARIES = {
    "bzip2": r"(lib)?bz(ip)?2\b",
    "Expat": r"(lib)?expat\b",
    "ICU": r"libicu(data|i18n|uc)\b",
    "libffi": r"(lib)?ffi\b",
    # Before version 3, OpenSSL had another licence.
    "OpenSSL": r"lib(crypto|ssl)(-|\.so\.)3\b",
    "Visual-C++-runtime": r"(concrt|msvcp|vcomp|vcruntime)140",
    "XZ": r"liblzma\b",
    "zlib": r"(zlib1?|libz)\.",
}
# Some builds of Python link these in, so that no file bears their names.
INSIDE_PYTHON = ("Python-third-party", "bzip2", "Expat", "libffi", "OpenSSL", "XZ", "zlib")
PYTHON_ITSELF = re.compile(r"(lib)?python3[\d.]*\.(dll|so)", re.IGNORECASE)
NATIVE_FILE = re.compile(r"\.(dll|pyd|exe|dylib|so(\.\d+)*)$", re.IGNORECASE)
# Rust's standard library leaves the commit of its compiler in the paths of its panic messages.
RUST_COMPILER = re.compile(rb"/rustc/([0-9a-f]{40})")

LICENCE_FILE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)
NOTICE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# In bytes. A shorter file only names a licence: the shortest in common use, 0BSD, takes about 600.
SHORTEST_LICENCE = 400
# SPDX's word for a licence that an SBOM does not give.
UNSTATED = "NOASSERTION"
# Their SBOMs list the bindings and the build tools, but not the code that Qt bundles.
QT_PACKAGES = ("pyside6-essentials", "pyside6-addons", "shiboken6")

# The contents of the licences folder, by path.
Texts = dict[str, bytes]


class MissingLicenceError(SystemExit):
    """Ends the build with its message and no traceback."""


@dataclass(frozen=True)
class Component:
    """Other people's code that is compiled into a wheel."""

    name: str
    version: str
    licence: str
    authors: str
    source: str
    is_crate: bool


RUST_LIBRARY = Component(
    name="Rust standard library",
    version="",
    licence="Apache-2.0 OR MIT",
    authors="The Rust Project Developers",
    source="https://github.com/rust-lang/rust",
    is_crate=True,
)


def gather(sources: Iterable[Path]) -> Texts:
    """The licences folder for a build that is made from these files."""
    by_package, loose = sort_by_package(sources)
    # PyInstaller's bootloader is the program file itself, which is in no list of sources.
    by_package.setdefault("pyinstaller", [])
    texts = {path.name: path.read_bytes() for path in KEPT.glob("*.txt")}
    texts |= python_texts()
    missing = [f"{path}: belongs to no package" for path in loose if not is_known(path)]
    for name, files in by_package.items():
        package = metadata.distribution(name)
        missing += missing_from(package, files)
        texts |= package_texts(package, files)
    for files in (loose, *by_package.values()):
        for path in files:
            texts |= library_texts(libraries_in(path))
    if missing:
        heading = "No licence text for these. resources/installer/licences.py says where to add one."
        raise MissingLicenceError("\n  ".join([heading, *sorted(missing)]))
    return texts


def write(texts: Texts, folder: Path) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text)


def sort_by_package(sources: Iterable[Path]) -> tuple[dict[str, list[Path]], list[Path]]:
    """The files of each package, and those of none. Import names would miss top-level binaries."""
    owners: dict[Path, str] = {}
    for package in metadata.distributions():
        home = Path(str(package.locate_file(""))).resolve()
        owners |= dict.fromkeys((home / file for file in package.files or ()), plain_name(package))
    by_package = defaultdict(list)
    loose = []
    for source in set(sources):
        # The file itself may be a link into an installer's cache.
        path = source.parent.resolve() / source.name
        if path in owners:
            by_package[owners[path]].append(path)
        else:
            loose.append(path)
    return by_package, loose


def plain_name(package: metadata.Distribution) -> str:
    return re.sub(r"[-_.]+", "-", package.name).lower()


def is_known(path: Path) -> bool:
    """Whether a file of no package is Python's, nbdesk's or a library with a text."""
    if {"site-packages", "dist-packages"} & set(path.parts):
        return False
    if NATIVE_FILE.search(path.name):
        is_standard_module = path.name.split(".")[0] in sys.stdlib_module_names
        return is_standard_module or bool(PYTHON_ITSELF.match(path.name) or libraries_in(path))
    homes = (STANDARD_LIBRARY.resolve(), ROOT / "nbdesk", ROOT / "resources")
    # PyInstaller packs the first modules of the standard library into base_library.zip.
    return path.name == "base_library.zip" or any(map(path.is_relative_to, homes))


def libraries_in(path: Path) -> list[str]:
    if not NATIVE_FILE.search(path.name):
        return []
    return [name for name, start in LIBRARIES.items() if re.match(start, path.name, re.IGNORECASE)]


def library_texts(names: Iterable[str]) -> Texts:
    return {f"libraries/{name}.txt": (KEPT / f"libraries/{name}.txt").read_bytes() for name in names}


def python_texts() -> Texts:
    for home in (STANDARD_LIBRARY, Path(sys.base_prefix)):
        for path in home.glob("LICENSE*.txt"):
            return {"Python.txt": path.read_bytes()} | library_texts(INSIDE_PYTHON)
    raise MissingLicenceError(f"No licence text for Python in {sys.base_prefix}")


def missing_from(package: metadata.Distribution, files: list[Path]) -> Iterator[str]:
    title = f"{package.name} {package.version}"
    kept = f"packages/{plain_name(package)}"
    if not has_own_licence(package):
        yield f"{title}: needs {kept}/LICENSE.txt"
    if plain_name(package) in QT_PACKAGES and any("Qt6" in path.name for path in files):
        # What Qt bundles changes with each minor release.
        release = ".".join(package.version.split(".")[:2])
        notices = f"{kept}/Qt-{release}-third-party.txt"
        if not (KEPT / notices).exists():
            yield f"{title}: needs {notices}"
    components = listed_components(package)
    if rust_compilers(files) and not any(component.is_crate for component in components):
        yield f"{title}: holds Rust code, but no SBOM that lists its crates"
    for component in components:
        if not texts_for(component):
            yield f"{component.name} {component.version} in {title}: needs its text of {component.licence}"


def has_own_licence(package: metadata.Distribution) -> bool:
    # A text outside the metadata folder is that of some code which the package bundles.
    own = [file for file in package.files or () if is_metadata(file) and LICENCE_FILE.search(file.name)]
    if any(len(file.read_binary()) >= SHORTEST_LICENCE for file in own):
        return True
    if (KEPT / "packages" / plain_name(package) / "LICENSE.txt").exists():
        return True
    stated = package.metadata.get_all("License-Expression", [])
    return any(choice <= SHARED_TEXTS.keys() for expression in stated for choice in choices(expression))


def is_metadata(file: metadata.PackagePath) -> bool:
    return file.parts[0].endswith(".dist-info")


def package_texts(package: metadata.Distribution, files: list[Path]) -> Texts:
    folder = f"{package.name}-{package.version}"
    # The metadata names the authors, and says where the source is.
    texts = {f"{folder}/METADATA.txt": (package.read_text("METADATA") or "").encode()}
    for name, file in notices_in_wheel(package):
        texts[f"{folder}/{name}"] = file.read_binary()
    for path in (KEPT / "packages" / plain_name(package)).glob("*"):
        texts[f"{folder}/{path.name}"] = path.read_bytes()
    entries = []
    for component in listed_components(package):
        names = texts_for(component)
        entries.append(describe(component, names))
        texts |= {name: (KEPT / name).read_bytes() for name in names}
    for commit in rust_compilers(files):
        rust = replace(RUST_LIBRARY, version=f"(commit {commit})")
        entries.append(describe(rust, ["Apache-2.0.txt", "libraries/Rust.txt"]))
        texts |= library_texts(["Rust"])
    if entries:
        texts[f"{folder}/components.txt"] = "\n".join(entries).encode()
    return texts


def notices_in_wheel(package: metadata.Distribution) -> Iterator[tuple[str, metadata.PackagePath]]:
    """Each under a flat name, because Windows limits the length of a path."""
    for file in package.files or ():
        is_code = file.suffix.startswith(".py") or NATIVE_FILE.search(file.name)
        if is_metadata(file) and file.parts[1] == "licenses":
            yield "-".join(file.parts[2:]), file
        elif NOTICE_FILE.search(file.name) and not is_code:
            yield (file.name if is_metadata(file) else "-".join(file.parts)), file


def listed_components(package: metadata.Distribution) -> list[Component]:
    """Those in the wheel's CycloneDX SBOMs, without the ones that only built it."""
    if plain_name(package) in QT_PACKAGES:
        return []
    components = []
    for file in package.files or ():
        if is_metadata(file) and file.parts[1] == "sboms" and file.suffix == ".json":
            for entry in json.loads(file.read_binary()).get("components", ()):
                is_itself = entry.get("purl", "").startswith("pkg:pypi/") and entry["name"] == package.name
                if entry.get("scope") != "excluded" and not is_itself:
                    components.append(read_component(entry))
    return components


def read_component(entry: dict[str, Any]) -> Component:
    licences = []
    for stated in entry.get("licenses", ()):
        licences.append(stated.get("expression") or stated["license"].get("id", UNSTATED))
    if len(licences) > 1:
        licences = [f"({licence})" for licence in licences]
    links = {link["type"]: link["url"] for link in entry.get("externalReferences", ())}
    return Component(
        name=entry["name"],
        version=entry.get("version", ""),
        licence=" ".join(" AND ".join(licences).split()) or UNSTATED,
        authors=entry.get("author") or "not stated",
        source=links.get("vcs", "not stated"),
        is_crate=entry.get("purl", "").startswith("pkg:cargo/"),
    )


def rust_compilers(files: list[Path]) -> list[str]:
    binaries = [path for path in files if NATIVE_FILE.search(path.name)]
    commits = {commit for path in binaries for commit in RUST_COMPILER.findall(path.read_bytes())}
    return sorted(commit.decode() for commit in commits)


def texts_for(component: Component) -> list[str]:
    """The kept texts for the first choice of licences that has them all, or none."""
    for choice in choices(component.licence):
        names = [SHARED_TEXTS.get(part, f"components/{component.name}.{part}.txt") for part in choice]
        if all((KEPT / name).exists() for name in names):
            return sorted(names)
    return []


def choices(expression: str) -> list[set[str]]:
    """The sets of licences that each satisfy an SPDX expression: "(A OR B) AND C" gives AC and BC."""
    bracket = re.search(r"\(([^()]*)\)", expression)
    if not bracket:
        return [set(option.split(" AND ")) for option in expression.split(" OR ")]
    expanded = [expression.replace(bracket[0], option, 1) for option in bracket[1].split(" OR ")]
    return [choice for simpler in expanded for choice in choices(simpler)]


def describe(component: Component, names: list[str]) -> str:
    return (
        f"{component.name} {component.version}\n"
        f"  Authors: {component.authors}\n"
        f"  Source: {component.source}\n"
        f"  Licence: {component.licence}\n"
        f"  Used under: {', '.join(f'../{name}' for name in names)}\n"
    )
