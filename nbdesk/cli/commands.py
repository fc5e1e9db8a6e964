"""The commands."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from nbdesk.cli.arguments import UsageError
from nbdesk.cli.book import book_json, book_lines
from nbdesk.cli.classifier import classifier_to_export
from nbdesk.cli.evaluation import evaluate
from nbdesk.cli.loading import Loaded, load, pairs
from nbdesk.cli.output import (
    Output,
    aligned_lines,
    notice_lines,
    notices_json,
    replacement,
    working_json,
    working_lines,
)
from nbdesk.cli.rows import classify_rows
from nbdesk.document import Document, State
from nbdesk.document.batch.checking import check_of, with_cautions
from nbdesk.document.project.file import SUFFIX
from nbdesk.document.project.saving import export_classifier, export_project
from nbdesk.language import _
from nbdesk.language.phrases import row_count
from nbdesk.model.book.printed import parse_printed
from nbdesk.model.book.search import find_convention
from nbdesk.model.fitting.fit import fit
from nbdesk.model.kinds import KINDS, Kind
from nbdesk.model.model import Model
from nbdesk.model.settings import ColumnSettings
from nbdesk.model.working import Working
from nbdesk.notices import Refusal
from nbdesk.notices.files import is_classifier, overwrites_source, unknown_format
from nbdesk.notices.options import classifier_has_no_rows, option_needs_rows, unused_option
from nbdesk.notices.verdicts import unused_item
from nbdesk.reports.exports import (
    EXPORT_SUFFIXES,
    REPORT_FORMATS,
    TABLE_FORMATS,
    WORKBOOK_FORMATS,
    LivingWorkbook,
)
from nbdesk.reports.parts.blocks import Block
from nbdesk.reports.report import (
    card_report,
    has_question,
    key_report,
    model_report,
    question_report,
    solution_report,
)
from nbdesk.sheets.files import is_same_file
from nbdesk.table import Item
from nbdesk.wording.method import method_text

_SHOWN_ROWS = 20


def read(options: Namespace) -> Output:
    loaded = load(options)
    state = loaded.document.state
    table = state.as_rows
    settings = state.settings
    notices = loaded.notices
    if state.handover:
        notices = [is_classifier(title=state.cover.title), *state.handover.verdict, *notices]
    # Scripts are told that the class is a category, whatever its column would be if it were not the class.
    kinds = {column.name: settings.columns.get(column.id, ColumnSettings()).kind for column in table.columns}
    class_column = None if state.class_column is None else state.class_column.name
    if class_column is not None:
        kinds[class_column] = Kind.CATEGORY

    def lines() -> Iterator[str]:
        shown = [Kind.CLASS if name == class_column else kind for name, kind in kinds.items()]
        yield from aligned_lines(
            [
                table.names,
                [f"[{_(KINDS[kind].name)}]" for kind in shown],
                *table.take(slice(_SHOWN_ROWS)).rows(),
            ]
        )
        yield row_count(len(table))
        yield from notice_lines(notices)

    return Output(
        lambda: {
            "sheet": state.source and state.source.options.sheet,
            "class_column": class_column,
            "columns": [{"name": name, "kind": kind.value} for name, kind in kinds.items()],
            "rows": list(table.rows()),
            "notices": notices_json(notices),
        },
        lines,
    )


def classify(options: Namespace) -> Output:
    if options.output and not options.rows:
        raise UsageError(_("-o goes with --rows. To write one item's working, use: nbdesk export"))
    if options.book is not None and options.rows:
        raise UsageError(_("--book goes with --item."))
    loaded = load(options)
    if options.output:
        _check_output(options.output, loaded.document, options.file, options.rows, options.costs)
    model = _checked(loaded.document.state)
    notices = [*loaded.notices, *model.notices]
    if options.rows:
        return classify_rows(options, loaded, model, notices)
    for_rows = {
        "--match": options.match,
        "--rows-sheet": options.rows_sheet,
        "--rows-encoding": options.rows_encoding,
    }
    notices += [option_needs_rows(option=option) for option, value in for_rows.items() if value]
    item = Item.typed(model.attributes, pairs(model.attributes, options.item))
    working = _explain(model, item)
    notices = [*working.notices, *notices]
    finding = None
    if options.book is not None:
        finding = find_convention(loaded.document.state.table, model, item, parse_printed(options.book))
    return Output(
        lambda: working_json(working) | book_json(finding) | {"notices": notices_json(notices)},
        lambda: [*working_lines(working), method_text(model), *notice_lines(notices), *book_lines(finding)],
    )


def _checked(state: State) -> Model:
    return with_cautions(fit(state.table, state.settings), state)


def _explain(model: Model, item: Item) -> Working:
    working = model.working_of(item)
    working.refuse_misfits()
    names = (model.attributes[column].name for column in item.cells if column in model.attributes)
    unused = (unused_item(column=name) for name in names if name not in model.asked)
    return replace(working, notices=(*working.notices, *unused))


def export(options: Namespace) -> Output:
    if not options.no_rows and (options.title, options.note) != (None, None):
        raise UsageError(_("--title and --note go with --no-rows."))
    loaded = load(options)
    document = loaded.document
    path = options.output
    attributes = document.state.table.attributes
    item = Item.typed(attributes, pairs(attributes, options.item)) if options.item else document.item
    state = document.state
    if path.suffix.lower() not in EXPORT_SUFFIXES:
        raise Refusal(unknown_format(file=path.name, formats=EXPORT_SUFFIXES))
    if (options.question or options.key) and not REPORT_FORMATS.accepts(path):
        raise Refusal(unknown_format(file=path.name, formats=list(REPORT_FORMATS.names)))
    is_project = path.suffix.lower() == SUFFIX
    if options.no_rows and not is_project:
        raise UsageError(_("--no-rows writes a .nbdesk file."))
    replaced = replacement(path)
    notices = list(loaded.notices)
    if not is_project or (options.no_rows and not state.is_classifier):
        _check_output(path, document, options.file, options.costs)
    if options.no_rows:
        classifier, revealed = classifier_to_export(options, state, loaded.trial)
        notices += [*revealed, *([unused_option(option="--item", file=path.name)] if options.item else [])]
        replaced = export_classifier(classifier, path) or replaced
    elif is_project:
        replaced = export_project(document, item, path) or replaced
    elif WORKBOOK_FORMATS.accepts(path) and not options.data:
        model = _checked(state)
        model.working_of(item).refuse_misfits()
        WORKBOOK_FORMATS.write(LivingWorkbook(model, item), path)
    elif TABLE_FORMATS.accepts(path):
        if state.settings.statistics:
            raise Refusal(classifier_has_no_rows())
        TABLE_FORMATS.write(state.in_grid.table, path)
    else:
        REPORT_FORMATS.write(_report(options, loaded, item), path)
    if replaced:
        notices.append(replaced)
    return Output(
        lambda: {"output": str(path), "notices": notices_json(notices)}, lambda: notice_lines(notices)
    )


def _report(options: Namespace, loaded: Loaded, item: Item) -> list[Block]:
    state = loaded.document.state
    name = loaded.document.name
    model = fit(state.table, state.settings)
    if options.card:
        if not model.is_scorecard:
            raise UsageError(_("Only a tuned model has a scorecard. Add --tune."))
        return card_report(with_cautions(model, state), name)
    if options.question:
        return question_report(model, item)
    if options.key:
        return key_report(with_cautions(model, state), item)
    if has_question(model, item) and not options.report:
        return solution_report(with_cautions(model, state), name, item, options.tables)
    check = check_of(model, state, trial=loaded.trial) if model.rows else None
    return model_report(model, name, check, state.handover)


def _check_output(path: Path, document: Document, *inputs: Path | None) -> None:
    """A command cannot ask first, so it never writes over the user's own spreadsheet."""
    state = document.state
    origins = [each.path for each in (state.source, state.test) if each]
    if any(is_same_file(path, other) for other in (*inputs, *origins)):
        raise Refusal(overwrites_source(file=path.name))


COMMANDS: dict[str, Callable[[Namespace], Output]] = {
    "read": read,
    "classify": classify,
    "evaluate": evaluate,
    "export": export,
}
