"""Making a classifier on the command line, and what cannot be asked of one."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace

from nbdesk.document import State
from nbdesk.document.batch.checking import outcome_of
from nbdesk.document.cover import Cover
from nbdesk.model.evaluation.trial import Trial
from nbdesk.model.fitting.fit import fit
from nbdesk.model.handover.revealed import revealed_by
from nbdesk.model.kinds import Kind
from nbdesk.model.settings import Settings
from nbdesk.model.training.parsing import parse_kind
from nbdesk.notices import Notice, Refusal
from nbdesk.notices.options import option_needs_training_rows
from nbdesk.reports.classifier import classifier_of, cover_for
from nbdesk.table import ColumnId

_NEEDING_ROWS = ("tune", "folds", "holdout", "seed", "test", "test_sheet", "book", "question", "data")


def classifier_to_export(options: Namespace, state: State, trial: Trial | None) -> tuple[State, list[Notice]]:
    title = state.cover.title if options.title is None else options.title
    note = state.cover.note if options.note is None else options.note
    cover = cover_for(options.output, Cover(title, note))
    if state.is_classifier:
        return replace(state, cover=cover), []
    model = fit(state.table, state.settings)
    if model.rows is None:
        return classifier_of(model, cover, None), []
    return classifier_of(model, cover, outcome_of(model, state, trial=trial)), revealed_by(model).notices


def refuse_what_needs_rows(options: Namespace, state: State, kinds: Mapping[str, str]) -> None:
    """Refuses options that would have a classifier counted again. Asking for what it has already is fine."""
    settings = state.settings
    if settings.statistics is None:
        return
    if options.command == "evaluate":
        raise Refusal(option_needs_training_rows(option="evaluate"))
    attributes = state.table.attributes
    needs_rows = {name: getattr(options, name, None) not in (None, False) for name in _NEEDING_ROWS}
    needs_rows |= {
        "class": options.class_column is not None
        and attributes.require(options.class_column).id != settings.class_column,
        "kind": any(_is_recounted(settings, attributes[name].id, kind) for name, kind in kinds.items()),
        "text_model": settings.has_text and options.text_model not in (None, settings.text_model_in_force),
        "pre_cut": settings.has_text and options.pre_cut and not settings.words.is_pre_cut,
    }
    if name := next((name for name, is_needed in needs_rows.items() if is_needed), None):
        raise Refusal(option_needs_training_rows(option="--" + name.replace("_", "-")))


def _is_recounted(settings: Settings, column: ColumnId, kind: str) -> bool:
    return parse_kind(kind) not in (Kind.IGNORE, settings.columns[column].kind)
