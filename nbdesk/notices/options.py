"""Options and arguments that cannot be used."""

from nbdesk.language import _
from nbdesk.notices.arguments import Count, Name, Names, Percentage, Verbatim
from nbdesk.notices.notice import Scope, Severity, declare


@declare(Severity.ERROR, Scope.REQUEST)
def no_such_column(*, column: Name, columns: Names) -> str:
    return _("There is no column {column}. The table has {columns}.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_kind(*, value: Name, kinds: Names) -> str:
    return _("{value} is not a kind of column. The kinds are {kinds}.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_text_model(*, value: Name, models: Names) -> str:
    return _("{value} is not a text model. They are {models}.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_smoothing(*, value: Name, limit: Count) -> str:
    return _("Smoothing must be a number from 0 to {limit}, not {value}.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_divisor(*, value: Name) -> str:
    return _("A variance is divided by n or by n-1, not by {value}.")


@declare(Severity.ERROR, Scope.REQUEST)
def smoothed_twice() -> str:
    return _("Choose either smoothing or an m-estimate, not both.")


@declare(Severity.ERROR, Scope.REQUEST)
def no_such_class(*, name: Name, classes: Names) -> str:
    return _("There is no class {name}. The classes are {classes}.")


@declare(Severity.ERROR, Scope.REQUEST)
def priors_lacking(*, classes: Names) -> str:
    return _("A prior is needed for {classes} too. Only one may be left out, to make up a sum of 1.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_prior(*, name: Name, value: Name) -> str:
    return _("The prior of {name} must be a number such as 0.7, 70 % or 7/10, not {value}.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_cut(*, value: Name) -> str:
    return _("{value} is not a number. Type the cuts with spaces between them, such as 18 30 65.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_threshold(*, value: Name) -> str:
    return _("A threshold is one of two classes and a share between 0 and 1, such as spam=0.9, not {value}.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_cost(*, decision: Name, name: Name, value: Name) -> str:
    return _("The cost of deciding {decision} when the class is {name} must be a number, not {value}.")


@declare(Severity.ERROR, Scope.REQUEST)
def costs_in_two_units(*, value: Name, other: Name) -> str:
    return _("The costs must all be in one unit, and {value} and {other} are not.")


@declare(Severity.ERROR, Scope.REQUEST)
def costs_lack_class(*, classes: Names, found: Names) -> str:
    return _(
        "The costs need a row per decision and a column per true class. They have no column for {classes}, "
        "only for {found}."
    )


@declare(Severity.ERROR, Scope.REQUEST)
def costs_of_no_class(*, name: Name, classes: Names) -> str:
    return _(
        "The costs need a row per decision and a column per true class. Their column {name} is not one of "
        "the classes, {classes}, or repeats one."
    )


@declare(Severity.ERROR, Scope.REQUEST)
def bad_decision(*, name: Name) -> str:
    if name is None:
        return _("Each decision needs a name.")
    return _("Two decisions are called {name}. Each needs a name of its own.")


@declare(Severity.ERROR, Scope.REQUEST)
def decisions_out_of_range(*, limit: Count) -> str:
    return _("The costs need at least two decisions, and at most {limit} that are no class.")


@declare(Severity.ERROR, Scope.REQUEST)
def costs_decide_nothing() -> str:
    return _("Every decision costs the same, so these costs cannot decide anything.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_mistake_cost(*, value: Name) -> str:
    return _("What a mistake costs must be a number above 0, not {value}.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_cut_off(*, value: Name) -> str:
    return _("The cut-off must be a percentage between 0 and 100, not {value}.")


@declare(Severity.ERROR, Scope.REQUEST)
def cut_off_unclear(*, large: Percentage, small: Percentage) -> str:
    return _("Is that cut-off {large} or {small}? Type it with the percent sign.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_top(*, value: Name, limit: Count) -> str:
    return _("The top must be a number of rows from 1 to {limit}, or a share such as 10 %, not {value}.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_folds(*, value: Name, limit: Count) -> str:
    return _("For this table the folds must be a whole number from 2 to {limit}, not {value}.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_holdout(*, value: Name) -> str:
    return _("The share to hold out must be a percentage from 1 to 99, such as 40, not {value}.")


@declare(Severity.ERROR, Scope.REQUEST)
def holdout_leaves_nothing(*, share: Percentage, count: Count) -> str:
    return _("Holding out {share} of {count} rows leaves none to test on, or none to learn from.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_seed(*, value: Name, limit: Count) -> str:
    return _("The seed must be a whole number from 0 to {limit}, not {value}.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_range(*, value: Name) -> str:
    return _("{value} is not a range such as B3:F40, or B3:F for all the rows from the third.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_pair(*, value: Name) -> str:
    return _("{value} should be a column, an equals sign and a value.")


@declare(Severity.ERROR, Scope.REQUEST)
def repeated_item(*, column: Name) -> str:
    return _("{column} is given twice.")


@declare(Severity.ERROR, Scope.REQUEST)
def priors_all_zero() -> str:
    return _("At least one prior must be more than zero.")


@declare(Severity.ERROR, Scope.REQUEST)
def nothing_to_check() -> str:
    return _("Given probabilities have no rows to check them on.")


@declare(Severity.ERROR, Scope.REQUEST)
def classifier_has_no_rows() -> str:
    return _("That needs the training rows, and a classifier has none. Its author's project has them.")


@declare(Severity.ERROR, Scope.REQUEST)
def option_needs_training_rows(*, option: Verbatim) -> str:
    return _("{option} needs the training rows, and a classifier has none. Its author's project has them.")


@declare(Severity.WARNING, Scope.REQUEST)
def unused_option(*, option: Verbatim, file: Name) -> str:
    return _("{option} does not apply to {file}, and was passed over.")


@declare(Severity.WARNING, Scope.REQUEST)
def option_needs_rows(*, option: Verbatim) -> str:
    return _("{option} goes with --rows, and was passed over.")


@declare(Severity.ERROR, Scope.REQUEST)
def wrong_type(*, argument: Verbatim, wanted: Verbatim, found: Verbatim) -> str:
    return _("{argument} should be of type {wanted}, not {found}.")


@declare(Severity.ERROR, Scope.REQUEST)
def bad_printed(*, value: Name, limit: Count) -> str:
    return _(
        "{value} is not what a book prints: type up to {limit} numbers such as 0.038, 6.8e-5, 75 % or 1/45."
    )


@declare(Severity.ERROR, Scope.REQUEST)
def needs_item() -> str:
    return _("Fill in the item that the question asks about first.")


@declare(Severity.ERROR, Scope.REQUEST)
def question_too_long(*, limit: Count) -> str:
    return _("A question is printed with its table, which can have up to {limit} cells.")


@declare(Severity.ERROR, Scope.REQUEST)
def question_tuned() -> str:
    return _("A tuned model cannot be worked out by hand from its table. Go back to the plain model first.")
