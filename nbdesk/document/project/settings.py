"""Settings to the file's schema and back, field by field."""

from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import cast

from nbdesk.document.project import schema
from nbdesk.document.project.identities import (
    restored_by_class,
    restored_class,
    stored_by_class,
    stored_class,
)
from nbdesk.document.project.tuning import restored_tuning, stored_tuning
from nbdesk.model.costs import Costs
from nbdesk.model.evaluation.judging import Judging
from nbdesk.model.kinds import Guess, Kind
from nbdesk.model.settings import MOST_SMOOTHING, ColumnSettings, Settings, Threshold
from nbdesk.model.statistics.method import Divisor, TextModel, WordRules
from nbdesk.table import ColumnId, Reading

_LARGEST_EXPONENT = 400


def stored_settings(settings: Settings) -> schema.Settings:
    words = settings.words
    threshold = settings.threshold
    return schema.Settings(
        columns={column: _stored_column(own) for column, own in settings.columns.items()},
        class_column=settings.class_column,
        class_is_guess=settings.class_is_guess,
        is_m_estimate=settings.is_m_estimate,
        divisor=settings.divisor.value,
        smoothing=settings.smoothing,
        smooth_prior=settings.smooth_prior,
        priors=None if settings.priors is None else stored_by_class(settings.priors),
        reading=schema.Reading(settings.reading.missing_words, settings.reading.fold_case),
        text_model=settings.text_model.value,
        words=schema.WordRules(words.phrases, words.stop_words, words.least_count, words.is_pre_cut),
        threshold=schema.Threshold(stored_class(threshold.class_id), threshold.least) if threshold else None,
        costs=_stored_costs(settings.costs) if settings.costs else None,
        tuning=stored_tuning(settings.tuning) if settings.tuning else None,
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
        is_m_estimate=stored.is_m_estimate,
        divisor=Divisor(stored.divisor),
        smoothing=stored.smoothing,
        smooth_prior=stored.smooth_prior,
        priors=None if stored.priors is None else restored_by_class(stored.priors),
        reading=Reading(stored.reading.missing_words, stored.reading.fold_case),
        text_model=TextModel(stored.text_model),
        words=WordRules(words.phrases, words.stop_words, words.least_count, words.is_pre_cut),
        threshold=Threshold(restored_class(threshold.class_id), threshold.least) if threshold else None,
        costs=_restored_costs(stored.costs) if stored.costs else None,
        tuning=restored_tuning(stored.tuning) if stored.tuning else None,
        class_renames=tuple(stored.class_renames),
    )


def _check(stored: schema.Settings, columns: list[ColumnId]) -> None:
    if list(stored.columns) != columns or stored.class_column not in (None, *columns):
        raise ValueError("the settings are for other columns")
    for smoothing in (stored.smoothing, (stored.tuning or stored).smoothing):
        if not (_is_workable(smoothing) and 0 <= smoothing <= MOST_SMOOTHING):
            raise ValueError("the smoothing is out of range")
    if stored.threshold and not (_is_workable(stored.threshold.least) and 0 < stored.threshold.least < 1):
        raise ValueError("the threshold is out of range")


def _is_workable(number: Decimal) -> bool:
    """As an exact fraction, 1e-999999 would have a million digits."""
    return number.is_finite() and abs(number.adjusted()) <= _LARGEST_EXPONENT


def _stored_column(own: ColumnSettings) -> schema.ColumnSettings:
    return schema.ColumnSettings(cast(schema.Kind, own.kind.value), own.guess, own.cuts, own.blank_is_value)


def _restored_column(own: schema.ColumnSettings) -> ColumnSettings:
    return ColumnSettings(Kind(own.kind), _restored_guess(own.guess), own.cuts, own.blank_is_value)


def _restored_guess(stored: str | None) -> Guess | None:
    """The format allows any text, so a reason that this version does not know is just a guess."""
    if not stored:
        return None
    return Guess(stored) if stored in list(Guess) else Guess.VALUES


def _stored_costs(costs: Costs) -> schema.Costs:
    return schema.Costs(
        list(map(stored_class, costs.classes)),
        [each if isinstance(each, str) else stored_class(each) for each in costs.decisions],
        [list(map(str, row)) for row in costs.amounts],
    )


def _restored_costs(stored: schema.Costs) -> Costs:
    if [len(row) for row in stored.amounts] != [len(stored.classes)] * len(stored.decisions):
        raise ValueError("the costs are not one for each decision and class")
    amount = cache(Fraction)
    return Costs(
        tuple(map(restored_class, stored.classes)),
        tuple(each if isinstance(each, str) else restored_class(each) for each in stored.decisions),
        tuple(tuple(map(amount, row)) for row in stored.amounts),
    )


def stored_judging(judging: Judging) -> schema.Judging:
    return schema.Judging(judging.folds, judging.holdout, judging.seed)


def restored_judging(stored: schema.Judging) -> Judging:
    if stored.holdout is not None and not (_is_workable(stored.holdout) and 0 < stored.holdout < 100):
        raise ValueError("the held-out share is out of range")
    return Judging(stored.folds, stored.holdout, stored.seed)
