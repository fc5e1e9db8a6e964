"""Notices to the file's schema and back."""

from collections.abc import Iterable

from nbdesk.document.project import schema
from nbdesk.notices import Notice


def stored_notices(notices: Iterable[Notice]) -> list[schema.Notice]:
    return [schema.Notice(each.code, each.args) for each in notices]


def restored_notices(stored: Iterable[schema.Notice]) -> tuple[Notice, ...]:
    return tuple(Notice(each.code, each.args) for each in stored)
