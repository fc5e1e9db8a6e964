"""The bag of words: every word of a text column, with its counts and probabilities in each class."""

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from nbdesk.gui.jobs import Job
from nbdesk.gui.panes.training.word_rules import ask_word_rules
from nbdesk.gui.session.classes import shown_classes
from nbdesk.gui.session.session import Session
from nbdesk.gui.session.tracing import show_rows_behind
from nbdesk.gui.widgets.basics import Choice, OneLine, button, row, stack
from nbdesk.gui.widgets.figures.figure import Figure, FigureModel, Heading, points_figure, table_figure
from nbdesk.gui.widgets.figures.view import FigureView
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _, ngettext
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.model import Model
from nbdesk.model.training.options import Options
from nbdesk.table import Rows
from nbdesk.wording.method import TEXT_MODEL_HINTS
from nbdesk.wording.points import points_heading

TELLING, COMMONEST, ALPHABETICAL, FIRST_CLASS = range(4)


def ordered_words(text: Text, order: int, search: str, shown: list[int]) -> Rows:
    """Words that tell of the `shown` classes come first. `FIRST_CLASS` is the first of those classes."""
    slots = text.find(search)
    if order == TELLING and len(shown) < len(text.classes):
        favoured = (text.table[slots] / np.maximum(text.totals, 1)).argmax(1)
        return slots[np.argsort(~np.isin(favoured, shown), kind="stable")]
    if order == TELLING:
        return slots
    if order == ALPHABETICAL:
        # GB 18030 has the common characters in the order of their pinyin.
        by_spelling = sorted(
            slots.tolist(), key=lambda slot: text.vocabulary[slot].encode("gb18030", "replace")
        )
        return np.array(by_spelling, np.intp)
    counts = text.table[slots].sum(1) if order == COMMONEST else text.table[slots, shown[order - FIRST_CLASS]]
    return slots[np.argsort(-counts, kind="stable")]


class WordsModel(FigureModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._model: Model | None = None
        self.text: Text | None = None
        self.slots: Rows = np.zeros(0, np.intp)

    def show(
        self, model: Model | None, text: Text | None, slots: Rows, classes: list[tuple[int, str]]
    ) -> None:
        self.beginResetModel()
        self._model = model
        self.text = text
        self.slots = slots
        self.classes = classes
        self.all_classes = list(enumerate(model.classes if model else ()))
        self.length = len(slots)
        self.endResetModel()

    def heading(self, row: int) -> Heading:
        assert self.text and self._model
        word = self.text.table_row(int(self.slots[row]))
        return Heading(word.label, weight=1 if self._model.is_scorecard else word.weight)

    def figure(self, row: int, class_index: int) -> Figure:
        assert self.text and self._model
        slot = int(self.slots[row])
        if self._model.is_scorecard and self.text.is_defined:
            return points_figure(self._model.card_line(self.text, slot), class_index, self._model.for_class)
        figure = table_figure(self.text.table_row(slot), class_index, self._model.classes[class_index])
        return figure if self._model.rows else figure.without_rows()


class WordsPage(QWidget):
    order: Choice

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._search = ""
        self._classes: list[tuple[int, str]] = []
        self._words = WordsModel(self)
        self._job = Job(self)
        self.view = FigureView(self._words, _("Bag of words"))
        self.view.setObjectName("wordTable")
        self.view.horizontalHeader().setSectionsClickable(True)
        self.view.horizontalHeader().sectionClicked.connect(
            lambda column: self.order.setCurrentIndex(FIRST_CLASS + column)
        )
        self.view.traced.connect(self._show_rows)
        self.column = Choice(_("Text column"))
        self.order = Choice(_("Order"), 12)
        for choice in (self.column, self.order):
            choice.setMinimumWidth(px(80))
        self.column.currentIndexChanged.connect(self._list)
        self.order.currentIndexChanged.connect(self._list)
        self._hint = OneLine(role="muted")
        self._size = OneLine(role="muted")
        self._rules = button(_("Word rules…"), self.edit_rules)
        controls = row(
            self._rules,
            self._size,
            self.column,
            self.order,
            grow=self._size,
        )
        self.setLayout(stack(controls, self._hint, self.view, grow=self.view, gap=3))
        self._job.busy_changed.connect(self.view.setDisabled)
        session.trained.connect(self._refresh)
        session.worked.connect(self._follow_classes)
        session.classes_picked.connect(self._follow_classes)

    def search(self, text: str) -> None:
        self._search = text
        self._list()

    def edit_rules(self) -> None:
        if rules := ask_word_rules(self, self._session.settings.words):
            self._session.choose(_("Word rules"), Options(words=rules))

    def _follow_classes(self) -> None:
        if shown_classes(self._session) != self._classes:
            self._refresh()

    def _refresh(self) -> None:
        model = self._session.model
        self._classes = shown_classes(self._session)
        self._rules.setVisible(self._session.has_training_rows)
        chosen = self._session.settings.text_model_in_force
        orders = [_("Most telling first"), _("Commonest first"), _("A to Z")]
        orders += [_("Commonest in {name}").format(name=name) for _class_index, name in self._classes]
        self.order.offer(
            orders, max(self.order.currentIndex(), 0) if len(orders) == self.order.count() else 0
        )
        names = [each.name for each in model.tables if isinstance(each, Text)] if model else []
        self.column.offer(
            names, names.index(self.column.currentText()) if self.column.currentText() in names else 0
        )
        self.column.setVisible(len(names) > 1)
        hint = _(TEXT_MODEL_HINTS[chosen])
        self._hint.setText(
            points_heading(model.classes, model.for_class) if model and model.is_scorecard else hint
        )
        self._list()

    def _list(self) -> None:
        model = self._session.model
        order = self.order.currentIndex()
        search = self._search
        text = model.by_column[self.column.currentText()][-1] if model and self.column.count() else None
        if not (model and isinstance(text, Text)):
            self._job.cancel()
            self._words.show(None, None, np.zeros(0, np.intp), [])
            return
        classes = self._classes
        shown = [class_index for class_index, _name in classes]

        def show(slots: Rows) -> None:
            self._words.show(model, text, slots, classes)
            self.view.measure()
            self._size.setText(
                ngettext("{count} word", "{count} words", len(slots)).format(count=f"{len(slots):,}")
            )

        self._job.start(lambda _progress: ordered_words(text, order, search, shown), show, patience=0.02)

    def _show_rows(self, line: int, class_index: int) -> None:
        text = self._words.text
        slot = int(self._words.slots[line])
        if text and not self._job.is_busy:
            show_rows_behind(self._session, text, slot, class_index, text.table_row(slot).condition)
