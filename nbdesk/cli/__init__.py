"""The same jobs without a window."""

import io
import json
import os
import sys
from collections.abc import Sequence

from nbdesk.cli.arguments import UsageError, parser
from nbdesk.cli.commands import COMMANDS
from nbdesk.cli.loading import FileRefusal
from nbdesk.language.catalogue import set_language, system_language
from nbdesk.notices import Refusal

BAD_INPUT = 2


def run(arguments: Sequence[str]) -> int:
    set_language(system_language())
    # The Windows program without a console has no streams unless they are piped.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        # A pipe would otherwise get the local code page, which may have no Chinese.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        options = parser().parse_args(arguments)
        output = COMMANDS[options.command](options)
        if options.json:
            print(json.dumps(output.json(), ensure_ascii=False, allow_nan=False))
        else:
            sys.stdout.writelines(f"{line}\n" for line in output.lines())
        sys.stdout.flush()
    except UsageError as error:
        return _refuse(str(error))
    except FileRefusal as refusal:
        return _refuse(f"{refusal.path}: {refusal.notice}")
    except Refusal as refusal:
        return _refuse(str(refusal))
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would try the pipe once more on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _refuse(cause: str) -> int:
    print("nbdesk:", *cause.splitlines(), file=sys.stderr)
    return BAD_INPUT
