"""From command-line options to a document."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from nbdesk.document import Document
from nbdesk.document.sources.opening import open_document
from nbdesk.document.tuning import tune_document
from nbdesk.model.evaluation.trial import Trial
from nbdesk.model.guessing.start import with_choices, with_starting_smoothing
from nbdesk.model.model import fit
from nbdesk.model.settings import TextModel, parse_kind, parse_smoothing, parse_threshold
from nbdesk.notices import Notice, Refusal
from nbdesk.notices.options import bad_pair, repeated_item
from nbdesk.sheets import ImportOptions
from nbdesk.table import Table


class FileRefusal(Exception):
    def __init__(self, path: Path, notice: Notice) -> None:
        self.path, self.notice = path, notice


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Names the file in whatever is refused."""
    try:
        yield
    except Refusal as refusal:
        raise FileRefusal(path, refusal.notice) from None


def load(options: Namespace) -> tuple[Document, Trial | None]:
    reading = ImportOptions(
        options.sheet,
        options.header_row,
        options.last_row,
        options.encoding,
        options.separator,
        options.decimal_mark,
    )
    with about(options.file):
        document = open_document(options.file, reading)
    table, settings = document.state.table, document.state.settings
    kinds = {name: parse_kind(kind) for name, kind in pairs(table, options.kind).items()}
    settings = with_choices(table, settings, options.class_column, kinds)
    if options.smoothing is not None:
        settings = replace(settings, smoothing=parse_smoothing(options.smoothing))
    elif kinds and document.path is None:
        settings = with_starting_smoothing(table, settings)
    settings = replace(settings, smooth_prior=settings.smooth_prior or options.smooth_prior)
    settings = replace(settings, text_model=TextModel(options.text_model or settings.text_model))
    if options.threshold:
        settings = replace(
            settings, threshold=parse_threshold(options.threshold, fit(table, settings).classes)
        )
    trial = tune_document(replace(document.state, settings=settings)) if options.tune else None
    document.state = replace(document.state, settings=trial.settings if trial else settings)
    return document, trial


def pairs(table: Table, arguments: list[str]) -> dict[str, str]:
    """COL=VALUE arguments by column. Either side may have equals signs of its own."""
    found: dict[str, str] = {}
    for argument in arguments:
        cuts = [place for place, character in enumerate(argument) if character in "=＝"]
        if not cuts:
            raise Refusal(bad_pair(value=argument))
        cut = next((place for place in reversed(cuts) if table.find(argument[:place])), cuts[0])
        name = table.require(argument[:cut])
        if name in found:
            raise Refusal(repeated_item(column=name))
        found[name] = argument[cut + 1 :]
    return found
