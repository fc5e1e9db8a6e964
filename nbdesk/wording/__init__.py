"""Notices and numbers as people read them."""

from nbdesk.wording.language import N_, _, ngettext

__all__ = ["N_", "_", "ngettext"]
