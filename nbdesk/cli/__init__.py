"""The same jobs without a window."""

import io
import json
import os
import sys
from collections.abc import Sequence

from nbdesk.cli.arguments import UsageError, parser
from nbdesk.cli.commands import COMMANDS
from nbdesk.cli.loading import FileRefusal
from nbdesk.cli.output import Output
from nbdesk.language.catalogue import set_language, system_language
from nbdesk.notices import Refusal
from nbdesk.notices.files import no_memory, output_failed

BAD_INPUT = 2


def run(arguments: Sequence[str]) -> int:
    set_language(system_language())
    _prepare_streams()
    try:
        options = parser().parse_args(arguments)
        _print(COMMANDS[options.command](options), options.json)
    except (UsageError, FileRefusal, Refusal) as refusal:
        return _refuse(str(refusal))
    except MemoryError:
        return _refuse(str(no_memory()))
    return 0


def _prepare_streams() -> None:
    # The Windows program without a console has no streams unless they are piped.
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        # A pipe would otherwise get the local code page, which may have no Chinese.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _print(output: Output, as_json: bool) -> None:
    try:
        if as_json:
            # PowerShell reads a pipe in the local code page, which only ASCII survives.
            print(json.dumps(output.json(), ensure_ascii=not sys.stdout.isatty(), allow_nan=False))
        else:
            sys.stdout.writelines(f"{line}\n" for line in output.lines())
        sys.stdout.flush()
    except OSError as error:
        # Python would try the stream once more on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A broken pipe only means that its reader, such as `head`, has seen enough.
        if not isinstance(error, BrokenPipeError):
            raise Refusal(output_failed(detail=error.strerror or str(error))) from None


def _refuse(cause: str) -> int:
    print("nbdesk:", *cause.splitlines(), file=sys.stderr)
    return BAD_INPUT
