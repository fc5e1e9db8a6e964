"""What tuning did: its scores in a sentence, and the rest as a table."""

from typing import NamedTuple

from nbdesk.language import _, ngettext
from nbdesk.model.kinds import Holds
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.notices.evaluation import tuned, tuning_due
from nbdesk.wording.points import SlopeRow, strongest_first


class TuningTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]


def score_sentences(model: Model) -> list[str]:
    tuning = model.settings.tuning
    if model.settings.has_left_tuning:
        return [str(tuning_due())]
    if not (tuning and (before := tuning.before) and (after := tuning.after)):
        return []
    scores = tuned(
        before=before.accuracy, after=after.accuracy, loss_before=before.log_loss, loss_after=after.log_loss
    )
    sentences = [str(scores)]
    if model.threshold:
        sentences.append(_("That is without the threshold."))
    elif model.costs:
        sentences.append(_("That is without the costs."))
    if after.accuracy <= before.accuracy:
        sentences.append(
            _(
                "The gain is in its percentages, which can now be trusted more; the change in accuracy "
                "is within luck."
            )
        )
    return sentences


def tuned_method(model: Model) -> str:
    if model.is_scorecard:
        return _(
            "The model is tuned into a scorecard, and is no longer the textbook formula: its points start "
            "from the counts, and were then adjusted to predict better."
        )
    return _(
        "The model was tuned by nbdesk 0.1.0: each factor is raised to a weight before multiplying. Tune it "
        "again for a scorecard."
    )


def tuning_table(model: Model) -> TuningTable:
    """A row for each column or pair, strongest first."""
    rows = [
        [table.name, _treatment(model, table), _influence(model, table)] for table in strongest_first(model)
    ]
    asked = set(model.asked)
    rows += [[name, _("unused: adds nothing"), "–"] for name in model.by_column if name not in asked]
    return TuningTable(
        [_("Column"), _("Scored by"), _("Typical points") if model.is_scorecard else _("Weight")], rows
    )


def _influence(model: Model, table: Likelihood) -> str:
    if model.is_scorecard:
        strength = model.strength_of(table)
        return "–" if strength is None else f"±{strength:.1f}"
    return f"{model.settings.weight_of(table.attribute.id):g}"


def _treatment(model: Model, table: Likelihood) -> str:
    column = table.attribute.id
    if not model.settings.tuning_of(column):
        return _("not tuned")
    count = len(table.slots)
    if len(table.columns) == 2:
        return ngettext("{count} pair of values", "{count} pairs of values", count).format(count=count)
    if table.cuts:
        count = len(table.cuts) + 1
        text = _("{count} ranges and a slope") if SlopeRow.of(model, table) else _("{count} ranges")
    elif table.is_ranked:
        text = ngettext("{count} word or pair of words", "{count} words and pairs of words", count)
    elif model.settings.kind_of(column).holds is Holds.CHOICES:
        text = ngettext("{count} choice", "{count} choices", count)
    elif len(table.line_slots):
        count -= model.settings.offers_blank(column)
        text = ngettext("{count} value", "{count} values", count)
    else:
        text = _("a normal curve per class")
    treatment = text.format(count=f"{count:,}")
    if model.settings.offers_blank(column):
        return _("{treatment}; blank scores too").format(treatment=treatment)
    return treatment
