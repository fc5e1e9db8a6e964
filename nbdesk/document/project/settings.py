"""Settings to the file's schema and back, field by field."""

from nbdesk.document.project import schema
from nbdesk.model.settings import (
    MOST_SMOOTHING,
    ColumnSettings,
    Kind,
    Score,
    Settings,
    TextModel,
    Threshold,
    Tuning,
    WordRules,
)
from nbdesk.table import Reading


def stored_settings(settings: Settings) -> schema.Settings:
    words = settings.words
    threshold = settings.threshold
    return schema.Settings(
        columns={name: _stored_column(own) for name, own in settings.columns.items()},
        class_column=settings.class_column,
        class_is_guess=settings.class_is_guess,
        prior_column=settings.prior_column,
        smoothing=settings.smoothing,
        smooth_prior=settings.smooth_prior,
        priors=settings.priors,
        reading=schema.Reading(settings.reading.missing_words, settings.reading.fold_case),
        text_model=settings.text_model.value,
        words=schema.WordRules(words.phrases, words.stop_words, words.least_count),
        threshold=schema.Threshold(threshold.name, threshold.least) if threshold else None,
        tuning=_stored_tuning(settings.tuning) if settings.tuning else None,
    )


def restored_settings(stored: schema.Settings, names: list[str]) -> Settings:
    """Raises ValueError unless they suit a table with those columns."""
    _check(stored, names)
    words = stored.words
    threshold = stored.threshold
    return Settings(
        columns={name: _restored_column(own) for name, own in stored.columns.items()},
        class_column=stored.class_column,
        class_is_guess=stored.class_is_guess,
        prior_column=stored.prior_column,
        smoothing=stored.smoothing,
        smooth_prior=stored.smooth_prior,
        priors=stored.priors,
        reading=Reading(stored.reading.missing_words, stored.reading.fold_case),
        text_model=TextModel(stored.text_model),
        words=WordRules(words.phrases, words.stop_words, words.least_count),
        threshold=Threshold(threshold.name, threshold.least) if threshold else None,
        tuning=_restored_tuning(stored.tuning) if stored.tuning else None,
    )


def _check(stored: schema.Settings, names: list[str]) -> None:
    if list(stored.columns) != names or not {stored.class_column, stored.prior_column} <= {None, *names}:
        raise ValueError("the settings are for other columns")
    if not (stored.smoothing.is_finite() and 0 <= stored.smoothing <= MOST_SMOOTHING):
        raise ValueError("the smoothing is out of range")
    if stored.threshold and not (stored.threshold.least.is_finite() and 0 < stored.threshold.least < 1):
        raise ValueError("the threshold is out of range")


def _stored_column(own: ColumnSettings) -> schema.ColumnSettings:
    return schema.ColumnSettings(own.kind.value, own.guess, own.cuts, own.blank_is_value)


def _restored_column(own: schema.ColumnSettings) -> ColumnSettings:
    return ColumnSettings(Kind(own.kind), own.guess, own.cuts, own.blank_is_value)


def _stored_tuning(tuning: Tuning) -> schema.Tuning:
    return schema.Tuning(
        kinds={column: kind.value for column, kind in tuning.kinds.items()},
        plain_smoothing=tuning.plain_smoothing,
        plain_text_model=tuning.plain_text_model.value,
        cuts=tuning.cuts,
        joins=tuning.joins,
        weights=tuning.weights,
        term_weights=tuning.term_weights,
        adjustments=tuning.adjustments,
        before=_stored_score(tuning.before),
        after=_stored_score(tuning.after),
        rows=tuning.rows,
        witnesses=tuning.witnesses,
    )


def _restored_tuning(stored: schema.Tuning) -> Tuning:
    return Tuning(
        kinds={column: Kind(kind) for column, kind in stored.kinds.items()},
        plain_smoothing=stored.plain_smoothing,
        plain_text_model=TextModel(stored.plain_text_model),
        cuts=stored.cuts,
        joins=stored.joins,
        weights=stored.weights,
        term_weights=stored.term_weights,
        adjustments=stored.adjustments,
        before=_restored_score(stored.before),
        after=_restored_score(stored.after),
        rows=stored.rows,
        witnesses=stored.witnesses,
    )


def _stored_score(score: Score | None) -> schema.Score | None:
    return schema.Score(score.accuracy, score.log_loss, score.beats_baseline) if score else None


def _restored_score(stored: schema.Score | None) -> Score | None:
    return Score(stored.accuracy, stored.log_loss, stored.beats_baseline) if stored else None
