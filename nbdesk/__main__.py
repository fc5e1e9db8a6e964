"""Starts the window or a command, importing only what that needs."""

import sys

from nbdesk import CHILD_FLAG

_COMMANDS = ("read", "classify", "evaluate", "export")


def main() -> int:
    arguments = sys.argv[1:]
    if arguments == [CHILD_FLAG]:
        from nbdesk.sheets.child import serve_parent

        serve_parent()
        return 0
    if len(arguments) > 1 or (arguments and (arguments[0] in _COMMANDS or arguments[0].startswith("-"))):
        from nbdesk.cli import run

        return run(arguments)
    from nbdesk.gui.app import start

    return start(arguments[0] if arguments else None)


if __name__ == "__main__":
    sys.exit(main())
