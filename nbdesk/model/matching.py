"""Which of a sheet's columns stand for a model's inputs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from nbdesk.notices.notice import Notice, Refusal
from nbdesk.notices.verdicts import missing_columns, no_common_column
from nbdesk.table.attributes import Attributes
from nbdesk.table.table import Table


def namesake(name: str, ours: Attributes, rows: Table) -> str | None:
    """The sheet's column of that name, or nearly that name if it is not exactly another of ours."""
    theirs = rows.find(name)
    return None if theirs != name and theirs in ours else theirs


def match_by_name(inputs: Iterable[str], ours: Attributes, rows: Table) -> dict[str, str]:
    """For each input that the rows have too, what they call it."""
    return require_matches({name: namesake(name, ours, rows) for name in inputs}, rows)


def require_matches(headings: Mapping[str, str | None], rows: Table) -> dict[str, str]:
    """The inputs that have a heading. Rows that have none of them are refused."""
    matches = {name: heading for name, heading in headings.items() if heading}
    if not matches:
        raise Refusal(no_common_column(columns=list(headings), found=rows.names))
    return matches


def lacking(inputs: Iterable[str], matches: Mapping[str, str]) -> list[Notice]:
    """The notice for a sheet that has only some of the inputs."""
    missing = [name for name in inputs if name not in matches]
    return [missing_columns(columns=missing)] if missing else []


def aligned(rows: Table, matches: Mapping[str, str]) -> Table:
    """The matched columns of `rows`, under the model's names."""
    return Table(tuple(replace(rows[other], name=name) for name, other in matches.items()))
