"""An unexpected exception is logged and reported, and the program carries on."""

import datetime
import platform
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType

from nbdesk import __version__
from nbdesk.gui.files.preferences import home
from nbdesk.language import _

_MOST_LOG_BYTES = 1 << 20


def report_exceptions(tell: Callable[[str], object]) -> None:
    def report(_sort: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        path = home() / "nbdesk.log"
        heading = (
            f"{datetime.datetime.now():%Y-%m-%d %H:%M:%S} nbdesk {__version__} on {platform.platform()}\n"
        )
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            is_full = path.exists() and path.stat().st_size > _MOST_LOG_BYTES
            with path.open("w" if is_full else "a", encoding="utf-8", errors="replace") as log:
                log.writelines([heading, *traceback.format_exception(error), "\n"])
        tell(
            _(
                "Something went wrong inside nbdesk. Your table is still open, and you can save it. The "
                "details are in {file}."
            ).format(file=path)
        )

    sys.excepthook = report
