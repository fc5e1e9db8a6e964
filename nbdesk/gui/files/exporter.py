"""Handing the working over: as a file, on paper, on the clipboard, or as a living workbook."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QApplication, QWidget

from nbdesk.gui.files.preferences import preference, settings
from nbdesk.gui.files.saver import Saver
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.session import Session
from nbdesk.language import _
from nbdesk.model.model import Model
from nbdesk.notices import Refusal
from nbdesk.reports.charts.chart import Chart
from nbdesk.reports.charts.painting import as_png
from nbdesk.reports.exports import PICTURE_FORMATS, REPORT_FORMATS, WORKBOOK_FORMATS, LivingWorkbook
from nbdesk.reports.html import as_html
from nbdesk.reports.parts.blocks import Block
from nbdesk.reports.plain_text import as_plain_text
from nbdesk.reports.report import (
    card_report,
    has_question,
    key_report,
    model_report,
    question_report,
    solution_report,
)
from nbdesk.table import Item

Use = Callable[[list[Block]], object]


class Exporter(QObject):
    def __init__(self, session: Session, saver: Saver, checker: Checker, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._saver = saver
        self._window = window
        self._checker = checker
        session.picture_wanted.connect(self.export_picture)

    @property
    def with_tables(self) -> bool:
        return preference("tables_in_report") == "yes"

    def toggle_tables(self) -> None:
        settings().setValue("tables_in_report", "no" if self.with_tables else "yes")

    def _with_report(self, use: Use) -> None:
        """The worked solution or, if the form is empty, the model report."""
        if not (model := self._session.trained_model()):
            return
        item = self._session.document.item
        if not has_question(model, item):
            self._with_model_report(use)
            return
        name = self._session.document.name
        self._with_checked(model, lambda checked: solution_report(checked, name, item, self.with_tables), use)

    def _with_checked(self, model: Model, make: Callable[[Model], list[Block]], use: Use) -> None:
        def go_on(checked: Model) -> None:
            try:
                blocks = make(checked)
            except Refusal as refusal:
                self._session.announced.emit(refusal.notice)
            else:
                use(blocks)

        self._checker.when_checked(model, go_on)

    def _with_model_report(self, use: Use) -> None:
        name = self._session.document.name
        handover = self._session.state.handover
        if model := self._session.trained_model():
            self._checker.when_judged(model, lambda check: use(model_report(model, name, check, handover)))

    def _with_card(self, use: Use) -> None:
        name = self._session.document.name
        if model := self._session.trained_model():
            self._with_checked(model, lambda checked: card_report(checked, name), use)

    def copy(self) -> None:
        self._with_report(self._copy)

    def _copy(self, blocks: list[Block]) -> None:
        data = QMimeData()
        data.setHtml(as_html(blocks, for_word=True))
        data.setText(as_plain_text(blocks))
        QApplication.clipboard().setMimeData(data)
        self._session.announced.emit(_("Copied. Paste it into Word."))

    def export(self) -> None:
        self._with_report(partial(self._export, _("Export the working"), _("working")))

    def export_question(self) -> None:
        self._export_exercise(question_report, _("Export the question"), _("question"))

    def export_key(self) -> None:
        self._export_exercise(key_report, _("Export the answer key"), _("answer key"))

    def _export_exercise(self, report: Callable[[Model, Item], list[Block]], title: str, ending: str) -> None:
        if model := self._session.trained_model():
            item = self._session.document.item
            self._with_checked(
                model, lambda checked: report(checked, item), partial(self._export, title, ending)
            )

    def export_model_report(self) -> None:
        self._with_model_report(partial(self._export, _("Export the model report"), _("report")))

    def export_card(self) -> None:
        self._with_card(partial(self._export, _("Export the scorecard"), _("scorecard")))

    def _export(self, title: str, ending: str, blocks: list[Block]) -> None:
        self._saver.export(title, REPORT_FORMATS, ending, lambda _progress: blocks)

    def export_picture(self, chart: Chart) -> None:
        data = as_png(chart)
        self._saver.export(_("Save the chart"), PICTURE_FORMATS, _("chart"), lambda _progress: data)

    def print_model_report(self) -> None:
        self._with_model_report(self._print)

    def print_card(self) -> None:
        self._with_card(self._print)

    def print(self) -> None:
        self._with_report(self._print)

    def _print(self, blocks: list[Block]) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        from nbdesk.reports.pdf import print_report

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        dialog = QPrintDialog(printer, self._window)
        if dialog.exec():
            print_report(blocks, printer)
        dialog.setParent(None)

    def export_workbook(self) -> None:
        from nbdesk.reports.workbook import check_fits_workbook

        if not (model := self._session.trained_model()):
            return
        try:
            check_fits_workbook(model)
        except Refusal as refusal:
            self._session.announced.emit(refusal.notice)
        else:
            self._checker.when_checked(model, partial(self._export_workbook, self._session.document.item))

    def _export_workbook(self, item: Item, model: Model) -> None:
        title = _("Export a workbook that classifies")
        self._saver.export(title, WORKBOOK_FORMATS, _("model"), lambda _progress: LivingWorkbook(model, item))
