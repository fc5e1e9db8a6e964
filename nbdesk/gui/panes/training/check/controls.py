"""Controls that more than one page of the check has."""

from PySide6.QtWidgets import QPushButton

from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import Choice, button
from nbdesk.language import _
from nbdesk.model.training.options import Options


class ClassChoice(Choice):
    """It keeps the class that the user has picked, until another document is opened."""

    def __init__(self, session: Session, name: str, characters: int) -> None:
        super().__init__(name, characters)
        self._picked = ""
        self.currentTextChanged.connect(self._pick)
        session.opened.connect(self._start_afresh)

    def offer_classes(self, names: list[str], usual: str) -> None:
        shown = self._picked if self._picked in names else usual
        self.offer(names, names.index(shown) if shown else -1)

    def _pick(self, name: str) -> None:
        self._picked = name

    def _start_afresh(self) -> None:
        self._picked = ""


def reset_button(session: Session) -> QPushButton:
    """It drops the threshold and the costs."""

    def drop() -> None:
        session.choose(_("Reset"), Options(drop_rule=True))

    return button(_("Reset"), drop, "link", _("Let the larger numerator decide"))
