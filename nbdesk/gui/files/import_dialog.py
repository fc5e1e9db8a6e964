"""Import options, with a preview of the file that follows every change."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from nbdesk.document import Source
from nbdesk.document.sources.source import read_source
from nbdesk.gui.files.import_preview import Preview
from nbdesk.gui.jobs import Job
from nbdesk.gui.widgets.basics import Choice, check_box, label, tooltip
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.theme import px
from nbdesk.language import N_, _
from nbdesk.notices import Notice
from nbdesk.sheets import Imported, ImportOptions
from nbdesk.table import Reading, limits
from nbdesk.table.cells import tidy

_ENCODINGS = {
    "utf-8": N_("Unicode (UTF-8)"),
    "utf-16": N_("Unicode (UTF-16)"),
    "gb18030": N_("Simplified Chinese (GBK)"),
    "cp950": N_("Traditional Chinese (Big5)"),
    "cp932": N_("Japanese (Shift-JIS)"),
    "cp949": N_("Korean (EUC-KR)"),
    "cp1252": N_("Western European (1252)"),
    "cp1250": N_("Central European (1250)"),
    "cp1251": N_("Cyrillic (1251)"),
    "cp1254": N_("Turkish (1254)"),
}
_SEPARATORS = {
    ",": N_("comma"),
    ";": N_("semicolon"),
    "\t": N_("tab"),
    "|": N_("vertical bar"),
    " ": N_("space"),
    "，": N_("full-width comma"),
}
_MARKS = {".": N_("point (1,234.5)"), ",": N_("comma (1.234,5)")}


@dataclass(frozen=True)
class ImportAnswer:
    read: tuple[Source, Imported] | None
    """None if only the meaning of cells has changed, and the file need not be read again."""
    reading: Reading


class ImportDialog(FormDialog[ImportAnswer]):
    def __init__(
        self, parent: QWidget, origin: Path | str | None, options: ImportOptions, reading: Reading
    ) -> None:
        self.sheet = Choice(_("Sheet"), 16)
        self.encoding = _choice(_("Encoding"), _ENCODINGS, options.encoding)
        self.separator = _choice(_("Separator"), _SEPARATORS, options.separator)
        self.mark = _choice(_("Decimal mark"), _MARKS, options.decimal_mark)
        self.header_row = _row_box(_("Header row"), options.header_row)
        self.last_row = _row_box(_("Last row"), options.last_row)
        self.no_header = check_box(_("No header"), options.header_row == 0)
        self.missing = QLineEdit(", ".join(reading.missing_words))
        self.missing.setAccessibleName(_("Missing values"))
        self.missing.setToolTip(
            tooltip(_("Words that mean “not known”, with commas between them. A blank cell always does."))
        )
        self.fold_case = check_box(_("Yes, yes and YES are one value"), reading.fold_case)
        self.preview = Preview()
        self.summary = label(role="muted", wrap=True)
        super().__init__(
            parent,
            _("Import options"),
            self._answer_now,
            self._grid(),
            self.preview,
            self.summary,
            grow=self.preview,
        )
        self._origin = origin
        self._given = options
        self._latest: tuple[Source, Imported] | None = None
        self._job = Job(self)
        self._soon = QTimer(self, singleShot=True, interval=200)
        self._soon.timeout.connect(self._read_again)
        for box in (self.sheet, self.encoding, self.separator, self.mark):
            box.currentIndexChanged.connect(self._changed)
        for spin in (self.header_row, self.last_row):
            spin.valueChanged.connect(self._changed)
        self.no_header.toggled.connect(self._changed)
        self.finished.connect(self._stop)
        for widget in (
            self.sheet,
            self.encoding,
            self.separator,
            self.mark,
            self.header_row,
            self.last_row,
            self.no_header,
        ):
            widget.setEnabled(origin is not None)
        self.resize(min(px(820), parent.width()), min(px(560), parent.height()))
        if origin is not None:
            self._changed()
            self._read_again()

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(px(10))
        fields = [
            self.sheet,
            self.encoding,
            self.header_row,
            self.separator,
            self.last_row,
            self.mark,
            self.missing,
        ]
        for position, field in enumerate(fields):
            grid.addWidget(label(field.accessibleName()), position // 2, position % 2 * 3)
            grid.addWidget(
                field, position // 2, position % 2 * 3 + 1, 1, 1 if field is self.header_row else 2
            )
        grid.addWidget(self.no_header, 1, 2)
        grid.addWidget(self.fold_case, 3, 3, 1, 3)
        grid.setColumnStretch(1, 1)
        grid.setColumnStretch(4, 1)
        return grid

    def _options(self) -> ImportOptions:
        return ImportOptions(
            self.sheet.currentText() or self._given.sheet,
            0 if self.no_header.isChecked() else self.header_row.value() or None,
            self.last_row.value() or None,
            *(box.currentData() for box in (self.encoding, self.separator, self.mark)),
        )

    def _answer_now(self) -> ImportAnswer:
        words = tuple(filter(None, map(tidy, tidy(self.missing.text()).split(","))))
        return ImportAnswer(
            self._latest if self._options() != self._given else None,
            Reading(words, self.fold_case.isChecked()),
        )

    def _stop(self) -> None:
        self._soon.stop()
        self._job.shut_down()

    def _allow(self, is_allowed: bool) -> None:
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(
            is_allowed or self._options() == self._given
        )

    def _changed(self) -> None:
        self._job.cancel()
        self._allow(False)
        self.header_row.setEnabled(not self.no_header.isChecked())
        self.summary.setText(_("Reading…"))
        self._soon.start()

    def _read_again(self) -> None:
        origin = self._origin
        options = self._options()
        assert origin is not None
        self._soon.stop()
        self._job.start(lambda progress: read_source(origin, options, progress), self._show, self._refused)

    def _refused(self, refusal: Notice) -> None:
        self._latest = None
        self.summary.setText("")
        self.problem.setText(str(refusal))
        self.problem.show()
        self.preview.setRowCount(0)

    def _show(self, read: tuple[Source, Imported]) -> None:
        self._latest = read
        imported = read[1]
        found = imported.found
        self.problem.hide()
        if not self.sheet.count():
            self.sheet.blockSignals(True)
            self.sheet.addItems(list(imported.sheets))
            self.sheet.setCurrentText(found.sheet or "")
            self.sheet.blockSignals(False)
            self._given = replace(self._given, sheet=found.sheet)
        self._allow(True)
        self.sheet.setEnabled(bool(imported.sheets))
        self.encoding.setEnabled(found.encoding is not None)
        self.separator.setEnabled(found.separator is not None)
        self.encoding.setItemText(0, _automatic(found.encoding))
        self.separator.setItemText(
            0, _automatic(found.separator in _SEPARATORS and _(_SEPARATORS[str(found.separator)]))
        )
        self.mark.setItemText(0, _automatic(_(_MARKS[found.decimal_mark or "."])))
        self.header_row.setSpecialValueText(_automatic(found.header_row))
        self.last_row.setSpecialValueText(_automatic(found.last_row))
        size = _("Rows: {rows}. Columns: {columns}.").format(
            rows=f"{len(imported.table):,}", columns=len(imported.table.columns)
        )
        self.summary.setText(" ".join([size, *map(str, imported.notices)]))
        self.preview.show_rows(imported)


def _automatic(found: Any) -> str:
    return _("automatic: {found}").format(found=found) if found else _("automatic")


def _choice(name: str, choices: dict[str, str], chosen: str | None) -> Choice:
    box = Choice(name, 16)
    box.addItem(_("automatic"), None)
    for value, text in choices.items():
        box.addItem(_(text), value)
    if chosen is not None and chosen not in choices:
        box.addItem(chosen, chosen)
    box.setCurrentIndex(max(box.findData(chosen), 0))
    return box


def _row_box(name: str, chosen: int | None) -> QSpinBox:
    box = QSpinBox(maximum=limits.ROWS)
    box.setSpecialValueText(_("automatic"))
    box.setAccessibleName(name)
    box.setValue(chosen or 0)
    return box
