"""What checking and tuning found."""

from nbdesk.language import _, ngettext
from nbdesk.notices.arguments import Count, Estimate, Loss, Name, Names, Nested, Percentage, Share, Verbatim
from nbdesk.notices.notice import Scope, Severity, declare


@declare(Severity.WARNING, Scope.CHECK)
def too_few_rows(*, count: Count) -> str:
    return ngettext(
        "With {count} row, there are too few to tell how well it does on new ones.",
        "With {count} rows, there are too few to tell how well it does on new ones.",
        count,
    )


@declare(Severity.WARNING, Scope.CHECK)
def no_better_than_baseline(*, name: Name) -> str:
    return _("On new rows, this model is not clearly better than always answering {name}.")


# The check's verdict. A classifier keeps it, for a reader whose language may not be its author's.


@declare(Severity.INFO, Scope.CHECK)
def accuracy_found(*, right: Verbatim, low: Verbatim, high: Verbatim, base: Verbatim, name: Name) -> str:
    return _(
        "Right on about {right} of 100 new rows ({low}–{high}), against {base} for always answering {name}."
    )


@declare(Severity.INFO, Scope.CHECK)
def ranking_found(*, ranking: Nested, right: Verbatim, name: Name, base: Verbatim) -> str:
    return _("{ranking}; its verdicts are right on {right} of 100, and always answering {name} on {base}.")


@declare(Severity.INFO, Scope.CHECK)
def ranks_well(*, top: Verbatim, name: Name, base: Verbatim, lift: Verbatim) -> str:
    return _(
        "Good for ranking: the tenth of rows it ranks highest is {top} % {name}, against {base} % of all "
        "(lift {lift})"
    )


@declare(Severity.INFO, Scope.CHECK)
def ranks_somewhat(*, top: Verbatim, name: Name, base: Verbatim, lift: Verbatim) -> str:
    return _(
        "Of some use for ranking: the tenth of rows it ranks highest is {top} % {name}, against {base} % "
        "of all (lift {lift})"
    )


@declare(Severity.INFO, Scope.CHECK)
def costs_saved(*, own: Estimate, base: Estimate, name: Name) -> str:
    return _("Its decisions cost {own} a row, against {base} for always choosing {name}.")


@declare(Severity.WARNING, Scope.CHECK)
def no_costs_saved(*, own: Estimate, base: Estimate, name: Name) -> str:
    return _("Its decisions save nothing: they cost {own} a row, against {base} for always choosing {name}.")


@declare(Severity.INFO, Scope.CHECK)
def rare_class_caught(*, name: Name, share: Verbatim, caught: Count, count: Count) -> str:
    return _("Of the rare {name}, it catches {share} % ({caught} of {count}).")


@declare(Severity.INFO, Scope.CHECK)
def judged_with_threshold(*, name: Name, least: Verbatim) -> str:
    return _("That is with the threshold: {name} from {least}.")


@declare(Severity.INFO, Scope.CHECK)
def judged_with_costs(*, name: Name, miss: Verbatim, alarm: Verbatim) -> str:
    return _("Missing {name} costs {miss}, and a false alarm {alarm}.")


@declare(Severity.INFO, Scope.CHECK)
def costs_as_threshold(*, least: Verbatim) -> str:
    return _("So it is flagged from {least}.")


@declare(Severity.INFO, Scope.CHECK)
def rows_left_to_others(*, share: Verbatim, decisions: Names) -> str:
    return _("{share} % of the rows go to {decisions}, and do not count as right.")


@declare(Severity.INFO, Scope.CHECK)
def weighted_to_priors() -> str:
    return _("Shares are weighted to the typed priors; counts are not.")


@declare(Severity.WARNING, Scope.CHECK)
def too_sure(*, said: Verbatim, right: Verbatim) -> str:
    return _("Its probabilities are too high: where it was surest, it said {said} and was right on {right}.")


# What else the check warns of, and tuning


@declare(Severity.WARNING, Scope.CHECK)
def threshold_out_of_reach(*, name: Name, threshold: Percentage) -> str:
    return _("With the threshold at {threshold}, none of the checked rows is classified as {name}.")


@declare(Severity.WARNING, Scope.CHECK)
def threshold_outdated(*, threshold: Percentage) -> str:
    return _(
        "The posteriors have changed, so the threshold of {threshold} now flags other rows. Set it again "
        "under Check → Costs, cut-off."
    )


@declare(Severity.WARNING, Scope.CHECK)
def leak(*, column: Name, share: Share) -> str:
    return _(
        "Is {column} known before the class is? By itself it removes {share} of the errors of guessing. If "
        "it is only known afterwards, the score is an illusion."
    )


@declare(Severity.WARNING, Scope.CHECK)
def duplicate_columns(*, column: Name, other: Name) -> str:
    return _("{column} says nearly the same as {other}, so that is counted twice.")


@declare(Severity.WARNING, Scope.CHECK)
def duplicate_rows(*, count: Count) -> str:
    return ngettext(
        "{count} row is a copy of another, which flatters the score.",
        "{count} rows are copies of others, which flatters the score.",
        count,
    )


@declare(Severity.WARNING, Scope.CHECK)
def small_class(*, classes: Names, least: Count) -> str:
    return _(
        "Fewer than {least} rows of {classes}: too few to learn from. Add more, or merge the class with "
        "another."
    )


@declare(Severity.ERROR, Scope.CHECK)
def no_classes_to_test(*, file: Name, column: Name) -> str:
    return _("To test on, {file} needs a column {column} with the model's classes in it.")


@declare(Severity.ERROR, Scope.CHECK)
def other_classes_to_test(*, file: Name, found: Names, classes: Names) -> str:
    return _("The classes in {file} are {found}, but the model's are {classes}. Write them the same way.")


@declare(Severity.ERROR, Scope.REQUEST)
def no_test_chosen() -> str:
    return _("Choose the file to test on.")


@declare(Severity.INFO, Scope.CHECK)
def untested_rows(*, count: Count) -> str:
    return ngettext(
        "{count} test row has no class, and is left out.",
        "{count} test rows have no class, and are left out.",
        count,
    )


@declare(Severity.WARNING, Scope.CHECK)
def unseen_classes(*, classes: Names, count: Count) -> str:
    return _("No training row is {classes}, so those test rows count as wrong ({count}).")


@declare(Severity.WARNING, Scope.CHECK)
def tested_on_training(*, count: Count) -> str:
    return _("The model was trained on {count} of the test rows, which flatters the score.")


@declare(Severity.WARNING, Scope.CHECK)
def tuning_due() -> str:
    return _(
        "The table or its settings have changed since tuning. The counts are up to date, but what tuning "
        "added is not."
    )


@declare(Severity.INFO, Scope.CHECK)
def tuned(*, before: Share, after: Share, loss_before: Loss, loss_after: Loss) -> str:
    return _(
        "Tuned. On rows that it had not seen, it went from {before} right to {after}, and its log loss "
        "from {loss_before} to {loss_after}."
    )


@declare(Severity.INFO, Scope.CHECK)
def tuning_would_help(*, before: Share, after: Share) -> str:
    return _("Tuning would raise the accuracy on new rows from {before} to {after} (cross-validated).")


@declare(Severity.INFO, Scope.CHECK)
def tuning_would_help_sample(*, before: Share, after: Share, count: Count) -> str:
    return _("On a sample of {count} rows, tuning went from {before} right to {after}.")


@declare(Severity.INFO, Scope.CHECK)
def tuning_would_calibrate(*, before: Share, after: Share) -> str:
    return _("Tuning would make its percentages more reliable (accuracy {before} → {after}).")


@declare(Severity.INFO, Scope.CHECK)
def tuning_would_save(*, before: Estimate, after: Estimate) -> str:
    return _("Tuning would lower the cost on new rows from {before} to {after} a row (cross-validated).")


@declare(Severity.INFO, Scope.CHECK)
def tuning_no_help(*, before: Share, after: Share, loss_before: Loss, loss_after: Loss) -> str:
    return _(
        "Tuning does not help here ({before} right against {after} tuned; log loss {loss_before} against "
        "{loss_after}), so the model stays plain."
    )


@declare(Severity.INFO, Scope.CHECK)
def too_few_to_tune(*, limit: Count) -> str:
    return _("Tuning needs at least {limit} rows and a column to predict from, so the model stays plain.")
