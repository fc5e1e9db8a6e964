"""What passes by itself: progress, and word of a success. It floats, so that the panes do not move for it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from nbdesk.gui.widgets.basics import OneLine, button, framed, row, stack
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import Wrapped
from nbdesk.language import _

_WIDEST = 700
_FROM_CORNER = 20
_STEPS = 1000


class Toast(QFrame):
    def __init__(self, banner: QWidget, cancel: Callable[[], object]) -> None:
        """It stays in the lower left corner of the banner's window, and above the banner."""
        super().__init__(banner.window())
        self._banner = banner
        self.setProperty("role", "toast")
        self._said = Wrapped()
        self._doing = OneLine()
        self._bar = QProgressBar(textVisible=False, maximum=_STEPS)
        self._bar.setFixedWidth(px(160))
        self._cancel = button(_("Cancel"), cancel, "link")
        self._progress = framed(row(self._doing, self._bar, self._cancel, grow=self._doing, gap=10))
        self.setLayout(stack(self._said, self._progress, margin=8))
        self.hide()
        banner.installEventFilter(self)
        banner.window().installEventFilter(self)

    def tell(self, said: str, doing: str, can_cancel: bool) -> None:
        """Either text may be empty."""
        self._said.setText(said)
        self._said.setVisible(bool(said))
        self._doing.setText(doing)
        self._cancel.setVisible(can_cancel)
        self._progress.setVisible(bool(doing))
        # Without a button, it lets clicks through to what it covers.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not can_cancel)
        self.setVisible(bool(said or doing))
        self._place()

    def show_share(self, share: float) -> None:
        self._bar.setMaximum(_STEPS if share else 0)
        self._bar.setValue(round(_STEPS * share))

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide):
            self._place()
        return False

    def _place(self) -> None:
        if self.isHidden():
            return
        window = self.window()
        margin = px(_FROM_CORNER)
        width = min(self.sizeHint().width(), px(_WIDEST), window.width() - 2 * margin)
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        below = margin if self._banner.isHidden() else margin + self._banner.height()
        self.setGeometry(margin, window.height() - below - height, width, height)
        self.raise_()
