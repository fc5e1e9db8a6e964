"""The method in force, in a line or at length."""

from nbdesk.language import N_, _
from nbdesk.language.phrases import quoted
from nbdesk.model.model import Model
from nbdesk.model.statistics.method import TextModel
from nbdesk.wording.deciding import threshold_number
from nbdesk.wording.tuning import score_sentences, tuned_method

TEXT_MODELS = {
    TextModel.PRESENT: N_("Words present"),
    TextModel.COUNTS: N_("Word counts"),
    TextModel.BERNOULLI: N_("Bernoulli"),
}


TEXT_MODEL_HINTS = {
    TextModel.PRESENT: N_(
        "The share of a class's texts that have the word. Easiest by hand, but often less accurate."
    ),
    TextModel.COUNTS: N_(
        "Multinomial: the word's share of all the words in a class, once per occurrence. Usually the best."
    ),
    TextModel.BERNOULLI: N_(
        "The share of a class's texts that have the word; a word that is absent counts too, as 1 − p."
    ),
}


def method_text(model: Model) -> str:
    """The smoothing and other choices in force."""
    settings = model.settings
    if not model.row_count:
        return _("Given probabilities")
    alpha = settings.smoothing_in_force
    if model.is_scorecard:
        parts = [_("Tuned scorecard")]
    elif not alpha:
        parts = [_("No smoothing")]
    else:
        name = _("Laplace smoothing, α = {alpha}") if alpha == 1 else _("Smoothing, α = {alpha}")
        parts = [name.format(alpha=f"{alpha:f}")]
    if alpha and settings.smooth_prior and settings.priors is None:
        parts.append(_("prior smoothed too"))
    if settings.count_column is not None:
        parts.append(
            _("cases from {column}").format(column=quoted(model.attributes[settings.count_column].name))
        )
    if settings.has_text and not model.is_scorecard:
        parts.append(_(TEXT_MODELS[settings.text_model_in_force]))
    if settings.priors is not None:
        parts.append(_("typed priors"))
    if settings.tuning and not model.is_scorecard:
        parts.append(_("tuned"))
    if threshold := model.threshold:
        parts.append(
            _("{name} from {least} %").format(name=threshold.name, least=threshold_number(threshold.least))
        )
    elif model.costs:
        parts.append(_("least expected cost"))
    return " · ".join(parts)


def method_sentences(model: Model) -> list[str]:
    """The same at length, for a report."""
    settings = model.settings
    if not model.row_count:
        return []
    if settings.smoothing_in_force:
        counted = _(
            "Each probability is a count with Laplace smoothing: α = {alpha} is added to the count, and α "
            "times the number of possible values to the total."
        )
    else:
        counted = _("Each probability is a count of rows divided by its total, without smoothing.")
    sentences = [] if model.is_scorecard else [counted.format(alpha=f"{settings.smoothing_in_force:f}")]
    if settings.count_column is not None:
        repeated = _("Each row is counted as many times as {column} says.")
        sentences.append(repeated.format(column=quoted(model.attributes[settings.count_column].name)))
    if settings.has_text and not settings.tuning:
        sentences.append(
            _("For words ({model}): {hint}").format(
                model=_(TEXT_MODELS[settings.text_model]), hint=_(TEXT_MODEL_HINTS[settings.text_model])
            )
        )
    if settings.tuning:
        sentences += [tuned_method(model), *score_sentences(model)]
    if threshold := model.threshold:
        rule = _("A threshold is in force: {name} is chosen whenever its posterior is at least {least} %.")
        sentences.append(rule.format(name=quoted(threshold.name), least=threshold_number(threshold.least)))
    elif model.costs:
        sentences.append(_("Costs are in force: the decision of least expected cost is chosen."))
    if settings.priors is not None:
        sentences.append(_("The priors were typed, not counted."))
    return sentences
