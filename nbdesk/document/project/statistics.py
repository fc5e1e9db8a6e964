"""A classifier's statistics to the file's schema and back."""

import itertools
import math
import zipfile
from collections.abc import Sequence

import numpy as np

from nbdesk.document.project import schema
from nbdesk.document.project.archive import read_array, write_array
from nbdesk.document.project.notices import restored_notices, stored_notices
from nbdesk.model.kinds import Kind, learners_of
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.bags import Vocabulary
from nbdesk.model.statistics.choices import ChoiceCounts
from nbdesk.model.statistics.counts import FILLED, Counts, RangeCounts, ValueCounts
from nbdesk.model.statistics.method import TextModel
from nbdesk.model.statistics.moments import Moments
from nbdesk.model.statistics.saved import ColumnStatistics, PairCounts, SavedStatistics
from nbdesk.model.statistics.word_counts import WordCounts
from nbdesk.table import Attribute, Attributes, ColumnId, Rows
from nbdesk.table.column import Floats
from nbdesk.table.values import lexicon_of

SORT_OF_KIND = {
    Kind.CATEGORY: schema.ValueCounts,
    Kind.NUMBER: schema.Moments,
    Kind.RANGES: schema.RangeCounts,
    Kind.TEXT: schema.WordCounts,
    Kind.CHOICES: schema.ChoiceCounts,
}


class StatisticsWriter:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._numbers = itertools.count()

    def write(self, saved: SavedStatistics) -> schema.Statistics:
        return schema.Statistics(
            classes=list(saved.classes),
            class_sizes=saved.class_sizes.tolist(),
            columns={column: list(map(self._column, own)) for column, own in saved.by_column.items()},
            pairs=[self._pair(columns, pair) for columns, pair in saved.pairs.items()],
            doubts=stored_notices(saved.doubts),
        )

    def _table(self, table: Rows) -> str:
        name = f"counts/{next(self._numbers)}.npy"
        write_array(self._archive, name, table.astype(np.int64).ravel())
        return name

    def _column(self, own: ColumnStatistics) -> schema.ColumnStatistics:
        match own:
            case ValueCounts():
                values = own.values.labels(np.arange(1, len(own.table)))
                return schema.ValueCounts(self._table(own.table), values)
            case RangeCounts():
                return self._ranges(own)
            case Counts():
                return schema.PresenceCounts(self._table(own.table))
            case WordCounts():
                return self._words(own)
            case ChoiceCounts():
                return schema.ChoiceCounts(self._words(own.counts), own.at_commas)
            case Moments():
                return _stored_moments(own)

    def _ranges(self, own: RangeCounts) -> schema.RangeCounts:
        return schema.RangeCounts(self._table(own.table), own.cuts.tolist(), own.unit, own.is_whole)

    def _words(self, own: WordCounts) -> schema.WordCounts:
        table = self._table(own.table)
        return schema.WordCounts(table, own.vocabulary.words, own.texts.tolist(), own.blanks.tolist())

    def _pair(self, columns: tuple[ColumnId, ColumnId], pair: PairCounts) -> schema.PairCounts:
        ranges = {int(column): self._ranges(own) for column, own in pair.ranges.items()}
        return schema.PairCounts(columns, self._table(pair.counts.table), ranges)


def _stored_moments(own: Moments) -> schema.Moments:
    """The ends of a class without numbers are infinite, which JSON writes as null."""
    return schema.Moments(
        counts=own.counts.tolist(),
        means=own.means.tolist(),
        squares=own.squares.tolist(),
        least=own.least.tolist(),
        greatest=own.greatest.tolist(),
        blanks=own.blanks.tolist(),
        unit=own.unit,
        smallest_gap=own.smallest_gap,
    )


class StatisticsReader:
    """Raises ValueError or KeyError unless the statistics suit the settings."""

    def __init__(self, archive: zipfile.ZipFile, stored: schema.Statistics, settings: Settings) -> None:
        self._archive = archive
        self._stored = stored
        self._settings = settings
        self._class_count = len(stored.classes)

    def read(self, attributes: Attributes) -> SavedStatistics:
        stored = self._stored
        by_column = {column: self._of_column(attributes[column]) for column in self._settings.inputs()}
        return SavedStatistics(
            classes=tuple(stored.classes),
            class_sizes=self._counts(stored.class_sizes),
            by_column=by_column,
            pairs=dict(self._pair(each, by_column) for each in stored.pairs),
            doubts=restored_notices(stored.doubts),
        )

    def _of_column(self, column: Attribute) -> tuple[ColumnStatistics, ...]:
        stored = self._stored.columns[column.id]
        kind = self._settings.kind_of(column.id)
        *of_blanks, _own = learners_of(kind, self._settings.method_of(column.id))
        if list(map(type, stored)) != [*(schema.PresenceCounts for _each in of_blanks), SORT_OF_KIND[kind]]:
            raise ValueError("a column's statistics are of another kind")
        return tuple(self._column(each, column) for each in stored)

    def _column(self, stored: schema.ColumnStatistics, column: Attribute) -> ColumnStatistics:
        match stored:
            case schema.ValueCounts():
                values = lexicon_of(stored.values, column.decimal_mark, self._settings.reading)
                return ValueCounts(self._table(stored.table, values.size), values)
            case schema.RangeCounts():
                return self._ranges(stored)
            case schema.PresenceCounts():
                return Counts(self._table(stored.table, FILLED + 1))
            case schema.WordCounts():
                text_model = self._settings.text_model_in_force
                return self._words(stored, counts_repeats=text_model is TextModel.COUNTS)
            case schema.ChoiceCounts():
                counts = self._words(stored.counts, counts_repeats=False)
                return ChoiceCounts(counts, stored.at_commas, is_in_order=True)
            case schema.Moments():
                return self._moments(stored)

    def _table(self, name: str, slots: int) -> Rows:
        table = read_array(self._archive, name, "i", slots * self._class_count).astype(np.intp)
        if table.min(initial=0) < 0:
            raise ValueError(f"{name} has a negative count")
        return table.reshape(slots, self._class_count)

    def _counts(self, by_class: list[int]) -> Rows:
        return np.array(by_class, np.intp).reshape(self._class_count)

    def _cases(self, by_class: list[int]) -> Rows:
        """Some of those of each class."""
        cases = self._counts(by_class)
        if (cases > self._counts(self._stored.class_sizes)).any():
            raise ValueError("a column has more cases than its class")
        return cases

    def _figures(self, by_class: Sequence[float | None], for_null: float = math.nan) -> Floats:
        return np.array([for_null if each is None else each for each in by_class]).reshape(self._class_count)

    def _ranges(self, stored: schema.RangeCounts) -> RangeCounts:
        cuts = np.unique(np.array(stored.cuts, float))
        return RangeCounts(self._table(stored.table, len(cuts) + 2), cuts, stored.unit, stored.is_whole)

    def _words(self, stored: schema.WordCounts, counts_repeats: bool) -> WordCounts:
        table = self._table(stored.table, len(stored.words))
        texts = self._cases(stored.texts)
        if not counts_repeats and (table > texts).any():
            raise ValueError(f"{stored.table} counts more rows than there are")
        return WordCounts(Vocabulary.of(stored.words), table, texts, self._cases(stored.blanks))

    def _moments(self, stored: schema.Moments) -> Moments:
        moments = Moments(
            counts=self._cases(stored.counts),
            means=self._figures(stored.means),
            squares=self._figures(stored.squares),
            least=self._figures(stored.least, math.inf),
            greatest=self._figures(stored.greatest, -math.inf),
            blanks=self._cases(stored.blanks),
            unit=stored.unit,
            smallest_gap=math.nan if stored.smallest_gap is None else stored.smallest_gap,
        )
        spreads = np.where(moments.is_flat, moments.smallest_gap, moments.squares)
        if moments.can_compare_classes and not (spreads > 0).all():
            raise ValueError("a normal curve has no width")
        return moments

    def _pair(
        self, stored: schema.PairCounts, by_column: dict[ColumnId, tuple[ColumnStatistics, ...]]
    ) -> tuple[tuple[ColumnId, ColumnId], PairCounts]:
        first, second = map(ColumnId, stored.columns)
        ranges = {ColumnId(column): self._ranges(own) for column, own in stored.ranges.items()}
        combinations = 1
        for column in (first, second):
            side = ranges.get(column, by_column[column][0])
            if not isinstance(side, Counts):
                raise ValueError("a pair has a column that is not counted")
            combinations *= len(side.table)
        return (first, second), PairCounts(Counts(self._table(stored.table, combinations + 1)), ranges)
