"""The field for a text: several lines, which also takes a dropped mail."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import QPlainTextEdit

from nbdesk.gui.jobs import Job
from nbdesk.gui.panes.prediction.form.fields import Changed, Field
from nbdesk.gui.panes.prediction.form.segmentation import Segmentation
from nbdesk.gui.session.snapshot import Snapshot
from nbdesk.gui.widgets.basics import label, stack
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.working import Working
from nbdesk.notices import Notice
from nbdesk.notices.files import several_mails
from nbdesk.paths import printable
from nbdesk.sheets.folder import mails_in_file
from nbdesk.sheets.formats.mail import Mail
from nbdesk.table import Attribute

_LONGEST_WORD = 2000


class _Editor(QPlainTextEdit):
    dropped = Signal(str)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasUrls() or super().canInsertFromMimeData(source)

    def _wrap_for(self, text: str) -> None:
        """Looking for the end of a very long word takes Qt seconds at each keystroke."""
        is_endless = max(map(len, text.split()), default=0) > _LONGEST_WORD
        modes = QTextOption.WrapMode
        self.setWordWrapMode(modes.WrapAnywhere if is_endless else modes.WrapAtWordBoundaryOrAnywhere)

    def setPlainText(self, text: str) -> None:
        self._wrap_for(self.toPlainText() + text)
        super().setPlainText(text)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := [url.toLocalFile() for url in source.urls() if url.isLocalFile()]:
            self.dropped.emit(files[0])
        else:
            self._wrap_for(self.toPlainText() + source.text())
            super().insertFromMimeData(source)


class TextField(Field):
    editor: _Editor
    is_wide = True

    def __init__(self, column: Attribute, changed: Changed) -> None:
        super().__init__(column, changed)
        self.editor = _Editor(
            tabChangesFocus=True, placeholderText=_("Type or paste a text, or drop an .eml or .txt file")
        )
        self.editor.setAccessibleName(column.name)
        self.editor.setFixedHeight(px(68))
        self.editor.textChanged.connect(self._edited)
        self.editor.dropped.connect(self._read)
        self.words = Segmentation(column.name)
        self._problem = label(role="error", wrap=True)
        self._job = Job(self)
        self.setLayout(stack(self.editor, self._problem, self.words, gap=3))
        self._problem.hide()

    def _edited(self) -> None:
        self._problem.hide()
        self._typed(self.editor.toPlainText())

    def _read(self, name: str) -> None:
        def show(mails: list[Mail]) -> None:
            if len(mails) != 1:
                self._refuse(several_mails(count=len(mails)))
                return
            self.editor.setPlainText(mails[0].text)
            if mails[0].fault:
                self._refuse(mails[0].fault(file=printable(Path(name).name)))

        self._job.start(lambda _progress: mails_in_file(Path(name)), show, self._refuse)

    def _refuse(self, refusal: Notice) -> None:
        self._problem.setText(str(refusal))
        self._problem.show()

    def _show(self, snapshot: Snapshot, text: str) -> None:
        if self.editor.toPlainText() != text:
            self.editor.setPlainText(text)

    def show_working(self, working: Working | None) -> None:
        self.words.show_working(working)
