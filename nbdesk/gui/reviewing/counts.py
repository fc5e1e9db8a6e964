"""A count per class, each of which is a filter."""

from dataclasses import replace
from functools import partial

from nbdesk.document.batch.verdicts import Verdicts
from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.grid.row_view import RowView
from nbdesk.gui.reviewing.button_row import ButtonRow, Offer
from nbdesk.gui.reviewing.columns import ClassColumn, HasClass, Key, share_key
from nbdesk.gui.session.classes import FEW
from nbdesk.language import _
from nbdesk.language.phrases import quoted, shortened
from nbdesk.reports.handback.summary import class_names, commonest_first

_LONGEST_NAME = 24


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
        self.offer(offers)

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
            view = view.filtered(column, f"{column.name}: {name}", test)
            return view.sorted(shares, descends=True) if shares else view

        self._grid.arrange(change, self._grid.view.go_to_top)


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
