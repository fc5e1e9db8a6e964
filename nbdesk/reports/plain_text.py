"""A report as plain text, for wherever HTML cannot be pasted."""

from collections.abc import Sequence

from nbdesk.reports.parts.blocks import (
    Block,
    Charts,
    Grid,
    Heading,
    Labelled,
    Over,
    Paragraph,
    Piece,
    Pieces,
    Raised,
)
from nbdesk.sheets.clipboard import as_clipboard_text


def as_plain_text(blocks: Sequence[Block]) -> str:
    rows: list[Sequence[str]] = []
    for block in blocks:
        if isinstance(block, Grid):
            rows += [block.header, *(list(map(_pieces, row)) for row in block.rows)]
        elif isinstance(block, Heading):
            rows += [[], [block.text]]
        elif isinstance(block, Paragraph):
            rows.append([_pieces(block.pieces)])
        elif isinstance(block, Charts):
            rows += [[chart.title, chart.reading] for chart in block.charts]
    return as_clipboard_text(rows[1:])


def _pieces(pieces: Pieces) -> str:
    return "".join(map(_piece, pieces))


def _piece(piece: Piece) -> str:
    if isinstance(piece, Over):
        return "/".join(piece.bracketed())
    if isinstance(piece, Raised):
        return f"({_piece(piece.base)})^{piece.exponent}"
    if isinstance(piece, Labelled):
        return f"{piece.label}: {piece.value}; "
    return piece if isinstance(piece, str) else piece.text
