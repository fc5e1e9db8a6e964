import pickle
import re
from dataclasses import replace

import pytest

from nbdesk.document.project.file import open_project, save_project
from nbdesk.language.catalogue import set_language
from nbdesk.notices import Notice, Refusal, Scope, Severity, arguments
from nbdesk.notices.notice import DECLARATIONS, Declaration
from tests.document.test_frozen import FROZEN


def example(hint):
    if hint == arguments.Names:
        return ["a", "b"]
    if hint == arguments.Nested:
        return {"code": "no_header", "args": {}}
    return "text" if hint.__origin__ in (str, str | None) else 2


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_every_notice_has_a_whole_sentence(language):
    set_language(language)
    for code, declaration in DECLARATIONS.items():
        args = {name: example(hint) for name, hint in declaration.types.items()}
        assert set(re.findall(r"{(\w+)}", declaration.template(**args))) <= set(args), code
        assert str(Notice(code, args)) == declaration.sentence(args)


def test_a_stored_notice_survives_a_new_placeholder(cli, monkeypatch):
    def sheet_chosen(*, sheet: arguments.Name, book: arguments.Name):
        return "Read {sheet} of {book}."

    monkeypatch.setitem(DECLARATIONS, "sheet_chosen", Declaration(sheet_chosen, Severity.DETAIL, Scope.FILE))
    notices = cli("read", FROZEN / "format-1" / "history.nbdesk")["notices"]
    assert {"code": "sheet_chosen", "message": "Read “data” of …."} in notices


@pytest.mark.parametrize("notice", [Notice("retired", {"row": 1}), Notice("merged_cells", {"count": "many"})])
def test_a_stored_notice_that_fits_no_declaration_is_kept_and_named(notice, tmp_path):
    document = open_project(FROZEN / "format-1" / "history.nbdesk")
    state = replace(document.state, source=replace(document.state.source, notices=(notice,)))
    save_project(state, document.item, tmp_path / "p.nbdesk")
    (kept,) = open_project(tmp_path / "p.nbdesk").state.source.notices
    assert kept == notice
    assert str(kept) == f"A note from another version of nbdesk: {notice.code}."


def test_a_refusal_reads_as_a_sentence_and_crosses_between_processes():
    refused = pickle.loads(pickle.dumps(Refusal(Notice("name_taken", {"column": "size"}))))
    assert str(refused) == "There is already a column called “size”."
