"""Everything that the panes show of one state, worked out together off the UI thread."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from nbdesk.document import State
from nbdesk.document.remarks import remarks_on
from nbdesk.document.tuning import is_tuning_due
from nbdesk.model.decision import CostRule, LargestNumerator
from nbdesk.model.fitting.fit import fit
from nbdesk.model.guessing.class_column import rival_class_columns
from nbdesk.model.kinds import Holds, Kind
from nbdesk.model.likelihoods.likelihood import Evidence
from nbdesk.model.model import Model
from nbdesk.model.typed.reading import TypedFigures, read_figures
from nbdesk.model.working import Working, work_out
from nbdesk.notices import Notice, Progress, Refusal
from nbdesk.table import Column, ColumnId, Reading
from nbdesk.table.column import Mask
from nbdesk.table.measures import measures_of
from nbdesk.table.values import values_of
from nbdesk.wording.names import SplitName, split_names


@dataclass(frozen=True)
class Scale:
    unit: str = ""
    least: float = math.nan
    greatest: float = math.nan


@dataclass(frozen=True, eq=False)
class Snapshot:
    state: State
    model: Model | None
    need: Notice | None
    """Why there is no model."""
    remarks: list[Notice] = field(default_factory=list)
    choices: dict[ColumnId, list[str]] = field(default_factory=dict)
    """The values of each category column and of the class column, and the choices of a column of choices."""
    scales: dict[ColumnId, Scale] = field(default_factory=dict)
    misfits: dict[ColumnId, Mask] = field(default_factory=dict)
    is_tuning_due: bool = False
    rival_classes: list[str] = field(default_factory=list)
    """The other columns to offer, while the class column is being asked about."""
    figures: TypedFigures | None = None
    """Of a typed model, even one that is not yet complete."""

    @cached_property
    def split_names(self) -> dict[str, SplitName]:
        """Of the columns that the form asks for."""
        attributes = self.state.table.attributes
        return split_names(tuple(attributes[column].name for column in self.state.settings.asked()))

    @cached_property
    def priors(self) -> Working | None:
        """The working of no item at all."""
        if self.model is None:
            return None
        rule = self.model.rule if isinstance(self.model.rule, CostRule) else LargestNumerator()
        return work_out(self.model.classes, Evidence((self.model.prior,)), rule, None)

    @property
    def training_notices(self) -> tuple[Notice, ...]:
        """The model's own, or why there is none."""
        if self.model:
            return self.model.notices
        return (self.need,) if self.need else ()


def take_snapshot(state: State, earlier: Snapshot | None, progress: Progress) -> Snapshot:
    table = state.table
    settings = state.settings
    if earlier and earlier.model and earlier.state.table is table and earlier.state.settings is settings:
        return replace(earlier, state=state)
    model = None
    need = None
    try:
        model = fit(table, settings, earlier.model if earlier else None, progress=progress)
        _warm(model)
    except Refusal as refusal:
        need = refusal.notice
    is_due = bool(model and model.rows and is_tuning_due(state, model))
    snapshot = Snapshot(
        state,
        model,
        need,
        remarks_on(table, settings),
        is_tuning_due=is_due,
        rival_classes=rival_class_columns(table, settings),
        figures=None if settings.typed is None else read_figures(settings.typed, settings.reading),
    )
    if settings.has_training_rows:
        _describe_columns(snapshot, progress)
    elif model:
        _describe_tables(snapshot, model)
    # Cached here, off the UI thread.
    _ready = snapshot.split_names, snapshot.priors
    return snapshot


def _describe_tables(snapshot: Snapshot, model: Model) -> None:
    """Without rows, all that is known of a column is in its table."""
    snapshot.choices[model.class_column.id] = list(model.classes)
    extremes = {each.name: each.extremes for each in model.tables}
    for column in model.inputs:
        kind = model.settings.kind_of(column.id)
        if kind.is_numeric:
            unit = model.by_column[column.name][-1].unit
            snapshot.scales[column.id] = Scale(unit, *(extremes.get(column.name) or ()))
        elif kind.holds is not Holds.TEXTS:
            snapshot.choices[column.id] = model.values_of(column)


def _describe_columns(snapshot: Snapshot, progress: Progress) -> None:
    settings = snapshot.state.settings
    model = snapshot.model
    for column in snapshot.state.table.columns:
        progress(1)
        kind = settings.kind_of(column.id)
        # A packed column has too many numbers to be the class, and listing them would take long.
        if kind.holds is Holds.VALUES and not (kind is Kind.CLASS and column.packed):
            snapshot.choices[column.id] = choices_of(column, settings.reading)
        if kind.holds is Holds.CHOICES and model:
            snapshot.choices[column.id] = model.values_of(column.attribute)
        if kind.is_numeric:
            snapshot.scales[column.id] = _scale(column, settings.reading)
            snapshot.misfits[column.id] = measures_of(column, settings.reading).misfits


def choices_of(column: Column, reading: Reading) -> list[str]:
    def work_out() -> list[str]:
        values = values_of(column, reading)
        return values.labels(values.in_order(values.present()))

    return column.memo((choices_of, reading), work_out)


def _scale(column: Column, reading: Reading) -> Scale:
    def work_out() -> Scale:
        measures = measures_of(column, reading)
        least = float(np.fmin.reduce(measures.values, initial=np.nan))
        greatest = float(np.fmax.reduce(measures.values, initial=np.nan))
        return Scale(measures.unit, least, greatest)

    return column.memo((Scale, reading), work_out)


def _warm(model: Model) -> object:
    """Asked for here, these are ready when the UI thread wants them."""
    return model.notices, model.cautions, model.labelled_texts, [each.slots for each in model.tables]
