"""The fields of the import options."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu, QPushButton, QSpinBox, QWidget

from nbdesk.gui.widgets.basics import Choice, check_box, label, literal, tooltip
from nbdesk.gui.widgets.theme import px
from nbdesk.language import N_, _
from nbdesk.language.phrases import joined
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


class Several(QPushButton):
    """Any number of some names, ticked in a menu."""

    changed = Signal()

    def __init__(self, name: str, chosen: tuple[str, ...] | None) -> None:
        super().__init__(autoDefault=False)
        self.setAccessibleName(name)
        self.setProperty("role", "several")
        self.chosen = chosen or ()
        self._menu = QMenu(self)
        self._menu.setProperty("role", "ticks")
        self.setMenu(self._menu)
        self.offer([])

    def offer(self, names: list[str]) -> None:
        """What is chosen stays on offer, so that a name that the file has lost can be taken off."""
        self._menu.clear()
        for name in dict.fromkeys([*names, *self.chosen]):
            action = self._menu.addAction(literal(name), partial(self._toggle, name))
            action.setCheckable(True)
            action.setChecked(name in self.chosen)
        self.setEnabled(not self._menu.isEmpty())
        self._show_chosen()

    def _toggle(self, name: str) -> None:
        others = tuple(each for each in self.chosen if each != name)
        self.chosen = others if name in self.chosen else (*others, name)
        self._show_chosen()
        self.changed.emit()

    def _show_chosen(self) -> None:
        text = joined(self.chosen) if self.chosen else _("none")
        self.setText(literal(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, px(200))))


class ImportFields(QWidget):
    changed = Signal()
    """For the options that need the file to be read again."""

    def __init__(self, options: ImportOptions, reading: Reading, has_file: bool) -> None:
        super().__init__()
        self._given_sheet = options.sheet
        self.sheet = Choice(_("Sheet"), 16)
        self.add_sheet = Several(_("Add sheets"), options.add_sheet)
        self.range = QLineEdit(options.range or "", clearButtonEnabled=True)
        self.range.setAccessibleName(_("Range"))
        self.range.setToolTip(tooltip(_("Select the table's cells in the preview, or type them: B3:F40.")))
        self.transpose = check_box(_("Sideways"), bool(options.transpose))
        self.transpose.setToolTip(tooltip(_("Turn a table that has a column for each case.")))
        self.header_row = _row_box(_("Header row"), options.header_row)
        self.no_header = check_box(_("No header"), options.header_row == 0)
        self.last_row = _row_box(_("Last row"), options.last_row)
        self.fill_down = Several(_("Fill down"), options.fill_down)
        self.encoding = _choice(_("Encoding"), _ENCODINGS, options.encoding)
        self.separator = _choice(_("Separator"), _SEPARATORS, options.separator)
        self.mark = _choice(_("Decimal mark"), _MARKS, options.decimal_mark)
        self.missing = QLineEdit(", ".join(reading.missing_words))
        self.missing.setAccessibleName(_("Missing values"))
        self.missing.setToolTip(
            tooltip(_("Words that mean “not known”, with commas between them. A blank cell always does."))
        )
        self.fold_case = check_box(_("Yes, yes and YES are one value"), reading.fold_case)
        self.setLayout(self._grid())

        boxes = self.sheet, self.encoding, self.separator, self.mark
        spins = self.header_row, self.last_row
        checks = self.no_header, self.transpose
        for signal in (
            *(box.currentIndexChanged for box in boxes),
            *(spin.valueChanged for spin in spins),
            *(check.toggled for check in checks),
            self.add_sheet.changed,
            self.fill_down.changed,
            self.range.textChanged,
        ):
            signal.connect(self._change)
        for widget in (*boxes, *spins, *checks, self.range):
            widget.setEnabled(has_file)

    def _grid(self) -> QGridLayout:
        """Where the table is, on the left; what its cells mean, on the right."""
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(px(10))
        left = self.sheet, self.add_sheet, self.range, self.header_row, self.last_row
        right = self.encoding, self.separator, self.mark, self.fill_down, self.missing
        beside: dict[QWidget, QWidget] = {self.range: self.transpose, self.header_row: self.no_header}
        for position, fields in ((0, left), (3, right)):
            for line, field in enumerate(fields):
                grid.addWidget(label(field.accessibleName()), line, position)
                grid.addWidget(field, line, position + 1, 1, 1 if field in beside else 2)
                if field in beside:
                    grid.addWidget(beside[field], line, position + 2)
            grid.setColumnStretch(position + 1, 1)
        grid.addWidget(self.fold_case, len(right), 4, 1, 2)
        return grid

    def fix_reading(self) -> None:
        """For rows to classify, whose cells mean what they do in the table."""
        self.missing.setEnabled(False)
        self.fold_case.setEnabled(False)

    def _change(self) -> None:
        self.header_row.setEnabled(not self.no_header.isChecked())
        self.changed.emit()

    def options(self) -> ImportOptions:
        header_row = self.header_row.value() or None
        if self.no_header.isChecked():
            header_row = 0
        return ImportOptions(
            sheet=self.sheet.currentText() or self._given_sheet,
            header_row=header_row,
            last_row=self.last_row.value() or None,
            encoding=self.encoding.currentData(),
            separator=self.separator.currentData(),
            decimal_mark=self.mark.currentData(),
            range=self.range.text().strip() or None,
            transpose=self.transpose.isChecked() or None,
            add_sheet=self.add_sheet.chosen or None,
            fill_down=self.fill_down.chosen or None,
        )

    def reading(self) -> Reading:
        words = tuple(filter(None, map(tidy, tidy(self.missing.text()).split(","))))
        return Reading(words, self.fold_case.isChecked())

    def offer_sheets(self, names: list[str], chosen: str | None) -> None:
        if not self.sheet.count():
            self.sheet.blockSignals(True)
            self.sheet.addItems(names)
            self.sheet.setCurrentIndex(names.index(chosen) if chosen in names else -1)
            self.sheet.blockSignals(False)
        self.add_sheet.offer([name for name in names if name != chosen])

    def show_found(self, imported: Imported) -> None:
        """What "automatic" has come to. An option that means nothing for the file is greyed out."""
        found = imported.found
        self.offer_sheets(list(imported.sheets), found.sheet)
        self.fill_down.offer([each.name for each in imported.table.columns if not each.codes.all()])
        applying: dict[QWidget, object] = {
            self.sheet: found.sheet,
            self.encoding: found.encoding,
            self.separator: found.separator,
            self.mark: found.decimal_mark,
            self.range: found.range,
            self.transpose: found.transpose,
            self.no_header: found.header_row,
            self.header_row: None if self.no_header.isChecked() else found.header_row,
            self.last_row: found.last_row,
        }
        for field, value in applying.items():
            field.setEnabled(value is not None)
        self.encoding.setItemText(0, _automatic(found.encoding))
        separator = _SEPARATORS.get(found.separator or "")
        self.separator.setItemText(0, _automatic(_(separator) if separator else None))
        self.mark.setItemText(0, _automatic(_(_MARKS[found.decimal_mark or "."])))
        self.range.setPlaceholderText(_automatic(imported.area if found.range else None))
        self.header_row.setSpecialValueText(_automatic(found.header_row))
        self.last_row.setSpecialValueText(_automatic(found.last_row))


def _automatic(found: object) -> str:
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
    box = QSpinBox(maximum=limits.last_file_row())
    box.setSpecialValueText(_("automatic"))
    box.setAccessibleName(name)
    box.setValue(chosen or 0)
    return box
