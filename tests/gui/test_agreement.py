"""Views that must agree with each other, and with the document as it is now."""

from contextlib import suppress

import pytest
from PySide6.QtWidgets import QLineEdit

from nbdesk.gui.session import snapshot
from tests.examples import MELON, loans


@pytest.mark.parametrize(
    ("error", "said"), [(ZeroDivisionError, "a fault in nbdesk"), (MemoryError, "memory")]
)
def test_when_training_fails_the_old_numbers_go(melons, monkeypatch, error, said):
    def fail(*_arguments, **_options):
        raise error

    melons.fill(MELON)
    with monkeypatch.context() as broken, suppress(ZeroDivisionError):
        broken.setattr(snapshot, "fit", fail)
        melons.window.data.commands.add_row()
        melons.window.session.training.finish()
    melons.wait()
    assert melons.rows("probabilityTables") == melons.rows("workingTable") == []
    assert said in melons.text(melons.window.training)
    melons.menu("undo")
    assert melons.numerators() == ["4/45", "1/160"]


@pytest.fixture
def lender(user, tmp_path):
    loans().assign(age=[20 + row % 47 for row in range(600)]).to_csv(tmp_path / "loans.csv", index=False)
    user.open(tmp_path / "loans.csv")
    user.column_menu(6, "ranges")
    return user


@pytest.mark.parametrize("dialog", ["Rename…", "Insert column left…", "Cut points…", "priors"])
def test_a_tuning_that_ends_while_a_dialog_is_open_is_kept(lender, dialog):
    def tune_and_confirm(opened):
        lender.window.checker.tune()
        lender.window.checker.tuning.finish()
        if dialog != "priors":
            opened.findChild(QLineEdit).setText("40")
        lender.click("OK", opened)

    lender.answer(tune_and_confirm)
    if dialog == "priors":
        lender.menu(dialog)
    else:
        lender.column_menu(6, dialog)
    assert lender.window.session.settings.tuning is not None
