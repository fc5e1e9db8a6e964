"""Settings to the file's schema and back, field by field."""

from typing import TypeVar, cast

from nbdesk.document.project import schema
from nbdesk.model.classes import ClassId
from nbdesk.model.kinds import Kind
from nbdesk.model.overlay import Score, Tuning
from nbdesk.model.settings import MOST_SMOOTHING, ColumnSettings, Settings, Threshold
from nbdesk.model.statistics.method import TextModel, WordRules
from nbdesk.table import ColumnId, Reading

T = TypeVar("T")


def stored_class(class_id: ClassId) -> schema.ClassId:
    return schema.ClassId(class_id.name, class_id.renames)


def restored_class(stored: schema.ClassId) -> ClassId:
    return ClassId(stored.name, stored.renames)


def stored_by_column(values: dict[ColumnId, T]) -> dict[int, T]:
    return {int(column): value for column, value in values.items()}


def restored_by_column(stored: dict[int, T]) -> dict[ColumnId, T]:
    return {ColumnId(column): value for column, value in stored.items()}


def _stored_by_class(values: dict[ClassId, T]) -> list[tuple[schema.ClassId, T]]:
    return [(stored_class(class_id), value) for class_id, value in values.items()]


def _restored_by_class(stored: list[tuple[schema.ClassId, T]]) -> dict[ClassId, T]:
    return {restored_class(class_id): value for class_id, value in stored}


def stored_settings(settings: Settings) -> schema.Settings:
    words = settings.words
    threshold = settings.threshold
    return schema.Settings(
        columns={column: _stored_column(own) for column, own in settings.columns.items()},
        class_column=settings.class_column,
        class_is_guess=settings.class_is_guess,
        prior_column=settings.prior_column,
        smoothing=settings.smoothing,
        smooth_prior=settings.smooth_prior,
        priors=None if settings.priors is None else _stored_by_class(settings.priors),
        reading=schema.Reading(settings.reading.missing_words, settings.reading.fold_case),
        text_model=settings.text_model.value,
        words=schema.WordRules(words.phrases, words.stop_words, words.least_count),
        threshold=schema.Threshold(stored_class(threshold.class_id), threshold.least) if threshold else None,
        tuning=_stored_tuning(settings.tuning) if settings.tuning else None,
        class_renames=list(settings.class_renames),
    )


def restored_settings(stored: schema.Settings, columns: list[ColumnId]) -> Settings:
    """Raises ValueError unless they suit a table with those columns."""
    _check(stored, columns)
    words = stored.words
    threshold = stored.threshold
    return Settings(
        columns={ColumnId(column): _restored_column(own) for column, own in stored.columns.items()},
        class_column=None if stored.class_column is None else ColumnId(stored.class_column),
        class_is_guess=stored.class_is_guess,
        prior_column=None if stored.prior_column is None else ColumnId(stored.prior_column),
        smoothing=stored.smoothing,
        smooth_prior=stored.smooth_prior,
        priors=None if stored.priors is None else _restored_by_class(stored.priors),
        reading=Reading(stored.reading.missing_words, stored.reading.fold_case),
        text_model=TextModel(stored.text_model),
        words=WordRules(words.phrases, words.stop_words, words.least_count),
        threshold=Threshold(restored_class(threshold.class_id), threshold.least) if threshold else None,
        tuning=_restored_tuning(stored.tuning) if stored.tuning else None,
        class_renames=tuple(stored.class_renames),
    )


def _check(stored: schema.Settings, columns: list[ColumnId]) -> None:
    if list(stored.columns) != columns or not {stored.class_column, stored.prior_column} <= {None, *columns}:
        raise ValueError("the settings are for other columns")
    for smoothing in (stored.smoothing, (stored.tuning or stored).smoothing):
        if not (smoothing.is_finite() and 0 <= smoothing <= MOST_SMOOTHING):
            raise ValueError("the smoothing is out of range")
    if stored.threshold and not (stored.threshold.least.is_finite() and 0 < stored.threshold.least < 1):
        raise ValueError("the threshold is out of range")


def _stored_column(own: ColumnSettings) -> schema.ColumnSettings:
    return schema.ColumnSettings(cast(schema.Kind, own.kind.value), own.guess, own.cuts, own.blank_is_value)


def _restored_column(own: schema.ColumnSettings) -> ColumnSettings:
    return ColumnSettings(Kind(own.kind), own.guess, own.cuts, own.blank_is_value)


def _stored_tuning(tuning: Tuning) -> schema.Tuning:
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
        adjustments=_stored_by_class(tuning.adjustments),
        before=_stored_score(tuning.before),
        after=_stored_score(tuning.after),
        settings_checksum=tuning.settings_checksum,
        cells_checksum=tuning.cells_checksum,
        rows=tuning.rows,
        witnesses=tuning.witnesses,
    )


def _restored_tuning(stored: schema.Tuning) -> Tuning:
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
        adjustments=_restored_by_class(stored.adjustments),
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
