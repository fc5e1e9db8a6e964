"""Takes the rows out of a model, and with them all that its settings remember of the table's past."""

from dataclasses import replace

from nbdesk.model.classes import ClassId
from nbdesk.model.costs import Costs
from nbdesk.model.fitting.saved import fit_saved
from nbdesk.model.handover.statistics import saved_statistics
from nbdesk.model.handover.tuning import (
    counts_by_columns,
    present_class,
    present_scorecard,
    tuning_of_counted,
)
from nbdesk.model.kinds import Kind
from nbdesk.model.model import Model
from nbdesk.model.overlay import Scorecard, Tuning
from nbdesk.model.settings import ColumnSettings, Settings
from nbdesk.model.statistics.method import WordRules
from nbdesk.notices import Notice
from nbdesk.table import ColumnId


def without_rows(model: Model, least_rows: int = 1) -> Model:
    """The model without its rows.

    It gives the same answers, except that it does not know what fewer than `least_rows` rows have.
    """
    if model.rows is None:
        return model
    saved = saved_statistics(model, least_rows)
    settings = replace(_in_force(model, least_rows), statistics=saved)
    return fit_saved(model.attributes, saved, settings)


def handed_over(model: Model, doubts: tuple[Notice, ...], least_rows: int = 1) -> Settings:
    """The settings that stand for the whole model, in a table without rows."""
    stripped = without_rows(model, least_rows)
    saved = stripped.settings.statistics
    return replace(
        stripped.settings,
        tuning=tuning_of_counted(stripped),
        statistics=saved and replace(saved, doubts=doubts),
    )


def _in_force(model: Model, least_rows: int) -> Settings:
    """The settings without their past: classes go by their present names, and what is unused is dropped."""
    settings = model.settings
    threshold = settings.threshold if model.threshold else None
    present = replace(
        settings,
        columns={column: _column(model, column) for column in settings.columns},
        class_is_guess=False,
        priors=_priors(model),
        words=_word_rules(settings),
        threshold=threshold
        and replace(threshold, class_id=present_class(threshold.class_id, model, renames=0)),
        costs=_costs(model),
        tuning=settings.tuning and _tuning(model, settings.tuning, least_rows),
        class_renames=(),
    )
    if present.tuning and not settings.has_left_tuning:
        return replace(present, tuning=replace(present.tuning, settings_checksum=present.checksum()))
    return present


def _column(model: Model, column: ColumnId) -> ColumnSettings:
    own = model.settings.columns[column]
    if own.kind is Kind.IGNORE or model.settings.is_tuned_out(column):
        return ColumnSettings(Kind.IGNORE, own.guess)
    return own


def _word_rules(settings: Settings) -> WordRules:
    """A plain model no longer has its stop words. A tuned one needs them, to find the pairs around them."""
    return settings.words if settings.tuning else replace(settings.words, stop_words=())


def _priors(model: Model) -> dict[ClassId, str] | None:
    shares = model.settings.per_class(model.settings.priors or {}, model.classes)
    typed = {ClassId(name): share for name, share in zip(model.classes, shares, strict=True) if share}
    return typed if len(typed) == len(model.classes) else None


def _costs(model: Model) -> Costs | None:
    if (rule := model.costs) is None:
        return None
    decisions = tuple(name if name in rule.others else ClassId(name) for name in rule.names)
    return Costs(tuple(map(ClassId, rule.classes)), decisions, rule.amounts)


def _tuning(model: Model, tuning: Tuning, least_rows: int) -> Tuning:
    """The tuning without its checksums of rows, and without its scores: the verdict stands for those."""
    settings = model.settings
    left_out = tuning.scorecard.left_out if tuning.scorecard else frozenset()
    applies = set(filter(settings.tuning_of, settings.asked()))
    factors = zip(model.classes, settings.per_class(tuning.adjustments, model.classes), strict=True)
    return replace(
        tuning,
        kinds={column: kind for column, kind in tuning.kinds.items() if column not in left_out},
        cuts={column: cuts for column, cuts in tuning.cuts.items() if column in applies},
        term_weights={column: own for column, own in tuning.term_weights.items() if column in applies},
        scorecard=tuning.scorecard and _scorecard(model, tuning.scorecard, least_rows),
        adjustments={ClassId(name): factor for name, factor in factors if factor is not None},
        before=None,
        after=None,
        cells_checksum=None,
        witnesses={},
    )


def _scorecard(model: Model, scorecard: Scorecard, least_rows: int) -> Scorecard:
    counts = counts_by_columns(model)
    in_force = tuple(entry for entry in scorecard.entries if entry.columns in counts)
    return present_scorecard(
        replace(scorecard, entries=in_force, left_out=frozenset()), model, renames=0, least_rows=least_rows
    )
