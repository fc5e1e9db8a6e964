"""The filters above the rows: a count per class, the rows with odd cells, and the likeliest few."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from nbdesk.document.batch.verdicts import Verdicts
from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.grid.row_view import Filter, RowView
from nbdesk.gui.reviewing.button_row import ButtonRow, Offer
from nbdesk.gui.reviewing.columns import ClassColumn, HasClass, HasOddCell, Key, share_key
from nbdesk.gui.reviewing.top import IsInTop, ask_top
from nbdesk.gui.session.classes import FEW
from nbdesk.language import _
from nbdesk.language.phrases import quoted, shortened
from nbdesk.reports.handback.summary import class_names, commonest_first

_LONGEST_NAME = 24
_LEAST_ROWS_FOR_TOP = 50
"""A shorter sheet can be read whole."""


class ClassCounts(ButtonRow):
    def __init__(self, grid: Grid) -> None:
        super().__init__(takes_focus=True)
        self._grid = grid
        self.ranks = True
        """Whether picking a class also puts its likeliest rows first."""

    def refresh(self) -> None:
        column = self._grid.column(Key.CLASS)
        self.setVisible(column is not None)
        if not isinstance(column, ClassColumn):
            # The offers would keep the last results in memory.
            self.offer([])
            return
        verdicts = column.verdicts
        filters = self._grid.cells.view.filters
        tests = (each.test for each in filters if isinstance(each.test, HasClass))
        picked = next((test.index_in(verdicts) for test in tests), None)
        counts = verdicts.counts()
        names = class_names(verdicts)
        offers = [Offer(f"{_('All rows')}  {len(verdicts):,}", self._unfilter, is_checked=not filters)]
        for each in _listed(verdicts, picked):
            offers.append(
                Offer(
                    f"{shortened(names[each], _LONGEST_NAME)}  {counts[each]:,}",
                    act=self._unfilter if each == picked else partial(self._pick, column, each),
                    class_index=each if each < len(verdicts.classes) else None,
                    tip=_("Show only {name}").format(name=quoted(names[each])),
                    is_checked=each == picked,
                )
            )
        picked_class = names[picked] if picked is not None and picked < len(verdicts.classes) else None
        others = [*self._offer_odd_cells(column), *self._offer_top(verdicts, picked_class)]
        # Of many classes, the last do not fit, and these must not be hidden behind them.
        place = len(offers) if len(verdicts.names) <= FEW else 1
        self.offer([*offers[:place], *others, *offers[place:]])

    def _offer_odd_cells(self, column: ClassColumn) -> Iterator[Offer]:
        is_picked = any(isinstance(each.test, HasOddCell) for each in self._grid.cells.view.filters)
        count = int(np.count_nonzero(column.has_odd_cell))
        if count or is_picked:
            yield Offer(
                f"{_('Odd cells')}  {count:,}",
                act=self._unfilter if is_picked else partial(self._pick_odd_cells, column),
                tip=_("Show only the rows with a value that is unknown, unreadable or out of range"),
                is_checked=is_picked,
            )

    def _offer_top(self, verdicts: Verdicts, picked_class: str | None) -> Iterator[Offer]:
        has_shares = bool(verdicts.classes and self._grid.column(share_key(verdicts.classes[0])))
        if not (self.ranks and has_shares and len(verdicts) >= _LEAST_ROWS_FOR_TOP):
            return
        tests = (each.test for each in self._grid.cells.view.filters)
        top = next((test for test in tests if isinstance(test, IsInTop)), None)
        proposed = top.name if top and top.name in verdicts.classes else picked_class
        yield Offer(
            _("Top…"),
            act=partial(self._pick_top, list(verdicts.classes), proposed),
            tip=_("List the rows that are likeliest to be of one class, such as the top 200"),
            is_checked=top is not None,
        )

    def _pick_odd_cells(self, column: ClassColumn) -> None:
        def change(view: RowView) -> RowView:
            return _without_picks(view).filtered(column, _("Odd cells"), HasOddCell())

        self._grid.arrange(change, self._grid.view.go_to_top)

    def _pick_top(self, classes: list[str], proposed: str | None) -> None:
        top = ask_top(self._grid, classes, proposed)
        shares = self._grid.column(share_key(top.name)) if top else None
        if not (top and shares):
            return

        def change(view: RowView) -> RowView:
            # Any other filter would leave fewer rows than were asked for.
            whole = replace(view, filters=())
            return whole.filtered(shares, top.description, top).sorted(shares, descends=True)

        self._grid.arrange(change, self._grid.view.go_to_top)

    def _unfilter(self) -> None:
        """The order stays, so a ranking can go on past the rows of its class."""
        self._grid.arrange(lambda view: replace(view, filters=()), self._grid.view.go_to_top)

    def _pick(self, column: ClassColumn, class_index: int) -> None:
        verdicts = column.verdicts
        name = class_names(verdicts)[class_index]
        is_class = class_index < len(verdicts.classes)
        if is_class:
            test = HasClass(verdicts.settings.class_id(name))
        elif class_index < len(verdicts.names):
            test = HasClass(name)
        else:
            test = HasClass(None)
        shares = self._grid.column(share_key(name)) if self.ranks and is_class else None

        def change(view: RowView) -> RowView:
            view = _without_picks(view).filtered(column, f"{column.name}: {name}", test)
            return view.sorted(shares, descends=True) if shares else view

        self._grid.arrange(change, self._grid.view.go_to_top)


def is_told_by_its_count(each: Filter) -> bool:
    return isinstance(each.test, HasClass | HasOddCell)


def _without_picks(view: RowView) -> RowView:
    """Only one of this row's filters holds at a time."""
    picks = HasClass | HasOddCell | IsInTop
    return replace(view, filters=tuple(each for each in view.filters if not isinstance(each.test, picks)))


def _listed(verdicts: Verdicts, picked: int | None) -> list[int]:
    """A few classes keep their places. Of many, the commonest come first, after the one that is picked."""
    counts = verdicts.counts()
    if len(verdicts.names) <= FEW:
        listed = list(range(len(verdicts.names)))
        undecided = len(verdicts.names)
        if counts[undecided] or picked == undecided:
            listed.append(undecided)
        return listed
    listed = commonest_first(counts)
    if picked is None or picked in listed[:FEW]:
        return listed
    return [picked, *(each for each in listed if each != picked)]
