"""The command line's grammar."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn

from nbdesk import __version__
from nbdesk.language import _
from nbdesk.model.statistics.method import TextModel


class UsageError(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def parser() -> argparse.ArgumentParser:
    root = _Parser(
        prog="nbdesk",
        description=_(
            "Naive Bayes that shows its work. With no command, or only a file, it opens its window."
        ),
        allow_abbrev=False,
    )
    root.add_argument("--version", action="version", version=f"nbdesk {__version__}")
    commands = root.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        _add_common(own)
        return own

    command("read", _("show what was understood of a file"))
    _add_classifying(
        command("classify", _("classify one item with its working, or every row of another sheet"))
    )
    _add_judging(command("evaluate", _("measure how well it does on rows that it has not seen")))
    export = command("export", _("write a file in the format that its extension names"))
    _add_exporting(export)
    _add_judging(export)
    return root


def _add_item(add: Callable[..., object]) -> None:
    add("--item", action="append", metavar="COL=VALUE", help=_("a value of the item; repeat for each column"))


def _add_classifying(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add_one_of = command.add_mutually_exclusive_group(required=True).add_argument
    _add_item(add_one_of)
    add_one_of("--rows", type=Path, metavar="NEW", help=_("a sheet of rows to classify"))
    add(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help=_("with --rows: an .xlsx or .csv file for the results"),
    )
    add("--match", action="append", default=[], metavar="COL=THEIRS", help=_("what NEW calls a column"))
    add("--book", metavar="NUMBERS", help=_("with --item: find the convention that gives a book's numbers"))
    add("--rows-sheet", metavar="NAME", help=_("the sheet of NEW"))
    add("--rows-encoding", metavar="NAME", help=_("the encoding of NEW"))


def _add_exporting(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("-o", "--output", type=Path, metavar="OUT", required=True, help=_("the file to write"))
    _add_item(add)
    add("--tables", action="store_true", help=_("add the probability tables to a worked solution"))
    add(
        "--data", action="store_true", help=_("for .xlsx: the table itself, not the workbook that classifies")
    )
    add_one_of = partial(command.add_mutually_exclusive_group().add_argument, action="store_true")
    add_one_of("--report", help=_("the model report, even if the form has an item"))
    add_one_of("--card", help=_("the scorecard, to use with a pencil"))
    add_one_of("--question", help=_("the table and the item, without the answer"))
    add_one_of("--key", help=_("the answer key to that question"))
    add_one_of("--no-rows", help=_("for .nbdesk: a classifier to hand over, without the rows"))
    add("--title", metavar="TEXT", help=_("what the classifier is called"))
    add("--note", metavar="TEXT", help=_("a note for whoever uses the classifier"))


def _add_judging(command: argparse.ArgumentParser) -> None:
    what = command.add_mutually_exclusive_group()
    what.add_argument("--folds", metavar="N", help=_("cross-validate with this many folds"))
    what.add_argument("--holdout", metavar="PERCENT", help=_("test on this share of the rows, such as 40"))
    what.add_argument("--test", type=Path, metavar="TEST", help=_("test on the labelled rows of this file"))
    add = command.add_argument
    add("--seed", metavar="N", help=_("another shuffle for the folds or the held-out share"))
    add("--test-sheet", metavar="NAME", help=_("the sheet of TEST or, without --test, of FILE"))
    add("--test-encoding", metavar="NAME", help=_("the encoding of TEST"))


def _add_common(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("file", type=Path, metavar="FILE", help=_("a spreadsheet, project, classifier or folder of mail"))
    add("--given", action="store_true", help=_("FILE holds a model's probabilities or counts, and not rows"))
    add("--class", dest="class_column", metavar="COL", help=_("the column to predict"))
    add("--kind", action="append", default=[], metavar="COL=KIND", help=_("a column's kind; may be repeated"))
    add("--smoothing", metavar="ALPHA", help=_("added to every count; 0 for none"))
    add("--m-estimate", metavar="M", help=_("in place of smoothing: (count + M/S) / (total + M)"))
    add("--smooth-prior", action="store_true", help=_("smooth the prior too"))
    add("--prior", action="append", metavar="CLASS=SHARE", help=_("a class's prior; may be repeated"))
    add("--variance", metavar="n|n-1", help=_("what a variance is divided by"))
    add("--pre-cut", action="store_true", help=_("cut texts at their spaces alone"))
    add(
        "--text-model",
        choices=[model.value for model in TextModel],
        help=_("how the words of a text are counted"),
    )
    add("--tune", action="store_true", help=_("turn the model into a scorecard, if that predicts better"))
    rule = command.add_mutually_exclusive_group()
    rule.add_argument(
        "--threshold", metavar="CLASS=SHARE", help=_("of two classes, choose this one from this posterior on")
    )
    rule.add_argument(
        "--costs",
        type=Path,
        metavar="COSTS",
        help=_("a sheet with a row per decision and a column per true class"),
    )
    add("--sheet", metavar="NAME", help=_("the sheet of a workbook"))
    add("--add-sheet", action="append", metavar="NAME", help=_("a sheet with more rows; may be repeated"))
    add("--range", metavar="B3:F40", help=_("the cells of the table; B3:F takes all rows from the third"))
    add("--transpose", action="store_true", help=_("turn a table that has a column for each case"))
    add("--fill-down", action="append", metavar="COL", help=_("a column whose blanks repeat the cell above"))
    add("--encoding", metavar="NAME", help=_("the encoding of a text file, such as gb18030 or cp1252"))
    add("--header-row", type=_row, metavar="N", help=_("the row with the column names; 0 for none"))
    add("--last-row", type=_row, metavar="N", help=_("the last row of data"))
    add(
        "--separator",
        type=_separator,
        metavar="CHAR",
        help=_("what separates cells in a text file, or “tab”"),
    )
    add("--decimal-mark", choices=[".", ","], metavar="MARK", help=_("a point or a comma"))
    add("--json", action="store_true", help=_("print one JSON value"))


def _row(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise argparse.ArgumentTypeError(_("must be a row number"))
    return int(text)


def _separator(text: str) -> str:
    text = {"tab": "\t", "\\t": "\t"}.get(text, text)
    if len(text) != 1 or text in '"\r\n':
        raise argparse.ArgumentTypeError(_("must be one character"))
    return text
