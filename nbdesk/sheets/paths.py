"""The functions of `nbdesk.paths`, for the modules that still import them from here."""

from nbdesk.paths import escaped, printable, unescaped, unused_path, unused_stem

__all__ = ["escaped", "printable", "unescaped", "unused_path", "unused_stem"]
