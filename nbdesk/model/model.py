"""A trained model: the prior and a likelihood for each column."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from nbdesk.model.decision import CostRule, LargestNumerator, Rule, ThresholdRule
from nbdesk.model.explaining.labelled import LabelledTexts
from nbdesk.model.factors.factor import Given, Ratio
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.factors.points import in_points, with_added
from nbdesk.model.factors.unanswered import is_too_sure
from nbdesk.model.kinds import Kind
from nbdesk.model.likelihoods.joined import Joined, Pair
from nbdesk.model.likelihoods.likelihood import Cells, Evidence, FactorSource, Likelihood
from nbdesk.model.likelihoods.weighted import Weighted
from nbdesk.model.matching import aligned, lacking, match_by_name
from nbdesk.model.predictions import Predictions
from nbdesk.model.rows import TrainingRows
from nbdesk.model.scoring import Scoring
from nbdesk.model.settings import ColumnSettings, Settings
from nbdesk.model.statistics.blanks import blanks_depend_on_class
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.working import Working, work_out
from nbdesk.notices import Notice, Progress, Refusal, no_progress
from nbdesk.notices.options import classifier_has_no_rows, nothing_to_check
from nbdesk.notices.training import (
    blanks_track_class,
    costs_reward_mistakes,
    costs_unused,
    never_chosen,
    threshold_unused,
)
from nbdesk.notices.verdicts import much_unanswered, tuned_columns_changed, unknown_not_blank
from nbdesk.table import Attribute, Attributes, Item, Rows, Table
from nbdesk.table.frames import item_from_values, table_from_frame

if TYPE_CHECKING:
    import pandas as pd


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

    attributes: Attributes
    settings: Settings
    classes: tuple[str, ...]
    class_sizes: Rows
    """The rows that were counted in each class: none, if its figures were typed."""
    prior: Line
    by_column: dict[str, tuple[Likelihood, ...]]
    scored: tuple[Likelihood, ...] = ()
    """A scorecard's columns and pairs. Its columns stand in for those of `by_column`."""
    prior_shift: tuple[float, ...] = ()
    """What a scorecard adds to the logarithm of each prior."""
    joined: tuple[Pair, ...] = ()
    """The pairs of a tuning of version 0.1.0."""
    fitting_notices: tuple[Notice, ...] = ()
    rows: TrainingRows | None = None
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
    def row_count(self) -> int:
        return int(self.class_sizes.sum())

    @property
    def has_counts(self) -> bool:
        """Whether any factor is a ratio of counts, which smoothing bears on."""
        return isinstance(self.prior.factors[0], Ratio) or any(each.totals.any() for each in self.likelihoods)

    def require_rows(self) -> TrainingRows:
        if self.rows is None:
            raise Refusal(nothing_to_check() if self.settings.is_typed else classifier_has_no_rows())
        return self.rows

    @property
    def table(self) -> Table:
        return self.require_rows().table

    @property
    def labels(self) -> Labels:
        return self.require_rows().labels

    @cached_property
    def inputs(self) -> list[Attribute]:
        return [self.attributes[name] for name in self.by_column]

    @cached_property
    def asked(self) -> list[str]:
        """The names of the inputs that have a say."""
        if self.settings.scorecard is None:
            return list(self.by_column)
        return [self.attributes[column].name for column in self.settings.asked()]

    @property
    def is_scorecard(self) -> bool:
        """Whether it works in points, and not in fractions."""
        return self.settings.scorecard is not None

    @cached_property
    def for_class(self) -> int | None:
        """Of two classes, the one that points are counted for. A scorecard keeps to the one it began with."""
        if len(self.classes) != 2:
            return None
        card = self.settings.scorecard
        kept = self.settings.find_class(card.smallest_class, self.classes) if card else None
        return min(range(2), key=self.prior.log) if kept is None else kept

    @property
    def class_column(self) -> Attribute:
        assert self.settings.class_column is not None
        return self.attributes[self.settings.class_column]

    def values_of(self, column: Attribute) -> list[str]:
        """The classes, or what a column's table lists besides the blank. A typed one may have no table."""
        if column.id == self.class_column.id:
            return list(self.classes)
        if column.name not in self.by_column:
            return []
        likelihood = self.by_column[column.name][-1]
        slots = (slot for slot in likelihood.slots.tolist() if not likelihood.is_of_blank(slot))
        return [likelihood.table_row(slot).label for slot in slots]

    def settings_of(self, name: str) -> ColumnSettings:
        return self.settings.columns[self.attributes[name].id]

    @cached_property
    def likelihoods(self) -> tuple[Likelihood, ...]:
        """Each column's own likelihoods, before tuning joins or weighs them."""
        return tuple(each for group in self.by_column.values() for each in group)

    @cached_property
    def factor_sources(self) -> tuple[FactorSource, ...]:
        """What is multiplied."""
        if self.settings.tuning is None:
            return self.likelihoods
        groups: dict[str, tuple[FactorSource, ...]] = {name: self.by_column[name] for name in self.asked}
        for pair in self.joined:
            groups[pair.first.name] = (Joined(pair),)
            del groups[pair.second.name]
        groups |= {each.name: (each,) for each in self.scored if len(each.columns) == 1}
        sources = []
        for name, group in groups.items():
            weight = self.settings.weight_of(self.attributes[name].id)
            sources += [each if each.weighs_itself else Weighted(each, weight) for each in group]
        return *sources, *(each for each in self.scored if len(each.columns) == 2)

    @cached_property
    def _weights(self) -> dict[Likelihood, float]:
        return {table: source.weight for source in self.factor_sources for table in source.tables}

    @property
    def tables(self) -> tuple[Likelihood, ...]:
        """Every table of counts, in the order in which to show them."""
        return tuple(self._weights)

    def weight_of(self, table: Likelihood) -> float:
        return self._weights[table]

    def strength_of(self, table: Likelihood) -> float | None:
        """How many points it typically gave a training row; None if tuning has not seen it."""
        return self._strengths.get(table.columns)

    @cached_property
    def variances(self) -> dict[FactorSource, float]:
        """Of the points that each source gave the training rows."""
        strengths = {source: self._strengths.get(source.columns) for source in self.factor_sources}
        return {source: each**2 for source, each in strengths.items() if each}

    @cached_property
    def _strengths(self) -> dict[tuple[str, ...], float]:
        entries = self.settings.scorecard.entries if self.settings.scorecard else ()
        return {
            tuple(self.attributes[column].name for column in entry.columns): entry.strength
            for entry in entries
            if all(map(self.settings.tuning_of, entry.columns))
        }

    @cached_property
    def base(self) -> tuple[Line, ...]:
        """The factors that every item has: the prior, and any adjustment from tuning."""
        if self.is_scorecard:
            return (with_added(self.prior, self.prior_shift),)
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
        return ThresholdRule(class_index, self.classes[class_index], threshold.exact)

    @cached_property
    def costs(self) -> CostRule | None:
        """They are in force while every class has its own."""
        costs = self.settings.costs
        return costs.rule(self.classes, self.settings.find_class) if costs else None

    def rule_as_threshold(self, class_index: int) -> ThresholdRule | None:
        """The threshold, whichever class it is for, or else the one that the costs come to for this class."""
        return self.threshold or (self.costs.as_threshold(class_index) if self.costs else None)

    @property
    def rule(self) -> Rule:
        return self.threshold or self.costs or LargestNumerator()

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        notices = list(self.fitting_notices)
        for name in self.asked:
            notices += (notice for each in self.by_column[name] for notice in each.notices)
            if self.rows:
                notices += self.rows.notices_of(name)
        return tuple(notices)

    @cached_property
    def cautions(self) -> tuple[Notice, ...]:
        """What belongs beside every verdict."""
        cautions = list(self.doubts)
        if self.settings.has_left_scorecard:
            cautions.append(tuned_columns_changed())
        if self.settings.threshold and not self.threshold:
            cautions.append(threshold_unused())
        if self.settings.costs and not self.costs:
            cautions.append(costs_unused())
        if self.costs and (unlisted := [name for name in self.classes if name not in self.costs.names]):
            cautions.append(never_chosen(classes=unlisted))
        if self.costs and self.costs.rewards_mistakes:
            cautions.append(costs_reward_mistakes())
        asked = (each for name in self.asked for each in self.by_column[name])
        if columns := [each.name for each in asked if self._skips_telling_blanks(each)]:
            cautions.append(blanks_track_class(columns=columns))
        return tuple(cautions)

    def _skips_telling_blanks(self, likelihood: Likelihood) -> bool:
        return likelihood.skips_blanks and blanks_depend_on_class(likelihood.blanks, self.class_sizes)

    def explain(self, item: Mapping[str, object]) -> Working:
        """Classify one item, given as values by column.

        A column that is left out is blank. But where tuning has found that blanks tell something, it is
        unknown, and None or "" is a blank.
        """
        return self.working_of(item_from_values(item, self.attributes))

    def working_of(self, item: Item) -> Working:
        """The item's working, with the model's cautions."""
        cells = self.cells_of(item)
        working = self.work_out(cells)
        unknown = [
            each.name
            for each in self.inputs
            if each.id in item.unknown and self.settings_of(each.name).blank_is_value
        ]
        remarks = [unknown_not_blank(columns=unknown)] if unknown else []
        if texts := self.labelled_texts:
            remarks += texts.notices(texts.checksum_of_item(cells), working.chosen_class)
        return replace(working, notices=(*working.notices, *remarks, *self.cautions))

    @cached_property
    def labelled_texts(self) -> LabelledTexts | None:
        names = [name for name in self.asked if self.settings.kind_of(self.attributes[name].id) is Kind.TEXT]
        if not (names and self.rows):
            return None
        return LabelledTexts([self.table[name] for name in names], self.labels, self.settings.reading)

    def cells_of(self, item: Item) -> dict[str, str]:
        """Without the columns that are unknown or, where blank is an answer, unanswered."""
        return {
            each.name: item.text(each)
            for each in self.inputs
            if each.id not in item.unknown
            and (each.id in item.cells or not self.settings.offers_blank(each.id))
        }

    def classify(self, frame: "pd.DataFrame") -> Predictions:
        """Classify every row of a DataFrame, whose columns are matched by name.

        A column that the frame lacks is unknown, and every row has a notice that says so.
        """
        rows = table_from_frame(frame, self.attributes)
        matches = match_by_name(self.by_column, self.attributes, rows)
        missing = lacking(self.asked, matches)
        return replace(
            self.predictions_of(aligned(rows, matches)),
            index=getattr(frame, "index", None),
            shared_notices=lambda: (*missing, *self.cautions),
        )

    def work_out(self, item: Cells) -> Working:
        evidence = {
            source: source.evidence(item)
            for source in self.factor_sources
            if not item.keys().isdisjoint(source.columns)
        }
        whole = Evidence.together([Evidence(self.base), *evidence.values()])
        if not self.is_scorecard:
            return work_out(self.classes, whole, self.rule, self.for_class)

        whole = replace(whole, lines=tuple(in_points(line, self.for_class) for line in whole.lines))
        working = work_out(self.classes, whole, self.rule, self.for_class)
        answered = {source for source, own in evidence.items() if own.lines}
        variance = sum(each for source, each in self.variances.items() if source not in answered)
        if answered and is_too_sure(np.array(list(working.log_numerators.values())), variance):
            return replace(working, notices=(*working.notices, much_unanswered()))
        return working

    def card_line(self, table: Likelihood | None, slot: int = 0) -> Line:
        """One row of the scorecard, in points. Without a table, the prior's."""
        if table is None:
            return in_points(self.base[0], self.for_class)
        line = table.line(slot)
        return in_points(replace(line, power=line.power * self.weight_of(table)), self.for_class)

    def score(self, rows: Table, progress: Progress = no_progress) -> Predictions:
        """Classify rows whose columns already have the model's names."""
        return Scoring(self, rows, progress).predictions()

    def predictions_of(self, rows: Table, progress: Progress = no_progress) -> Predictions:
        """As `score`, for a person to read: a row whose text has been labelled says so."""
        scored = self.score(rows, progress)
        if not (texts := self.labelled_texts):
            return scored
        checksums = texts.checksums_of(rows)
        return scored.with_notices(
            texts.has(checksums), lambda row: texts.notices(checksums[row], scored.chosen_class(row))
        )

    def likelihood_of(self, line: Line) -> Likelihood | None:
        """Whose line it is; None for the prior."""
        own = [each for each in self.tables if each.name == line.column]
        if not own:
            return None
        return own[0] if line.subject is Subject.PRESENCE else own[-1]
