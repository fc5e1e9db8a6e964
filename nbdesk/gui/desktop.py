"""What differs between desktops, and must be settled before Qt starts."""

import sys
from collections.abc import Mapping


def qt_variables(environment: Mapping[str, str]) -> dict[str, str]:
    """The variables to set, on a Linux desktop whose own ask for a plugin that nbdesk does not have."""
    variables = {}
    platforms = environment.get("QT_QPA_PLATFORM", "")
    if platforms.startswith("wayland") and "xcb" not in platforms:
        variables["QT_QPA_PLATFORM"] = f"{platforms};xcb"
    # Qt has no plugin for fcitx5, which however also speaks the protocol of ibus.
    input_method = environment.get("QT_IM_MODULE") or environment.get("XMODIFIERS", "")
    if "fcitx" in input_method or (input_method == "xim" and "fcitx" in environment.get("XMODIFIERS", "")):
        variables |= {"QT_IM_MODULE": "ibus", "QT_IM_MODULES": "ibus", "IBUS_USE_PORTAL": "1"}
    return variables


def switch_interval() -> float:
    """Seconds that painting waits for a busy job, at each of its hundreds of calls into Python.

    Windows waits in whole milliseconds, and a thread that is told to wait for none spins instead.
    """
    return 0.001 if sys.platform == "win32" else 0.00002
