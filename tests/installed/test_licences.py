"""The licences that a build carries, gathered from real files but without running PyInstaller."""

import json
import os
import sys
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import nbdesk
from resources.installer.licences import MissingLicenceError, gather, write

MIT = "Copyright (c) Ann Author\n\n" + "Permission is hereby granted, free of charge. " * 20
RUST_BINARY = "/rustc/" + "a" * 40 + "/library/core/src/panicking.rs"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a made-up package, melon 1.0, and returns the files that a build would take."""
    home = tmp_path / "site-packages"

    def call(in_metadata=None, code=None, *, name="melon", version="1.0", header=""):
        code = code or {"melon.py": ""}
        own = {"METADATA": f"Name: {name}\nVersion: {version}\n{header}\n", **(in_metadata or {})}
        folder = f"{name.replace('-', '_')}-{version}.dist-info"
        files = code | {f"{folder}/{path}": text for path, text in own.items()}
        files[f"{folder}/RECORD"] = "".join(f"{path},,\n" for path in files)
        write({path: text.encode() for path, text in files.items()}, home)
        monkeypatch.syspath_prepend(home)
        return [home / path for path in code]

    return call


def with_crate(name, licence, scope="required"):
    crate = {
        "name": name,
        "version": "2.1",
        "author": "Bo Builder",
        "scope": scope,
        "purl": f"pkg:cargo/{name}@2.1",
        "licenses": [{"expression": licence}] if licence else [],
    }
    return {"LICENSE": MIT, "sboms/melon.cyclonedx.json": json.dumps({"components": [crate]})}


def files_of(name):
    """Those of an installed package and of all that it needs on this system."""
    package = metadata.distribution(name)
    for requirement in map(Requirement, package.requires or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield from files_of(requirement.name)
    if name != "nbdesk":
        yield from (Path(file.locate()) for file in package.files if file.parts[0] != "..")


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    folder = tmp_path_factory.mktemp("licences")
    write(gather([*files_of("nbdesk"), Path(nbdesk.__file__), Path(json.__file__)]), folder)
    return folder


def test_a_package_gets_a_folder_with_its_own_text(install):
    assert gather(install({"licenses/LICENSE": MIT}))["melon-1.0/LICENSE"] == MIT.encode()


@pytest.mark.parametrize(
    "in_metadata", [{}, {"LICENSE": "MIT"}, {"licenses/AUTHORS": MIT}], ids=["none", "a name", "authors"]
)
def test_a_package_without_a_text_stops_the_build(install, in_metadata):
    with pytest.raises(MissingLicenceError, match=r"melon 1\.0: needs packages/melon/LICENSE\.txt"):
        gather(install(in_metadata, header="License-Expression: MIT"))


def test_the_text_of_bundled_code_does_not_pass_for_the_packages_own(install):
    with pytest.raises(MissingLicenceError, match=r"melon 1\.0"):
        gather(install(code={"melon/__init__.py": "", "melon/seeds/LICENSE": MIT}))


def test_a_package_is_found_by_a_binary_alone(install):
    with pytest.raises(MissingLicenceError, match=r"melon 1\.0"):
        gather(install(code={"0a1b__mypyc.so": ""}))


def test_a_module_that_no_package_owns_stops_the_build(tmp_path):
    with pytest.raises(MissingLicenceError, match=r"stray\.py"):
        gather([tmp_path / "stray.py"])


@pytest.mark.parametrize("licence", ["MIT", "GPL-3.0-only", "(MIT OR Apache-2.0) AND ISC", None])
def test_a_crate_without_a_text_stops_the_build(install, licence):
    with pytest.raises(MissingLicenceError, match=r"seed 2\.1 in melon 1\.0"):
        gather(install(with_crate("seed", licence)))


def test_a_crate_that_changed_its_licence_stops_the_build(install):
    with pytest.raises(MissingLicenceError, match=r"calamine 2\.1"):
        gather(install(with_crate("calamine", "BSD-3-Clause")))


def test_a_crate_is_listed_with_the_texts_that_it_is_used_under(install):
    texts = gather(install(with_crate("seed", "(MIT OR Apache-2.0) AND Unicode-3.0")))
    assert texts["melon-1.0/components.txt"].decode().splitlines() == [
        "seed 2.1",
        "  Authors: Bo Builder",
        "  Source: not stated",
        "  Licence: (MIT OR Apache-2.0) AND Unicode-3.0",
        "  Used under: ../Apache-2.0.txt, ../Unicode-3.0.txt",
    ]


def test_a_crate_that_only_built_the_wheel_is_left_out(install):
    assert "melon-1.0/components.txt" not in gather(install(with_crate("seed", "MIT", "excluded")))


def test_rust_code_with_no_list_of_crates_stops_the_build(install):
    with pytest.raises(MissingLicenceError, match=r"melon 1\.0: holds Rust code"):
        gather(install({"LICENSE": MIT}, {"melon.pyd": RUST_BINARY}))


def test_a_new_release_of_qt_stops_the_build(install):
    with pytest.raises(MissingLicenceError, match=r"Qt-6\.99-third-party\.txt"):
        gather(install({"LICENSE": MIT}, {"Qt6Core.dll": ""}, name="pyside6-essentials", version="6.99.0"))


def test_unknown_libraries_stop_the_build_and_are_all_named(tmp_path):
    names = ["libmelon.so.1", "melon.dll", "_melon.pyd", "libcrypto-1_1.dll", "libzstd.so.1"]
    with pytest.raises(MissingLicenceError) as stop:
        gather(tmp_path / name for name in names)
    assert [name for name in names if name not in str(stop.value)] == []


@pytest.mark.parametrize(
    "names",
    [
        "python3.dll python311.dll _ctypes.pyd libcrypto-3.dll libffi-8.dll VCRUNTIME140.dll",
        "ffi-8.dll libbz2.dll libcrypto-3-x64.dll libexpat.dll liblzma.dll zlib.dll MSVCP140.dll",
    ],
    ids=["python.org", "conda-forge"],
)
def test_the_libraries_of_python_for_windows_have_texts(tmp_path, names):
    texts = gather(tmp_path / name for name in names.split())
    wanted = ["bzip2", "Expat", "libffi", "OpenSSL", "Visual-C++-runtime", "XZ", "zlib"]
    assert {f"libraries/{name}.txt" for name in wanted} <= texts.keys()


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("Python.txt", "PYTHON SOFTWARE FOUNDATION LICENSE"),
        ("pyinstaller-*/COPYING.txt", "Bootloader Exception"),
        ("rjieba-*/LICENSE.txt", "Messense Lv"),
        ("rjieba-*/jieba-dictionary-LICENSE.txt", "Sun Junyi"),
        ("rjieba-*/components.txt", "../components/jieba-rs.MIT.txt"),
        ("components/jieba-rs.MIT.txt", "Paul Meng"),
        ("python?calamine-*/components.txt", "Johann Tuffe"),
        ("python?calamine-*/components.txt", "Rust standard library"),
        ("libraries/Rust.txt", "The Rust Project Developers"),
        ("selectolax-*/lexbor-NOTICE.txt", "Alexander Borisov"),
        ("selectolax-*/lexbor-LICENSE.txt", "Apache License"),
        ("PySide6_Essentials-*/Qt-*-third-party.txt", "HarfBuzz"),
        ("scipy-*/third-party.txt", "SuperLU"),
        ("chardet-*/LICENSE", "Dan Blanchard"),
        ("chardet-*/LGPL-2.1.txt", "Version 2.1"),
        ("chardet-*/chardet-5-NOTICE.txt", "Mark Pilgrim"),
        pytest.param(
            "libraries/ICU.txt",
            "International Business Machines",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="Qt carries ICU only on Linux"),
        ),
    ],
)
def test_the_real_packages_have_their_notices(real, pattern, words):
    (path,) = real.glob(pattern)
    assert words in path.read_text("utf-8")


@pytest.fixture
def built():
    if "NBDESK_PROGRAM" not in os.environ:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("NBDESK_PROGRAM names no installed program")
    return Path(os.environ["NBDESK_PROGRAM"]).resolve().parent


def test_the_program_carries_the_texts_once(built):
    assert len(list(built.rglob("lexbor-NOTICE.txt"))) == 1


def test_the_program_has_chardet_as_files_that_can_be_replaced(built):
    assert (built / "_internal/chardet/__init__.py").is_file()
