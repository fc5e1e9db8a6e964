"""Where Wine differs from Windows."""

import ctypes
import sys

import pytest

IS_WINE = sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")

needs_usual_line_height = pytest.mark.xfail(IS_WINE, reason="Wine's stand-in typeface has taller lines")
