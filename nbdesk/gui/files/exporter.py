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
from nbdesk.reports.blocks import Block
from nbdesk.reports.exports import REPORT_FORMATS, WORKBOOK_FORMATS, LivingWorkbook
from nbdesk.reports.html import as_html
from nbdesk.reports.plain_text import as_plain_text
from nbdesk.reports.report import report
from nbdesk.table import Item


class Exporter(QObject):
    def __init__(self, session: Session, saver: Saver, checker: Checker, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._saver = saver
        self._window = window
        self._checker = checker

    @property
    def with_tables(self) -> bool:
        return preference("tables_in_report") == "yes"

    def toggle_tables(self) -> None:
        settings().setValue("tables_in_report", "no" if self.with_tables else "yes")

    def _with_report(self, use: Callable[[list[Block]], object], of_card: bool = False) -> None:
        if not (model := self._session.trained_model()):
            return
        name = self._session.document.name
        item = Item() if of_card else self._session.document.item
        with_tables = self.with_tables and not of_card

        def go_on(checked: Model) -> None:
            try:
                blocks = report(checked, name, item, with_tables)
            except Refusal as refusal:
                self._session.announced.emit(refusal.notice)
            else:
                use(blocks)

        self._checker.when_checked(model, go_on)

    def copy(self) -> None:
        self._with_report(self._copy)

    def _copy(self, blocks: list[Block]) -> None:
        data = QMimeData()
        data.setHtml(as_html(blocks, for_word=True))
        data.setText(as_plain_text(blocks))
        QApplication.clipboard().setMimeData(data)
        self._session.announced.emit(_("Copied. Paste it into Word."))

    def export(self) -> None:
        self._with_report(self._export)

    def _export(self, blocks: list[Block]) -> None:
        self._saver.export(_("Export the working"), REPORT_FORMATS, _("working"), lambda _progress: blocks)

    def export_card(self) -> None:
        self._with_report(self._export_card, of_card=True)

    def _export_card(self, blocks: list[Block]) -> None:
        self._saver.export(
            _("Export the scorecard"), REPORT_FORMATS, _("scorecard"), lambda _progress: blocks
        )

    def print_card(self) -> None:
        self._with_report(self._print, of_card=True)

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
