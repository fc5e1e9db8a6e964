"""`classify --rows`: every row of another sheet."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nbdesk.cli.loading import Loaded, about, pairs, unused_options
from nbdesk.cli.output import Output, notice_lines, notices_json, replacement, row_json
from nbdesk.document.batch.checking import outcome_of
from nbdesk.document.batch.reading import read_sheet
from nbdesk.document.batch.results import classify_sheet
from nbdesk.document.batch.verdicts import sheet_verdicts
from nbdesk.language.numbers import percent
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.model import Model
from nbdesk.notices import Notice
from nbdesk.reports.exports import HANDBACK_FORMATS
from nbdesk.reports.handback.results import Request, results_handback
from nbdesk.sheets import ImportOptions


def classify_rows(options: Namespace, loaded: Loaded, model: Model, notices: list[Notice]) -> Output:
    reading = ImportOptions(options.rows_sheet, encoding=options.rows_encoding)
    with about(options.rows):
        sheet = read_sheet(model, options.rows, reading, by_hand=pairs(model.attributes, options.match))
        state = replace(loaded.document.state, sheet=sheet)
        results = classify_sheet(model, state, sheet)
    verdicts = sheet_verdicts(results, state)
    if outcome := _outcome_for_summary(options, loaded, model):
        model = model.with_doubts(outcome.doubts)
    unused = unused_options(reading, sheet.options, options.rows, "--rows-")
    notices = [*results.notices, *model.cautions, *unused, *sheet.notices, *notices]
    if options.output:
        if replaced := replacement(options.output):
            notices.append(replaced)
        # A script that reads a partly filled class column back must not take the model's word for the truth.
        request = Request(
            sheet.name,
            loaded.document.name,
            np.arange(len(verdicts)),
            reading_notices=sheet.notices,
            fills_gaps=False,
            handover=state.handover,
        )
        HANDBACK_FORMATS.write(results_handback(results, verdicts, outcome, request), options.output)
    rows = range(len(verdicts))

    def lines() -> Iterator[str]:
        for row in () if options.output else rows:
            name = results.predictions.chosen(row)
            is_certain = bool(verdicts.is_certain[row])
            share = percent(verdicts.probabilities[row], is_certain) if verdicts.name(row) else ""
            yield "\t".join([str(row + 1), name or "–", share, *notice_lines(results.row_notices(row))])
        yield from notice_lines([*results.shared.notices, *notices])

    return Output(
        lambda: {"items": [row_json(results, row) for row in rows], "notices": notices_json(notices)}, lines
    )


def _outcome_for_summary(options: Namespace, loaded: Loaded, model: Model) -> Outcome | None:
    """Only a workbook has a summary, which says how reliable the model is."""
    if not (model.rows and options.output and options.output.suffix.lower() == ".xlsx"):
        return None
    return outcome_of(model, loaded.document.state, trial=loaded.trial)
