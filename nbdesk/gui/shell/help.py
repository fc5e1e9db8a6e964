"""The guide and the About box. Both are on the disk: nothing is fetched."""

import sys
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl, qVersion
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QMessageBox, QTextBrowser, QWidget

from nbdesk import RESOURCES, __version__
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import stack
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.catalogue import language

_PICTURE_WIDTH = 860
_SECTION_ON_CLASSIFIERS = "7"


class _Page(QTextBrowser):
    def loadResource(self, sort: int, name: QUrl | str) -> Any:
        picture = QImage(str(RESOURCES / "help" / QUrl(name).fileName()))
        ratio = self.devicePixelRatioF()
        if sort != QTextDocument.ResourceType.ImageResource or picture.isNull():
            return None
        picture = picture.scaledToWidth(
            round(min(_PICTURE_WIDTH, picture.width()) * ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        return picture


class Guide(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("nbdesk guide"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.page = _Page(openLinks=False)
        self.page.setAccessibleName(_("nbdesk guide"))
        self.page.setFont(theme.font(1.1))
        self.page.document().setDocumentMargin(px(20))
        self.page.setMarkdown((RESOURCES / "help" / f"guide.{language()}.md").read_text("utf-8"))
        self._space_out()
        self.page.anchorClicked.connect(self._follow)
        self.setLayout(stack(self.page))
        self.resize(_PICTURE_WIDTH + px(70), min(px(680), self.screen().availableSize().height() - 60))

    def scroll_to_classifier(self) -> None:
        """For someone who has been given one."""
        self._scroll_to(_SECTION_ON_CLASSIFIERS)

    def _follow(self, link: QUrl) -> None:
        """Qt gives headings no anchors, so a link such as `#2-solve-it` is followed by its number."""
        self._scroll_to(link.fragment().partition("-")[0])

    def _scroll_to(self, number: str) -> None:
        document = self.page.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        headings = (block for block in blocks if block.blockFormat().headingLevel())
        heading = next(block for block in headings if block.text().startswith(f"{number}. "))
        top = document.documentLayout().blockBoundingRect(heading).top()
        self.page.verticalScrollBar().setValue(int(top))

    def _space_out(self) -> None:
        block = self.page.document().begin()
        while block.isValid():
            style = block.blockFormat()
            cursor = QTextCursor(block)
            if not cursor.currentTable():
                style.setTopMargin(px(20 if style.headingLevel() > 1 else 4))
                style.setBottomMargin(px(6))
                cursor.setBlockFormat(style)
            block = block.next()


def show_about(parent: QWidget) -> None:
    licences = (
        Path(sys.executable).resolve().parent / "licences"
        if getattr(sys, "frozen", False)
        else RESOURCES / "licences"
    )
    lines = [
        f"nbdesk {__version__}",
        _("Naive Bayes that shows its work."),
        _("Your data stays on this computer: nbdesk never uses the network."),
        _("Built with Qt {version} and PySide6, under the LGPL. The licences are in {folder}.").format(
            version=qVersion(), folder=licences
        ),
    ]
    box = QMessageBox(QMessageBox.Icon.NoIcon, _("About nbdesk"), "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText("\n\n".join(lines))
    box.setIconPixmap(theme.icon("nbdesk").pixmap(px(64)))
    box.exec()
    box.deleteLater()
