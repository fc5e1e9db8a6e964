"""What a model needs, and what it made of its rows."""

from nbdesk.language import _, ngettext
from nbdesk.notices.arguments import Count, Estimate, Measure, Name, Names, Row
from nbdesk.notices.notice import Scope, Severity, declare


@declare(Severity.ERROR, Scope.MODEL)
def no_class_column() -> str:
    return _("Choose the column to predict: the one that holds each row's class.")


@declare(Severity.ERROR, Scope.MODEL)
def no_rows(*, column: Name) -> str:
    return _("There is nothing to learn from yet. Add rows with a class in {column}: at least two classes.")


@declare(Severity.ERROR, Scope.MODEL)
def one_class(*, column: Name, value: Name) -> str:
    return _("Every row has the one class {value}. Add rows of a second class in {column}.")


@declare(Severity.ERROR, Scope.MODEL)
def too_many_classes(*, column: Name, limit: Count) -> str:
    return _("{column} has more different values than the limit of {limit} classes.")


@declare(Severity.ERROR, Scope.MODEL)
def too_many_values(*, column: Name, count: Count) -> str:
    return _("{column} has {count} different values, too many for this many classes. Ignore it.")


@declare(Severity.ERROR, Scope.MODEL)
def too_many_choices(*, column: Name, limit: Count) -> str:
    return _("{column} has more different choices than the limit of {limit}. Is it text?")


@declare(Severity.ERROR, Scope.MODEL)
def bad_count(*, value: Name, column: Name, row: Row) -> str:
    return _("{value} in {column}, row {row}, is not a count of cases: 0, 1, 2 and so on.")


@declare(Severity.ERROR, Scope.MODEL)
def too_many_cases(*, column: Name, limit: Count) -> str:
    return _("{column} adds up to more than the limit of {limit} cases.")


@declare(Severity.WARNING, Scope.MODEL)
def blank_counts(*, column: Name, row: Row, count: Count) -> str:
    return ngettext(
        "Row {row} has no count in {column} and is not trained on.",
        "{count} rows have no count in {column} and are not trained on, first row {row}.",
        count,
    )


@declare(Severity.ERROR, Scope.MODEL)
def bad_probability(*, value: Name, column: Name, row: Row) -> str:
    return _("{value} in {column}, row {row}, is not a probability such as 0.8, 80 % or 4/5.")


@declare(Severity.ERROR, Scope.MODEL)
def bad_figure(*, value: Name, column: Name, row: Row) -> str:
    return _("{value} in {column}, row {row}, is not a number such as 0.8, 80 %, 4/5 or 12.")


@declare(Severity.ERROR, Scope.MODEL)
def fraction_as_date(*, value: Name, column: Name, row: Row) -> str:
    return _("{value} in {column}, row {row}, is a date. A spreadsheet makes one of 3/5: type it again here.")


@declare(Severity.ERROR, Scope.MODEL)
def no_probability(*, column: Name, row: Row) -> str:
    return _("A figure is missing in {column}, row {row}.")


@declare(Severity.ERROR, Scope.MODEL)
def nothing_left(*, column: Name, row: Row, total: Measure, whole: Measure) -> str:
    return _("{column}, row {row}, cannot be filled in: the others add up to {total}, more than {whole}.")


@declare(Severity.ERROR, Scope.MODEL)
def count_without_total(*, value: Name, column: Name, row: Row) -> str:
    return _(
        "{value} in {column}, row {row}, is a count, but of how many? Type each class's size as its prior, "
        "or add % to a percentage."
    )


@declare(Severity.ERROR, Scope.MODEL)
def bad_value(*, name: Name, column: Name, row: Row) -> str:
    return _("Row {row} needs a value of its own, since {name} has several rows.")


@declare(Severity.ERROR, Scope.MODEL)
def figures_without_name(*, row: Row) -> str:
    return _("Row {row} needs a name in its first cell.")


@declare(Severity.ERROR, Scope.MODEL)
def curve_incomplete(*, name: Name, row: Row) -> str:
    return _("{name} needs two rows: its mean, and either its variance or its standard deviation.")


@declare(Severity.ERROR, Scope.MODEL)
def bad_spread(*, value: Name, column: Name, row: Row) -> str:
    return _("{value} in {column}, row {row}, must be above 0, as every variance or standard deviation is.")


@declare(Severity.ERROR, Scope.MODEL)
def curve_in_two_units(*, name: Name, row: Row) -> str:
    return _("The figures of {name} must all be in one unit.")


@declare(Severity.ERROR, Scope.MODEL)
def class_needs_name(*, names: Names) -> str:
    return _("Each class needs a heading of its own. The headings are {names}.")


@declare(Severity.ERROR, Scope.MODEL)
def needs_two_classes() -> str:
    return _("A table of probabilities needs at least two classes, each with a heading.")


@declare(Severity.ERROR, Scope.MODEL)
def no_priors() -> str:
    return _("Type each class's prior, or its number of cases, in a row called “prior”.")


@declare(Severity.ERROR, Scope.MODEL)
def too_many_figures(*, limit: Count) -> str:
    return _("A table of probabilities can have up to {limit} cells. Does this one hold rows of cases?")


@declare(Severity.WARNING, Scope.MODEL)
def no_evidence() -> str:
    return _("Type how likely a piece of evidence is in each class.")


@declare(Severity.WARNING, Scope.MODEL)
def no_figures(*, name: Name) -> str:
    return _("{name} has no figures yet, so it adds no factor.")


@declare(Severity.WARNING, Scope.MODEL)
def probabilities_miss_one(*, name: Name, column: Name, row: Row, total: Measure) -> str:
    return _("In {column}, the probabilities of {name} add up to {total}, not 1. They are used as typed.")


@declare(Severity.WARNING, Scope.MODEL)
def counts_miss_total(
    *, name: Name, column: Name, row: Row, total: Measure, whole: Count, divisor: Count
) -> str:
    return _(
        "In {column}, the counts of {name} add up to {total}, not {whole}. Each is divided by {divisor}."
    )


@declare(Severity.WARNING, Scope.MODEL)
def values_typed_apart(*, names: Names) -> str:
    return _(
        "{names} add up to 1 in every class. If they are the values of one thing, type them as values "
        "under one name, or answer only one of them."
    )


@declare(Severity.WARNING, Scope.MODEL)
def probabilities_not_smoothed(*, columns: Names) -> str:
    return _("Only counts can be smoothed. The probabilities of {columns} stay as they were typed.")


@declare(Severity.INFO, Scope.MODEL)
def density_for_any_value(*, column: Name) -> str:
    return _("{column} has one typed density, which is used whatever number is filled in.")


@declare(Severity.WARNING, Scope.MODEL)
def seems_typed() -> str:
    return _("This looks like a table of probabilities or counts, not rows of cases.")


@declare(Severity.WARNING, Scope.MODEL)
def no_inputs() -> str:
    return _("There is no column to predict from. Add one, or change an ignored column's kind.")


@declare(Severity.WARNING, Scope.MODEL)
def priors_normalised(*, total: Measure) -> str:
    return _("The priors add up to {total}, not 1, so each is divided by that.")


@declare(Severity.WARNING, Scope.MODEL)
def priors_incomplete(*, classes: Names) -> str:
    return _("No prior was typed for {classes}, so all priors are counted from the rows.")


@declare(Severity.WARNING, Scope.MODEL)
def class_without_values(*, column: Name, classes: Names) -> str:
    return _("{column} has no value in any row of {classes}, so it adds no factor.")


@declare(Severity.WARNING, Scope.MODEL)
def extreme_value(*, column: Name, row: Row, value: Name) -> str:
    return _("{value} in {column}, row {row}, is far from all other values. Is it mistyped?")


@declare(Severity.WARNING, Scope.MODEL)
def blanks_track_class(*, columns: Names) -> str:
    return _("Blanks in {columns} go with the class, but are skipped.")


@declare(Severity.WARNING, Scope.MODEL)
def threshold_unused() -> str:
    return _("The threshold is not in force: it needs exactly two classes, its own among them.")


@declare(Severity.INFO, Scope.MODEL)
def rows_without_class(*, count: Count) -> str:
    return ngettext(
        "{count} row has no class and is not trained on.",
        "{count} rows have no class and are not trained on.",
        count,
    )


@declare(Severity.INFO, Scope.MODEL)
def class_without_values_smoothed(*, column: Name, classes: Names) -> str:
    return _("{column} has no value in any row of {classes}; its factor there comes from smoothing alone.")


@declare(Severity.INFO, Scope.MODEL)
def classes_without_values_smoothed(*, columns: Names) -> str:
    return _("Some classes have no values in {columns}; their factors there come from smoothing alone.")


@declare(Severity.INFO, Scope.MODEL)
def no_spread_in_several(*, columns: Names) -> str:
    return _(
        "{columns} do not vary within some classes. Their standard deviation there is taken from the "
        "smallest gap between values."
    )


@declare(Severity.INFO, Scope.MODEL)
def constant_column(*, column: Name) -> str:
    return _("{column} is the same in every row, so it adds no factor.")


@declare(Severity.INFO, Scope.MODEL)
def no_spread(*, column: Name, classes: Names, deviation: Estimate) -> str:
    return _(
        "{column} does not vary within {classes}. The standard deviation there is taken as {deviation}, "
        "from the smallest gap between the column's values."
    )


@declare(Severity.ERROR, Scope.MODEL)
def work_failed() -> str:
    return _("This could not be worked out, because of a fault in nbdesk. Undoing the last change may help.")


@declare(Severity.WARNING, Scope.MODEL)
def costs_unused() -> str:
    return _("The costs are not in force, because the classes have changed since they were typed.")


@declare(Severity.WARNING, Scope.MODEL)
def never_chosen(*, classes: Names) -> str:
    return _("No decision of the costs is called {classes}, so that is never chosen.")


@declare(Severity.WARNING, Scope.MODEL)
def costs_reward_mistakes() -> str:
    return _("Are these costs really profits? A right answer costs the most. Give a profit a minus sign.")
