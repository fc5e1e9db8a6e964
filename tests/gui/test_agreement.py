"""Views that must agree with each other, and with the document as it is now."""

from contextlib import suppress

import pytest

from nbdesk.gui.session import snapshot
from tests.examples import MELON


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
