"""From command-line options to a document."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from nbdesk.cli.arguments import UsageError
from nbdesk.cli.classifier import refuse_what_needs_rows
from nbdesk.document import Document
from nbdesk.document.batch.reading import read_sheet
from nbdesk.document.project.file import SUFFIX
from nbdesk.document.remarks import remarks_on
from nbdesk.document.sources.costs import read_costs
from nbdesk.document.sources.opening import open_document
from nbdesk.document.sources.source import sheet_offers
from nbdesk.document.sources.typed import read_typed_document
from nbdesk.document.tuning import tune_document
from nbdesk.language import _
from nbdesk.model.evaluation.judging import Judging, parse_folds, parse_holdout, parse_seed
from nbdesk.model.evaluation.trial import Trial
from nbdesk.model.fitting.fit import class_names, fit
from nbdesk.model.guessing.class_column import class_guess
from nbdesk.model.settings import Settings
from nbdesk.model.training.options import Options, as_if_opened_with, with_options
from nbdesk.model.training.parsing import parse_priors
from nbdesk.notices import Notice, Refusal
from nbdesk.notices.options import bad_pair, repeated_item, unused_option
from nbdesk.sheets import ImportOptions
from nbdesk.table import Attributes


class FileRefusal(Exception):
    """A refusal, after the name of the file that it is about."""


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Names the file in whatever is refused."""
    try:
        yield
    except Refusal as refusal:
        raise FileRefusal(f"{path}: {refusal}") from None


@dataclass(frozen=True)
class Loaded:
    document: Document
    trial: Trial | None
    notices: list[Notice]
    """What there is to say about the options, the file and its cells."""


def load(options: Namespace) -> Loaded:
    with about(options.file):
        document, of_file = _opened(options, _import_options(options))
    settings, of_costs = _chosen_settings(document, options)
    if (handover := document.state.handover) and settings != document.state.settings:
        # The check was of the classifier as it came.
        document.state = replace(document.state, handover=replace(handover, verdict=()))
    trial = tune_document(replace(document.state, settings=settings)) if options.tune else None
    document.state = replace(document.state, settings=trial.settings if trial else settings)
    of_judging = _choose_judging(document, options) if "folds" in options else []
    state = document.state
    notices = [*of_file, *of_costs, *of_judging]
    if trial:
        notices.append(trial.notice)
    if state.source:
        notices += [*state.source.notices, *sheet_offers(state)]
    notices += remarks_on(state.table, state.settings)
    notices += class_guess(state.table, state.settings)
    return Loaded(document, trial, notices)


def _import_options(options: Namespace) -> ImportOptions:
    return ImportOptions(
        sheet=options.sheet,
        header_row=options.header_row,
        last_row=options.last_row,
        encoding=options.encoding,
        separator=options.separator,
        decimal_mark=options.decimal_mark,
        range=options.range,
        transpose=options.transpose or None,
        add_sheet=tuple(options.add_sheet) if options.add_sheet else None,
        fill_down=tuple(options.fill_down) if options.fill_down else None,
    )


def _chosen_settings(document: Document, options: Namespace) -> tuple[Settings, list[Notice]]:
    """The document's settings with the options applied, and the notices from reading any costs."""
    table = document.state.table
    chosen = Options(
        class_column=options.class_column,
        kinds=pairs(table.attributes, options.kind),
        smoothing=options.smoothing,
        m_estimate=options.m_estimate,
        smooth_prior=options.smooth_prior or None,
        variance=options.variance,
        words=replace(document.state.settings.words, is_pre_cut=True) if options.pre_cut else None,
        text_model=options.text_model,
        threshold=options.threshold or None,
    )
    refuse_what_needs_rows(options, document.state, chosen.kinds)
    settings = as_if_opened_with(table, document.state.settings, chosen, is_saved=document.path is not None)

    # Priors and costs name classes, which are known only once the class column is.
    if options.prior:
        priors = parse_priors(options.prior, settings, class_names(table, settings))
        settings = with_options(table, settings, Options(priors=priors))
    if not options.costs:
        return settings, []
    classes = class_names(table, settings)
    with about(options.costs):
        costs, notices = read_costs(options.costs, classes, settings.reading)
        return with_options(table, settings, Options(costs=costs)), notices


def _opened(options: Namespace, reading: ImportOptions) -> tuple[Document, list[Notice]]:
    path = options.file
    if options.given and path.suffix.lower() != SUFFIX:
        document, notices = read_typed_document(path, path.name, reading, options.class_column)
        applied = replace(reading, add_sheet=None, fill_down=None)
        return document, [*unused_options(reading, applied, path), *notices]
    document = open_document(path, reading)
    state = document.state
    applied = state.source.options if state.source and document.path is None else ImportOptions()
    notices = unused_options(reading, applied, path)
    if options.given and not state.settings.is_typed:
        notices.append(unused_option(option="--given", file=path.name))
    return document, notices


def _choose_judging(document: Document, options: Namespace) -> list[Notice]:
    """Sets what the document is judged on. A project's own choice holds unless an option says otherwise."""
    state = document.state
    has_test = options.test is not None or options.test_sheet is not None
    is_split = options.folds is not None or options.holdout is not None
    if has_test and is_split:
        raise UsageError(_("--test-sheet does not go with --folds or --holdout."))
    seed = state.judging.seed if options.seed is None else parse_seed(options.seed)
    judging = replace(state.judging, seed=seed)
    notices = []
    if has_test or is_split:
        model = fit(state.table, state.settings)
        model.require_rows()
        folds = None if options.folds is None else parse_folds(options.folds, model.row_count)
        judging = Judging(folds, None if options.holdout is None else parse_holdout(options.holdout), seed)
        state = replace(state, test=None)
    if has_test:
        path = options.test or options.file
        reading = ImportOptions(options.test_sheet, encoding=options.test_encoding)
        with about(path):
            test = read_sheet(model, path, reading)
        state = replace(state, test=test)
        notices += unused_options(reading, test.options, path, "--test-")
    elif options.test_encoding:
        notices.append(unused_option(option="--test-encoding", file=options.file.name))
    if state.test and options.seed is not None:
        notices.append(unused_option(option="--seed", file=state.test.name))
    document.state = replace(state, judging=judging)
    return notices


def unused_options(
    asked: ImportOptions, applied: ImportOptions, path: Path, prefix: str = "--"
) -> list[Notice]:
    unused = [name for name in asked.chosen if name not in applied.chosen]
    return [unused_option(option=prefix + name.replace("_", "-"), file=path.name) for name in unused]


def pairs(attributes: Attributes, arguments: list[str]) -> dict[str, str]:
    """COL=VALUE arguments by column. Either side may have equals signs of its own."""
    found: dict[str, str] = {}
    for argument in arguments:
        cuts = [position for position, character in enumerate(argument) if character in "=＝"]
        if not cuts:
            raise Refusal(bad_pair(value=argument))
        cut = next((position for position in reversed(cuts) if attributes.find(argument[:position])), cuts[0])
        name = attributes.require(argument[:cut]).name
        if name in found:
            raise Refusal(repeated_item(column=name))
        found[name] = argument[cut + 1 :]
    return found
