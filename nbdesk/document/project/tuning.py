"""A tuning to the file's schema and back, field by field."""

from typing import cast

from nbdesk.document.project import schema
from nbdesk.document.project.identities import (
    restored_by_class,
    restored_by_column,
    restored_class,
    stored_by_class,
    stored_by_column,
    stored_class,
)
from nbdesk.model.kinds import Kind
from nbdesk.model.overlay import Entry, Score, Scorecard, Slope, Tuning
from nbdesk.model.statistics.method import TextModel
from nbdesk.table import ColumnId
from nbdesk.table.numbers import LARGEST


def stored_tuning(tuning: Tuning) -> schema.Tuning:
    return schema.Tuning(
        kinds={column: cast(schema.Kind, kind.value) for column, kind in tuning.kinds.items()},
        smoothing=tuning.smoothing,
        text_model=tuning.text_model.value,
        overrides_smoothing=tuning.overrides_smoothing,
        overrides_text_model=tuning.overrides_text_model,
        cuts=stored_by_column(tuning.cuts),
        joins=list(tuning.joins),
        weights=stored_by_column(tuning.weights),
        term_weights=stored_by_column(tuning.term_weights),
        adjustments=stored_by_class(tuning.adjustments),
        scorecard=_stored_scorecard(tuning.scorecard) if tuning.scorecard else None,
        before=_stored_score(tuning.before),
        after=_stored_score(tuning.after),
        settings_checksum=tuning.settings_checksum,
        cells_checksum=tuning.cells_checksum,
        rows=tuning.rows,
        witnesses=tuning.witnesses,
    )


def restored_tuning(stored: schema.Tuning) -> Tuning:
    """Raises ValueError unless its parts fit together, and are small enough to calculate with."""
    if any(abs(weight) > LARGEST for own in stored.term_weights.values() for weight in own.values()):
        raise ValueError("a word's weight is out of range")
    return Tuning(
        kinds={ColumnId(column): Kind(kind) for column, kind in stored.kinds.items()},
        smoothing=stored.smoothing,
        text_model=TextModel(stored.text_model),
        overrides_smoothing=stored.overrides_smoothing,
        overrides_text_model=stored.overrides_text_model,
        cuts=restored_by_column(stored.cuts),
        joins=tuple((ColumnId(first), ColumnId(second)) for first, second in stored.joins),
        weights=restored_by_column(stored.weights),
        term_weights=restored_by_column(stored.term_weights),
        adjustments=restored_by_class(stored.adjustments),
        scorecard=_restored_scorecard(stored.scorecard) if stored.scorecard else None,
        before=_restored_score(stored.before),
        after=_restored_score(stored.after),
        settings_checksum=stored.settings_checksum,
        cells_checksum=stored.cells_checksum,
        rows=stored.rows,
        witnesses=stored.witnesses,
    )


def _stored_score(score: Score | None) -> schema.Score | None:
    return schema.Score(score.accuracy, score.log_loss, score.beats_baseline) if score else None


def _restored_score(stored: schema.Score | None) -> Score | None:
    return Score(stored.accuracy, stored.log_loss, stored.beats_baseline) if stored else None


def _stored_scorecard(scorecard: Scorecard) -> schema.Scorecard:
    return schema.Scorecard(
        classes=list(map(stored_class, scorecard.classes)),
        smallest_class=stored_class(scorecard.smallest_class),
        entries=list(map(_stored_entry, scorecard.entries)),
        prior_shift=scorecard.prior_shift,
        blanks=sorted(scorecard.blanks),
        left_out=sorted(scorecard.left_out),
    )


def _restored_scorecard(stored: schema.Scorecard) -> Scorecard:
    class_count = len(stored.classes)
    if len(stored.prior_shift) != class_count or not all(_fits(each, class_count) for each in stored.entries):
        raise ValueError("the scorecard's points do not match its classes and columns")
    return Scorecard(
        classes=tuple(map(restored_class, stored.classes)),
        smallest_class=restored_class(stored.smallest_class),
        entries=tuple(map(_restored_entry, stored.entries)),
        prior_shift=stored.prior_shift,
        blanks=frozenset(map(ColumnId, stored.blanks)),
        left_out=frozenset(map(ColumnId, stored.left_out)),
    )


def _fits(entry: schema.Entry, class_count: int) -> bool:
    by_class = [entry.shift, *(points for _names, points in entry.adjustments)]
    if entry.slope:
        by_class.append(entry.slope.per_unit)
    return (
        all(len(points) == class_count for points in by_class)
        and all(len(names) == len(entry.columns) for names, _points in entry.adjustments)
        and abs(entry.strength) <= LARGEST
        and (entry.slope is None or _is_in_range(entry.slope))
    )


def _is_in_range(slope: schema.Slope) -> bool:
    return (
        -LARGEST <= slope.least <= slope.greatest <= LARGEST
        and abs(slope.origin) <= LARGEST
        # The steepest slopes are those of a column of the tiniest numbers.
        and all(abs(points) <= LARGEST**2 for points in slope.per_unit)
    )


def _stored_entry(entry: Entry) -> schema.Entry:
    slope = entry.slope
    return schema.Entry(
        columns=entry.columns,
        strength=entry.strength,
        shift=entry.shift,
        adjustments=list(entry.adjustments.items()),
        slope=schema.Slope(slope.least, slope.greatest, slope.origin, slope.per_unit) if slope else None,
        cuts=stored_by_column(entry.cuts),
    )


def _restored_entry(stored: schema.Entry) -> Entry:
    slope = stored.slope
    return Entry(
        columns=tuple(map(ColumnId, stored.columns)),
        strength=stored.strength,
        shift=stored.shift,
        adjustments=dict(stored.adjustments),
        slope=Slope(slope.least, slope.greatest, slope.origin, slope.per_unit) if slope else None,
        cuts=restored_by_column(stored.cuts),
    )
