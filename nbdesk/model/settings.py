"""Everything besides the table that decides a model. Columns and classes are known by their identities."""

import json
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from nbdesk.model.classes import ClassId, Rename, present_name
from nbdesk.model.costs import Costs
from nbdesk.model.kinds import Guess, Holds, Kind
from nbdesk.model.overlay import Scorecard, Tuning
from nbdesk.model.statistics.method import Divisor, Method, Smoothing, TermWeights, TextModel, WordRules
from nbdesk.model.statistics.saved import SavedStatistics
from nbdesk.notices import Refusal
from nbdesk.notices.editing import one_count_column
from nbdesk.table import Attribute, ColumnId, Item, Reading, Table
from nbdesk.table.numbers import parse_fraction

MOST_SMOOTHING = 1_000_000
_LONGEST_DENOMINATOR = 10**18
T = TypeVar("T")


@dataclass(frozen=True)
class ColumnSettings:
    kind: Kind = Kind.CATEGORY
    guess: Guess | None = None
    """Why its kind was guessed; None once the user has chosen."""
    cuts: tuple[float, ...] | None = None
    """The upper ends of the ranges; None for five of equal frequency."""
    blank_is_value: bool = False


@dataclass(frozen=True)
class Threshold:
    """Of two classes, this one is chosen whenever its posterior is at least `least`."""

    class_id: ClassId
    least: Decimal

    @property
    def exact(self) -> Fraction:
        """A typed 2/3 is kept as 0.66…67, which a posterior of exactly 2/3 would fall short of."""
        return Fraction(self.least).limit_denominator(_LONGEST_DENOMINATOR)


@dataclass(frozen=True)
class Settings:
    columns: dict[ColumnId, ColumnSettings] = field(default_factory=dict)
    """In the table's order."""
    class_column: ColumnId | None = None
    class_is_guess: bool = False
    typed: Table | None = None
    """A book's figures, where they take the place of rows to count. The table then has only its columns."""
    smoothing: Decimal = Decimal(0)
    smooth_prior: bool = False
    priors: dict[ClassId, str] | None = None
    """As typed: 0.7, 70 % or 7/10."""
    reading: Reading = field(default_factory=Reading)
    text_model: TextModel = TextModel.COUNTS
    words: WordRules = field(default_factory=WordRules)
    threshold: Threshold | None = None
    costs: Costs | None = None
    """They decide, unless there is a threshold. Then they only say what its mistakes cost."""
    tuning: Tuning | None = None
    class_renames: tuple[Rename, ...] = ()
    is_m_estimate: bool = False
    """Whether `smoothing` is m, and not α."""
    divisor: Divisor = Divisor.N_MINUS_1
    statistics: SavedStatistics | None = None
    """Those of a classifier that was handed over. Like `typed`, they take the place of rows."""

    @property
    def is_typed(self) -> bool:
        return self.typed is not None

    @property
    def has_training_rows(self) -> bool:
        return self.typed is None and self.statistics is None

    # Columns

    def inputs(self) -> Mapping[ColumnId, ColumnSettings]:
        """The columns that the class is predicted from."""
        return self._inputs

    @cached_property
    def _inputs(self) -> dict[ColumnId, ColumnSettings]:
        return {
            column: own
            for column, own in self.columns.items()
            if column != self.class_column and own.kind.is_input
        }

    @cached_property
    def count_column(self) -> ColumnId | None:
        """The column that says how many cases each row stands for."""
        counts = (column for column, own in self.columns.items() if own.kind is Kind.COUNT)
        return next((column for column in counts if column != self.class_column), None)

    @property
    def used_columns(self) -> list[ColumnId]:
        """The columns whose cells bear on the model: the inputs, the class and any counts."""
        roles = self.class_column, self.count_column
        return [*self.inputs(), *(column for column in roles if column is not None)]

    def kind_of(self, column: ColumnId) -> Kind:
        """What the column is to the model: its role, the ranges that tuning chose, or its own kind."""
        return self._kinds[column]

    @cached_property
    def _kinds(self) -> dict[ColumnId, Kind]:
        kinds = {column: self._kind_as_tuned(column) for column in self.columns}
        return kinds if self.class_column is None else kinds | {self.class_column: Kind.CLASS}

    def _kind_as_tuned(self, column: ColumnId) -> Kind:
        tuning = self.tuning_of(column)
        return Kind.RANGES if tuning and column in tuning.cuts else self.columns[column].kind

    @cached_property
    def has_text(self) -> bool:
        return any(own.kind.holds is Holds.TEXTS for own in self.inputs().values())

    @cached_property
    def has_variances(self) -> bool:
        """Whether any variance is estimated from rows, so that its divisor matters."""
        return not self.is_typed and any(self.kind_of(each) is Kind.NUMBER for each in self.inputs())

    def with_columns(self, columns: Iterable[ColumnId], **changes: Any) -> "Settings":
        changed = {column: replace(self.columns[column], **changes) for column in columns}
        return replace(self, columns=self.columns | changed)

    def with_kind(self, columns: Collection[ColumnId], kind: Kind) -> "Settings":
        """The settings with that kind for those columns.

        The user's choice overrules the ranges that tuning chose. A table has one count column, so an
        earlier one is ignored from now on.
        """
        if kind is Kind.COUNT:
            if len(columns) > 1:
                raise Refusal(one_count_column())
            counts = [column for column, own in self.columns.items() if own.kind is Kind.COUNT]
            ignored = self.with_columns(counts, kind=Kind.IGNORE, guess=None)
            return ignored.with_columns(columns, kind=kind, guess=None)
        tuning = self.tuning
        if tuning:
            # To a column of another kind than it had then, tuning does not apply anyway.
            overruled = {each for each in columns if each in tuning.cuts and tuning.kinds.get(each) is kind}
            kinds = {column: own for column, own in tuning.kinds.items() if column not in overruled}
            tuning = replace(tuning, kinds=kinds)
        return replace(self.with_columns(columns, kind=kind, guess=None), tuning=tuning)

    def for_columns(self, columns: dict[ColumnId, ColumnSettings]) -> "Settings":
        """The settings for a table that now has these columns."""
        if self.class_column in columns:
            return replace(self, columns=columns)
        return replace(self.for_class(None), columns=columns)

    # Classes

    def for_class(self, column: ColumnId | None) -> "Settings":
        """With another class column, and without whatever was said of the old classes."""
        return replace(self.plain().without_rule(), class_column=column, class_is_guess=False, priors=None)

    def without_rule(self) -> "Settings":
        """With the same posteriors, of which the largest decides."""
        return replace(self, threshold=None, costs=None)

    def class_id(self, name: str) -> ClassId:
        return ClassId(name, len(self.class_renames))

    def class_name(self, class_id: ClassId) -> str:
        return present_name(class_id, self.class_renames, self.reading)

    def find_class(self, class_id: ClassId, classes: Sequence[str]) -> int | None:
        """Its index among those classes, however they are now spelled."""
        name = self.class_name(class_id)
        if name in classes:
            return classes.index(name)
        keys = [self.reading.key(each) for each in classes]
        key = self.reading.key(name)
        return keys.index(key) if key in keys else None

    def per_class(self, values: Mapping[ClassId, T], classes: Sequence[str]) -> list[T | None]:
        """The value of each of those classes; None for one that has none."""
        by_key = {self._class_key(class_id): value for class_id, value in values.items()}
        return [by_key.get(self.reading.key(name)) for name in classes]

    def with_classes_renamed(self, rename: Rename) -> "Settings":
        """Whatever was said of a class follows it. Two that merge have the sum of their typed priors."""
        renamed = replace(self, class_renames=(*self.class_renames, rename))
        if self.priors:
            renamed = replace(renamed, priors=renamed._added_up(self.priors))
        if self.tuning and renamed._merges(self.tuning.adjustments):
            renamed = replace(renamed, tuning=replace(self.tuning, adjustments={}))
        return renamed

    def _added_up(self, priors: Mapping[ClassId, str]) -> dict[ClassId, str]:
        """The typed priors, with those of classes that now share a name added together."""
        first_with_key: dict[str, ClassId] = {}
        merged: dict[ClassId, str] = {}
        for class_id, share in priors.items():
            first = first_with_key.setdefault(self._class_key(class_id), class_id)
            if first in merged:
                share = str((parse_fraction(merged[first]) or 0) + (parse_fraction(share) or 0))
            merged[first] = share
        return merged

    def _class_key(self, class_id: ClassId) -> str:
        return self.reading.key(self.class_name(class_id))

    def _merges(self, classes: Collection[ClassId]) -> bool:
        """Whether two of these classes now have the same name."""
        return len(set(map(self._class_key, classes))) < len(classes)

    # The user's settings, and the tuning that lies over them

    @property
    def smoothing_in_force(self) -> Decimal:
        if self.tuning and self.tuning.overrides_smoothing:
            return self.tuning.smoothing
        return self.smoothing

    @cached_property
    def exact_smoothing(self) -> Smoothing:
        """The smoothing in force, as a fraction. A tuning's own is never an m-estimate."""
        is_own = not (self.tuning and self.tuning.overrides_smoothing)
        return Smoothing(Fraction(self.smoothing_in_force), self.is_m_estimate and is_own)

    @property
    def text_model_in_force(self) -> TextModel:
        if self.tuning and self.tuning.overrides_text_model:
            return self.tuning.text_model
        return self.text_model

    def with_smoothing(self, smoothing: Decimal, is_m_estimate: bool = False) -> "Settings":
        tuning = replace(self.tuning, overrides_smoothing=False) if self.tuning else None
        return replace(self, smoothing=smoothing, is_m_estimate=is_m_estimate, tuning=tuning)

    def with_text_model(self, text_model: TextModel) -> "Settings":
        tuning = replace(self.tuning, overrides_text_model=False) if self.tuning else None
        return replace(self, text_model=text_model, tuning=tuning)

    def tuning_of(self, column: ColumnId) -> Tuning | None:
        """The tuning, if it applies to that column."""
        own = self.columns.get(column)
        return self.tuning if self.tuning and own and self.tuning.kinds.get(column) is own.kind else None

    @property
    def scorecard(self) -> Scorecard | None:
        return self.tuning.scorecard if self.tuning else None

    def asked(self) -> list[ColumnId]:
        """The inputs that the form asks for: all but those that tuning found to add nothing."""
        if self.scorecard is None:
            return list(self.inputs())
        return [column for column in self.inputs() if not self.is_tuned_out(column)]

    def is_tuned_out(self, column: ColumnId) -> bool:
        return bool(self.scorecard and column in self.scorecard.left_out and self.tuning_of(column))

    def offers_blank(self, column: ColumnId) -> bool:
        """Whether tuning scores the column's blanks. Blank is then an answer, and no answer is unknown."""
        if not (self.scorecard and column in self.scorecard.blanks and self.tuning_of(column)):
            return False
        return not self.columns[column].blank_is_value

    def answers(self, item: Item) -> Item:
        """What the item has for the form's fields."""
        asked = self.asked()
        return item.only(asked, blanks=set(filter(self.offers_blank, asked)) if self.scorecard else ())

    def with_values_renamed(self, column: Attribute, rename: Rename) -> "Settings":
        """The points that tuning gave a value follow it."""
        if not (self.tuning and self.scorecard and self.kind_of(column.id) is Kind.CATEGORY):
            return self
        new_names = {self.reading.key(old, column.decimal_mark): new for old, new in rename.items()}

        def new_name(name: str) -> str:
            return new_names.get(self.reading.key(name, column.decimal_mark), name)

        entries = tuple(entry.respelled(column.id, new_name) for entry in self.scorecard.entries)
        return replace(self, tuning=replace(self.tuning, scorecard=replace(self.scorecard, entries=entries)))

    def method_of(self, column: ColumnId) -> Method:
        return self._methods[column]

    @cached_property
    def _methods(self) -> dict[ColumnId, Method]:
        return {column: self._method(column) for column in self.columns}

    def _method(self, column: ColumnId) -> Method:
        own = self.columns[column]
        cuts = own.cuts
        term_weights = None
        if tuning := self.tuning_of(column):
            cuts = tuning.cuts.get(column, cuts)
            if own.kind.holds is Holds.TEXTS:
                term_weights = TermWeights(self.weight_of(column), tuning.term_weights.get(column, {}))
        return Method(
            self.reading,
            self.exact_smoothing,
            own.blank_is_value or self.offers_blank(column),
            cuts,
            self.text_model_in_force,
            self.words,
            term_weights,
            self.divisor,
        )

    def weight_of(self, column: ColumnId) -> float:
        tuning = self.tuning_of(column)
        return tuning.weights.get(column, 1) if tuning else 1

    def plain(self) -> "Settings":
        return replace(self, tuning=None)

    @property
    def has_left_tuning(self) -> bool:
        """Whether anything that bears on the posteriors has been set otherwise since tuning."""
        tuning = self.tuning
        return tuning is not None and (
            tuning.kinds != {column: own.kind for column, own in self.inputs().items()}
            or tuning.smoothing != self.smoothing_in_force
            or tuning.text_model != self.text_model_in_force
            or tuning.settings_checksum not in (None, self.checksum())
        )

    @property
    def has_left_scorecard(self) -> bool:
        """Whether a column that has a say has come, gone or changed its kind since the scorecard was made."""
        if not (self.tuning and (card := self.scorecard)):
            return False
        then = {column: kind for column, kind in self.tuning.kinds.items() if column not in card.left_out}
        return then != {column: self.columns[column].kind for column in self.asked()}

    def with_kinds_as_tuned(self) -> "Settings":
        """The settings with the kinds that the columns had when the model was tuned.

        A column that was not an input then is ignored.
        """
        assert self.tuning
        new = self.inputs().keys() - self.tuning.kinds.keys() - self.tuning.cuts.keys()
        kinds = dict.fromkeys(new, Kind.IGNORE) | self.tuning.kinds
        columns = {
            column: replace(own, kind=kinds.get(column, own.kind)) for column, own in self.columns.items()
        }
        return replace(self, columns=columns)

    def checksum(self) -> int:
        """A checksum of the choices that bear on the posteriors.

        Projects store it, so it is made of plain values that no refactoring changes.
        """
        columns = [
            [column, own.kind, own.cuts, own.blank_is_value] for column, own in sorted(self.inputs().items())
        ]
        priors = [[class_id.name, share] for class_id, share in (self.priors or {}).items()]
        choices = [
            [self.class_column, columns],
            [float(self.smoothing_in_force), self.smooth_prior, priors],
            [self.reading.missing_words, self.reading.fold_case],
            [self.text_model_in_force, self.words.phrases, self.words.stop_words, self.words.least_count],
        ]
        if self.count_column is not None:
            choices.append([self.count_column])
        # Choices that older formats lack count only where they are made, so that stored checksums hold.
        later = [self.exact_smoothing.is_m_estimate, self.divisor is Divisor.N, self.words.is_pre_cut]
        if any(later):
            choices.append(later)
        return zlib.crc32(json.dumps(choices).encode())
