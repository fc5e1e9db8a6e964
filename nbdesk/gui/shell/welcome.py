"""What the window shows while nothing is open."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QMenu, QPushButton, QWidget

from nbdesk.gui.files.preferences import recent_files
from nbdesk.gui.files.samples import SAMPLES
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import STRETCH, OneLine, button, clear, framed, label, row, scrolled, stack
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _

if TYPE_CHECKING:
    # The page is shown before the modules that read files have been imported.
    from nbdesk.gui.files.opener import Opener

_RECENT = 6


class Welcome(QWidget):
    def __init__(self, opener: Opener) -> None:
        super().__init__()
        self._opener = opener
        open_button = button(_("Open a spreadsheet…"), opener.choose, "primary")
        open_button.setFont(theme.font(1.15, bold=True))
        open_button.setMinimumSize(px(220), px(38))
        hint = label(_("or drop one here, with a row for each past case"), "muted", wrap=True)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        ways = row(STRETCH, self._other_ways(), STRETCH)
        start = framed(stack(row(STRETCH, open_button, STRETCH), hint, ways, margin=26, gap=10), "card")
        self._recent = stack(gap=2)
        self._recent_card = framed(stack(label(_("Recent files"), "title"), self._recent, margin=16), "card")
        page = framed(stack(_heading(), start, self._samples(), self._recent_card, gap=16))
        page.setMaximumWidth(px(560))
        centred = row(STRETCH, page, STRETCH, margin=12)
        centred.setStretch(1, 100)
        self.setLayout(stack(scrolled(framed(stack(STRETCH, centred, STRETCH)))))
        self.setFocusProxy(open_button)

    def _other_ways(self) -> QPushButton:
        opener = self._opener
        ways = button(_("Other ways to start"), role="menu link")
        menu = QMenu(ways)
        menu.addAction(_("Open a folder of mail…"), opener.choose_folder)
        menu.addAction(_("Paste a table"), opener.paste)
        menu.addSeparator()
        menu.addAction(_("New table"), opener.new)
        menu.addAction(_("New table of texts"), opener.new_texts)
        menu.addAction(_("New from probabilities or counts"), opener.new_typed)
        ways.setMenu(menu)
        return ways

    def _samples(self) -> QFrame:
        links = [
            button(_(sample.name), partial(self._opener.open_sample, sample), "link", _(sample.description))
            for sample in SAMPLES
        ]
        return framed(row(STRETCH, label(_("Try a sample:"), "muted"), *links, STRETCH, gap=8))

    def refresh(self) -> None:
        paths = recent_files()[:_RECENT]
        self._recent_card.setVisible(bool(paths))
        clear(self._recent)
        for path in paths:
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, px(260))
            folder = OneLine(str(path.parent), "muted")
            link = button(name, partial(self._opener.open, path), "link", str(path))
            self._recent.addWidget(framed(row(link, folder, grow=folder)))


def _heading() -> QFrame:
    logo = QLabel()
    logo.setPixmap(theme.icon("nbdesk").pixmap(px(64)))
    name = label("nbdesk")
    name.setFont(theme.font(2.2, bold=True))
    words = stack(name, label(_("Naive Bayes that shows its work."), "muted"), gap=0)
    return framed(row(STRETCH, logo, words, STRETCH, gap=14))
