"""English or Chinese: gettext, and the numbers and lists that any sentence may need."""

from nbdesk.language.catalogue import N_, _, ngettext

__all__ = ["N_", "_", "ngettext"]
