"""The shape of the source tree, as far as the import contracts cannot state it."""

from collections import Counter
from pathlib import Path

import grimp

import nbdesk

ROOT = Path(nbdesk.__file__).parent


def test_no_folder_has_more_than_fourteen_files():
    files = Counter(path.parent for path in ROOT.rglob("*.py"))
    assert {folder: count for folder, count in files.items() if count > 14} == {}


def test_no_folder_imports_one_of_its_own_folders_that_imports_it_back():
    """An `__init__` may hand on what its folders define, and `__main__` may start them."""
    graph = grimp.build_graph("nbdesk", cache_dir=None)
    packages = {".".join(path.parent.relative_to(ROOT.parent).parts) for path in ROOT.rglob("__init__.py")}

    def folder(module):
        return module if module in packages else module.rpartition(".")[0]

    imports = {
        (folder(importer), folder(imported))
        for importer in graph.modules - packages - {"nbdesk.__main__"}
        for imported in graph.find_modules_directly_imported_by(importer)
    }
    assert {(one, other) for one, other in imports if one < other and (other, one) in imports} == set()
