"""Starting nbdesk again as another process, and capping a process's memory."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

# From Windows' winnt.h.
_EXTENDED_LIMIT_INFORMATION = 9
_LIMIT_PROCESS_MEMORY = 0x100
_DIE_ON_UNHANDLED_EXCEPTION = 0x400


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("most_processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("priorities", ctypes.c_uint32 * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_memory_and_peaks", ctypes.c_size_t * 3),
    )


def start_nbdesk(
    arguments: Sequence[str], stdin: int, stdout: int = subprocess.DEVNULL, variables: Mapping[str, str] = {}
) -> subprocess.Popen[bytes]:
    command = [sys.executable]
    environment = {**os.environ, **variables}
    if not getattr(sys, "frozen", False):
        command += ["-P", "-m", "nbdesk"]
        homes = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, homes))
    return subprocess.Popen(
        [*command, *arguments],
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        env=environment,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def limit_memory(size: int) -> bool:
    """Makes this process fail at once if it asks for more, instead of swapping. False if it cannot."""
    is_limited = False
    if sys.platform == "linux":
        import resource

        current, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        if current == resource.RLIM_INFINITY or size < current:
            resource.setrlimit(resource.RLIMIT_DATA, (size, ceiling))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        is_limited = True
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        # The second flag spares the user Windows' crash report when the limit ends the process.
        limits = _JobLimits(flags=_LIMIT_PROCESS_MEMORY | _DIE_ON_UNHANDLED_EXCEPTION, process_memory=size)
        is_limited = bool(
            kernel.SetInformationJobObject(
                job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            and kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
        )
    return is_limited
