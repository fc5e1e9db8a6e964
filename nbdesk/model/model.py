"""A trained model: the prior and a likelihood for each column."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from nbdesk.model.decision import LargestNumerator, Rule, ThresholdRule
from nbdesk.model.kinds import Kind
from nbdesk.model.likelihoods.category import Category
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.factors import Given
from nbdesk.model.likelihoods.given import stated_parts
from nbdesk.model.likelihoods.joined import Joined
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, Lesson, Likelihood
from nbdesk.model.likelihoods.line import Line, Subject
from nbdesk.model.likelihoods.normal import Normal
from nbdesk.model.likelihoods.presence import Presence
from nbdesk.model.likelihoods.ranges import Ranges
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.likelihoods.weighted import Weighted
from nbdesk.model.predictions import Predictions
from nbdesk.model.prior import prior_of
from nbdesk.model.scoring import Scoring
from nbdesk.model.settings import ColumnSettings, Settings
from nbdesk.model.statistics.blanks import blanks_depend_on_class
from nbdesk.model.statistics.labels import Labels, labels_of
from nbdesk.model.working import Working, work_out
from nbdesk.notices import Notice, Progress, Refusal, no_progress
from nbdesk.notices.training import (
    blanks_track_class,
    no_evidence,
    no_inputs,
    rows_without_class,
    threshold_unused,
)
from nbdesk.notices.verdicts import missing_columns, no_common_column, unknown_not_blank
from nbdesk.table import Attribute, Attributes, Item, Rows, Table
from nbdesk.table.frames import table_from_frame, texts_of_item

if TYPE_CHECKING:
    import pandas as pd

_LIKELIHOODS: dict[Kind, Callable[[Lesson], Likelihood]] = {
    Kind.CATEGORY: Category,
    Kind.NUMBER: Normal,
    Kind.RANGES: Ranges,
    Kind.TEXT: Text,
}


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A trained classifier, as `train` returns it. `explain` works out one item, and `classify` many.

    Attributes:
        classes: The names of the classes, always as text.
        notices: What the user should know about the training rows and the settings.

    >>> import pandas as pd
    >>> from nbdesk.model import train
    >>> days = pd.DataFrame({"sky": ["sun", "sun", "rain", "sun", "rain"], "walk": list("yyynn")})
    >>> model = train(days)
    >>> model.classes
    ('y', 'n')
    >>> [str(notice) for notice in model.notices]
    ['Is “walk” the column to predict?']
    >>> model.explain({"sky": "sun"}).chosen
    'y'
    >>> model.classify(days).chosen(0)
    'y'
    """

    table: Table
    settings: Settings
    labels: Labels
    prior: Line
    fitting_notices: tuple[Notice, ...]
    by_column: dict[str, tuple[Likelihood, ...]]
    find_doubts: "Callable[[Model], tuple[Notice, ...]] | None" = None
    """Tells whether the model is any good. That takes a check, so it is asked only when needed."""

    def with_notices(self, notices: Iterable[Notice]) -> "Model":
        return replace(self, fitting_notices=(*self.fitting_notices, *notices))

    def with_doubts(self, doubts: tuple[Notice, ...]) -> "Model":
        return replace(self, find_doubts=lambda _model: doubts)

    @cached_property
    def doubts(self) -> tuple[Notice, ...]:
        return self.find_doubts(self) if self.find_doubts else ()

    @property
    def classes(self) -> tuple[str, ...]:
        return self.labels.names

    @property
    def attributes(self) -> Attributes:
        return self.table.attributes

    @property
    def inputs(self) -> list[Attribute]:
        return [self.attributes[name] for name in self.by_column]

    @property
    def class_column(self) -> Attribute:
        assert self.settings.class_column is not None
        return self.attributes[self.settings.class_column]

    def settings_of(self, name: str) -> ColumnSettings:
        return self.settings.columns[self.attributes[name].id]

    @cached_property
    def columns(self) -> tuple[Likelihood, ...]:
        """Each column's own likelihoods, before tuning joins or weighs them."""
        return tuple(each for group in self.by_column.values() for each in group)

    @cached_property
    def likelihoods(self) -> tuple[Likelihood, ...]:
        """What is multiplied."""
        tuning = self.settings.tuning
        if tuning is None:
            return self.columns
        groups = dict(self.by_column)
        for join in tuning.joins:
            names = [self.attributes[column].name for column in join if self.settings.tuning_of(column)]
            parts = [each for name in names for each in groups.get(name, ())]
            if len(parts) == 2 and isinstance(parts[0], Counted) and isinstance(parts[1], Counted):
                groups[names[0]] = (
                    Joined(Lesson(self.table[names[0]], self.labels, self.settings), parts[0], parts[1]),
                )
                del groups[names[1]]
        weights = {
            each.name: tuning.weights.get(each.id, 1) if self.settings.tuning_of(each.id) else 1
            for each in self.inputs
        }
        # A text column weighs its own terms.
        return tuple(
            each if isinstance(each, Text) else Weighted(each, weights[name])
            for name, group in groups.items()
            for each in group
        )

    @cached_property
    def _weights(self) -> dict[Likelihood, float]:
        return {
            table: each.weight if isinstance(each, Weighted | Text) else 1
            for each in self.likelihoods
            for table in each.tables
        }

    @property
    def tables(self) -> tuple[Likelihood, ...]:
        """Every table of counts, in the order in which to show them."""
        return tuple(self._weights)

    def weight_of(self, table: Likelihood) -> float:
        return self._weights[table]

    @cached_property
    def base(self) -> tuple[Line, ...]:
        """The factors that every item has: the prior, and any adjustment from tuning."""
        adjustments = self.settings.tuning.adjustments if self.settings.tuning else {}
        per_class = self.settings.per_class(adjustments, self.classes)
        factors = tuple(Given(Fraction(str(1 if each is None else each))) for each in per_class)
        return (self.prior, Line(factors, subject=Subject.ADJUSTMENT)) if adjustments else (self.prior,)

    @cached_property
    def threshold(self) -> ThresholdRule | None:
        """It is in force while there are two classes and its own is one of them."""
        threshold = self.settings.threshold
        if threshold is None or len(self.classes) != 2:
            return None
        class_index = self.settings.find_class(threshold.class_id, self.classes)
        if class_index is None:
            return None
        return ThresholdRule(class_index, self.classes[class_index], Fraction(threshold.least))

    @property
    def rule(self) -> Rule:
        return self.threshold or LargestNumerator()

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        """What the user should know about the training rows."""
        left_out = 0 if not self.settings.has_training_rows else len(self.table) - self.labels.trained
        return (
            *([rows_without_class(count=left_out)] if left_out else []),
            *(
                []
                if self.by_column
                else [no_evidence() if not self.settings.has_training_rows else no_inputs()]
            ),
            *self.fitting_notices,
            *(remark for each in self.columns for remark in each.notices),
        )

    @cached_property
    def cautions(self) -> tuple[Notice, ...]:
        """What belongs beside every verdict."""
        telling = [
            each.name
            for each in self.columns
            if each.blanks.any()
            and not self.settings_of(each.name).blank_is_value
            and blanks_depend_on_class(each.blanks, self.labels.sizes)
        ]
        return (
            *self.doubts,
            *([threshold_unused()] if self.settings.threshold and not self.threshold else []),
            *([blanks_track_class(columns=telling)] if telling else []),
        )

    def explain(self, item: Mapping[str, object]) -> Working:
        """Classify one item, given as values by column. A column that is left out is blank."""
        return self.working_of(Item.typed(self.attributes, texts_of_item(item)))

    def working_of(self, item: Item) -> Working:
        """The item's working, with the model's cautions."""
        working = self.work_out(self.cells_of(item))
        unknown = [
            each.name
            for each in self.inputs
            if each.id in item.unknown and self.settings_of(each.name).blank_is_value
        ]
        remarks = [unknown_not_blank(columns=unknown)] if unknown else []
        return replace(working, notices=(*working.notices, *remarks, *self.cautions))

    def cells_of(self, item: Item) -> dict[str, str]:
        return {each.name: item.text(each) for each in self.inputs if each.id not in item.unknown}

    def classify(self, frame: "pd.DataFrame") -> Predictions:
        """Classify every row of a DataFrame, whose columns are matched by name.

        A column that the frame lacks is unknown, and every row has a notice that says so.
        """
        rows = table_from_frame(frame)
        matches = self.match(rows)
        lacking = self.lacking(matches)
        return replace(
            self.score(aligned(rows, matches)),
            index=getattr(frame, "index", None),
            shared_notices=lambda: (*lacking, *self.cautions),
        )

    def lacking(self, matches: Mapping[str, str]) -> list[Notice]:
        """The notice for a sheet that has only these of the model's columns."""
        missing = [name for name in self.by_column if name not in matches]
        return [missing_columns(columns=missing)] if missing else []

    def match(self, rows: Table, by_hand: Mapping[str, str | None] | None = None) -> dict[str, str]:
        """For each column of the model that the rows have too, what they call it."""
        exact = {name for name in self.table.names if name in rows}
        found = {name: rows.find(name) for name in self.by_column}
        found = {name: other for name, other in found.items() if other == name or other not in exact} | dict(
            by_hand or {}
        )
        matches = {name: other for name, other in found.items() if other and name in self.by_column}
        if not matches:
            raise Refusal(no_common_column(columns=list(self.by_column), found=rows.names))
        return matches

    def work_out(self, item: Cells) -> Working:
        found = [
            each.explain(item) for each in self.likelihoods if any(name in item for name in each.columns)
        ]
        return work_out(self.classes, Evidence.together([Evidence(self.base), *found]), self.rule)

    def score(self, rows: Table, progress: Progress = no_progress) -> Predictions:
        """Classify rows whose columns already have the model's names."""
        return Scoring(self, rows, progress).predictions()

    def likelihood_of(self, line: Line) -> Likelihood | None:
        """Whose line it is; None for the prior. Where a column has two, its blanks come first."""
        own = [each for each in self.tables if each.name == line.column]
        return own[-1 if line.slot is None or line.subject is Subject.WORD else 0] if own else None

    def rows_behind(self, likelihood: Likelihood | None, slot: int | None, place: int | None) -> Rows:
        """The training rows that a count counts: of one class, or of any for None."""
        of_row = self.labels.of_row
        rows = of_row < len(self.classes) if place is None else of_row == place
        return np.flatnonzero(rows & likelihood.rows_with(slot) if likelihood else rows)


def aligned(rows: Table, matches: Mapping[str, str]) -> Table:
    """The matched columns of `rows`, under the model's names."""
    return Table(tuple(replace(rows[other], name=name) for name, other in matches.items()))


def fit(
    table: Table,
    settings: Settings,
    earlier: Model | None = None,
    classes: Labels | None = None,
    progress: Progress = no_progress,
) -> Model:
    """Train on a table. An `earlier` model only saves work: the result is the same without it."""
    if not settings.has_training_rows:
        classes, prior, notices, evidence = stated_parts(table, settings)
        return Model(
            table, settings, classes, prior, tuple(notices), {each.name: (each,) for each in evidence}
        )
    if earlier and _shared(earlier.settings) != _shared(settings):
        unchanged = False
    else:
        target = settings.class_column
        unchanged = bool(
            earlier and target is not None and classes is None and earlier.table[target] is table[target]
        )
    classes = earlier.labels if earlier and unchanged else classes or labels_of(table, settings)
    by_column = {}
    inputs = settings.inputs()
    for done, (column, own) in enumerate(inputs.items()):
        name = table[column].name
        progress(done / len(inputs))
        before = earlier.by_column.get(name, ()) if earlier else ()
        same = (
            earlier
            and before
            and earlier.table[name] is table[name]
            and earlier.settings.columns[column] == own
        )
        by_column[name] = (
            before if same and unchanged else learn(Lesson(table[name], classes, settings, before, progress))
        )
    prior, notices = prior_of(classes, settings)
    return Model(table, settings, classes, prior, tuple(notices), by_column)


def learn(lesson: Lesson) -> tuple[Likelihood, ...]:
    likelihood = _LIKELIHOODS[lesson.own.kind](lesson)
    if lesson.own.blank_is_value and not isinstance(likelihood, Category | Ranges):
        return Presence(lesson), likelihood
    return (likelihood,)


def _shared(settings: Settings) -> Settings:
    """The settings that bear on every column."""
    return replace(
        settings, columns={}, priors=None, smooth_prior=False, class_is_guess=False, threshold=None
    )


def class_names(table: Table, settings: Settings) -> tuple[str, ...]:
    return (
        fit(table, settings).classes if not settings.has_training_rows else labels_of(table, settings).names
    )
