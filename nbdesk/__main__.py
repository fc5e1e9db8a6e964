"""Starts the window or a command, importing only what that needs."""

import gc
import os
import sys

from nbdesk import CHILD_FLAG

_COMMANDS = ("read", "classify", "evaluate", "export")


def _is_command(arguments: list[str]) -> bool:
    """Files alone are for the window, as when they are dropped on its icon. A mistyped command is not."""
    if any(argument.startswith("-") for argument in arguments):
        return True
    if len(arguments) > 1 and not os.path.exists(arguments[0]):  # noqa: PTH110 (`Path.exists` can raise)
        return True
    return bool(arguments) and arguments[0] in _COMMANDS


def main() -> int:
    arguments = sys.argv[1:]
    if arguments == [CHILD_FLAG]:
        # The child is soon gone, and would search its millions of cells for garbage again and again.
        gc.disable()
        from nbdesk.sheets.child import serve_parent

        serve_parent()
        return 0
    if _is_command(arguments):
        # Importing makes no garbage, and looking for some would be a quarter of its time.
        gc.disable()
        from nbdesk.cli import run

        gc.freeze()
        gc.enable()
        return run(arguments)
    from nbdesk.gui.app import start

    return start(arguments)


if __name__ == "__main__":
    sys.exit(main())
