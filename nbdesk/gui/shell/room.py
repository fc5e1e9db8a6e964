"""How the three panes share the window. Any can fill it or fold away, and that is remembered."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from nbdesk.gui.files.preferences import preference, settings
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import button, framed, literal, row, stack
from nbdesk.gui.widgets.pane import Pane
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.phrases import shortened
from nbdesk.wording.working import verdict_with_share

DATA = "data"
TRAINING = "training"
PREDICTION = "prediction"
_LONGEST_VERDICT = 36


class _Plan(NamedTuple):
    prefix: str
    """Of its keys among the preferences."""
    left_share: int
    folded: frozenset[str]


_FOR_PROJECT = _Plan("", 58, frozenset())
_FOR_CLASSIFIER = _Plan("classifier_", 45, frozenset([TRAINING]))


def _plan_for(session: Session) -> _Plan:
    return _FOR_CLASSIFIER if session.is_classifier else _FOR_PROJECT


class Room(QObject):
    changed = Signal()

    def __init__(
        self, session: Session, cover: QWidget, upper: QStackedWidget, lower: Pane, right: Pane
    ) -> None:
        self._left = _splitter(Qt.Orientation.Vertical, upper, lower)
        self._beside_form = framed(stack(cover, self._left, grow=self._left))
        self.panes = _splitter(Qt.Orientation.Horizontal, self._beside_form, right)
        super().__init__(self.panes)
        self._session = session
        self._places: dict[str, QStackedWidget | Pane] = {DATA: upper, TRAINING: lower, PREDICTION: right}
        self._plan = _plan_for(session)
        self.folded: set[str] = set()
        self.filling: str | None = None
        self._buttons = {place: button("", partial(self.reveal, place), "link") for place in self._places}
        self._restore = button(_("Show all panes"), self.show_all, "link")
        self.corner = framed(row(*self._buttons.values(), self._restore))
        """For the menu bar: a way back to each pane that is out of sight."""
        for place, holder in self._places.items():
            for pane in [holder] if isinstance(holder, Pane) else holder.findChildren(Pane):
                pane.wanted.connect(partial(self.reveal, place))
                pane.title_double_clicked.connect(partial(self.toggle_filling, place))
                pane.menu.aboutToShow.connect(partial(self._claim_focus, place))
        session.worked.connect(self._name_buttons)
        session.opened.connect(self._follow_document)
        self._restore_layout()

    def save(self) -> None:
        stored = settings()
        stored.setValue(self._plan.prefix + "left", self._left.saveState())
        stored.setValue(self._plan.prefix + "panes", self.panes.saveState())

    def _follow_document(self) -> None:
        if (plan := _plan_for(self._session)) is not self._plan:
            if self.panes.isVisible():
                self.save()
            self._plan = plan
            self._restore_layout()
        if self._session.is_classifier:
            self.show_all()

    def _restore_layout(self) -> None:
        prefix = self._plan.prefix
        self.folded = set(preference(prefix + "folded").split()) & self._places.keys()
        if len(self.folded) == len(self._places):
            self.folded.clear()
        filling = preference(prefix + "filling")
        self.filling = filling if filling in self._places else None
        for key, splitter, share in (("left", self._left, 50), ("panes", self.panes, self._plan.left_share)):
            splitter.setSizes([100 * share, 100 * (100 - share)])
            if isinstance(state := settings().value(prefix + key), QByteArray):
                splitter.restoreState(state)
            splitter.setHandleWidth(px(6))
        self._show()

    def pane(self, place: str) -> Pane:
        holder = self._places[place]
        pane = holder.currentWidget() if isinstance(holder, QStackedWidget) else holder
        assert isinstance(pane, Pane)
        return pane

    def in_sight(self) -> list[str]:
        return (
            [self.filling] if self.filling else [place for place in self._places if place not in self.folded]
        )

    def current(self) -> str:
        """The place that has the focus."""
        focus = self.panes.window().focusWidget()
        holding = (place for place in self.in_sight() if focus and self._places[place].isAncestorOf(focus))
        return next(holding, self.in_sight()[-1])

    def _claim_focus(self, place: str) -> None:
        """A pane's own menu acts on that pane."""
        if self.current() != place:
            self.pane(place).more.setFocus()

    def toggle_filling(self, place: str | None = None) -> None:
        self._arrange(None if self.filling else place or self.current(), self.folded)

    def fold(self) -> None:
        """The last pane in sight makes way for the others."""
        place = self.current()
        self._arrange(None, {place} if self.in_sight() == [place] else self.folded | {place})

    def reveal(self, place: str) -> None:
        if place not in self.in_sight():
            folded = self._plan.folded if self._session.is_classifier else self.folded
            self._arrange(None, set(folded - {place}))

    def go_to(self, place: str) -> None:
        """While one pane fills the window, the other takes its turn at that."""
        if self.filling:
            self._arrange(place, self.folded - {place})

    def show_all(self) -> None:
        self._arrange(None, set(self._plan.folded))

    def show_tables(self, are_wanted: bool) -> None:
        """A classifier's window is small, so its tables take the place of its history."""
        self._arrange(None, {DATA if are_wanted else TRAINING})

    def _arrange(self, filling: str | None, folded: set[str]) -> None:
        had_focus = self.current()
        self.filling = filling
        self.folded = folded
        stored = settings()
        stored.setValue(self._plan.prefix + "filling", filling or "")
        stored.setValue(self._plan.prefix + "folded", " ".join(sorted(folded)))
        self._show()
        if had_focus not in self.in_sight():
            self.pane(self.in_sight()[-1]).take_focus()
        self.changed.emit()

    def _show(self) -> None:
        in_sight = self.in_sight()
        for place, holder in self._places.items():
            holder.setHidden(place not in in_sight)
        self._beside_form.setHidden(in_sight == [PREDICTION])
        self._name_buttons()

    def _name_buttons(self) -> None:
        session = self._session
        for place, link in self._buttons.items():
            text = self.pane(place).accessibleName()
            # The answer stays in sight, even when its pane does not.
            verdict = session.verdict if place == PREDICTION else None
            if verdict:
                answer = shortened(verdict_with_share(verdict), _LONGEST_VERDICT)
                text = _("{name}: {value}").format(name=text, value=answer)
            link.setText(literal(f"▸ {text}"))
            has_other_way = self.filling is not None or session.is_classifier
            link.setVisible(
                session.is_open
                and place not in self.in_sight()
                and (verdict is not None or not has_other_way)
            )
        self._restore.setVisible(session.is_open and self.filling is not None)
        # A menu bar measures its corner only when that is shown.
        if self.corner.parent() and self.corner.width() != self.corner.sizeHint().width():
            self.corner.hide()
            self.corner.show()


def _splitter(orientation: Qt.Orientation, *widgets: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False)
    for widget in widgets:
        splitter.addWidget(widget)
    return splitter
