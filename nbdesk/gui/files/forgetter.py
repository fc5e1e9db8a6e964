"""After a save, offers to forget the deleted rows that the project's file still holds."""

from PySide6.QtCore import QObject

from nbdesk.document.edits.forgetting import deleted_but_kept
from nbdesk.gui.files.saver import Saver
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.notices.banner import Banner
from nbdesk.gui.widgets.notices.entry import Remedy
from nbdesk.language import _
from nbdesk.notices.files import deleted_still_held


class Forgetter(QObject):
    def __init__(self, session: Session, saver: Saver, banner: Banner) -> None:
        super().__init__(session)
        self._session = session
        self._saver = saver
        self._banner = banner
        self._offered = (0, 0)
        """Whoever has passed over the offer is asked again only after deleting more."""
        session.opened.connect(self._start_afresh)
        saver.saved.connect(self._offer)

    def _start_afresh(self) -> None:
        self._offered = (0, 0)
        self._banner.withdraw("deleted")

    def _offer(self) -> None:
        deleted = deleted_but_kept(self._session.state)
        rows, columns = deleted
        if not (rows or columns):
            self._start_afresh()
        elif deleted != self._offered:
            self._offered = deleted
            tip = _(
                "Save again without them. If the spreadsheet still has them, a reload brings them back. "
                "A cell that you have typed over keeps its first value in the project."
            )
            remedy = Remedy(_("Forget them"), self._forget, tip)
            self._banner.report("deleted", deleted_still_held(rows=rows, columns=columns), [remedy])

    def _forget(self) -> None:
        self._session.forget_deleted()
        self._saver.save()
