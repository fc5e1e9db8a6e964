"""A report as one self-contained web page, or as the simpler HTML that word processors take."""

from collections.abc import Sequence
from html import escape

from nbdesk.language.catalogue import language
from nbdesk.reports.charts.svg import as_svg
from nbdesk.reports.parts.blocks import (
    Block,
    Charts,
    EndOfFirstPage,
    Heading,
    Labelled,
    Math,
    Over,
    Paragraph,
    Piece,
    Pieces,
    Raised,
    Strong,
    title_of,
)

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { font: 16px/1.55 system-ui, "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; color: #1b2027;
       max-width: 52em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h1 { font-size: 1.6em; } h2 { font-size: 1.2em; margin-top: 1.6em; } h3 { font-size: 1em; }
h1, h2, h3 { break-after: avoid; } tr, .formula { break-inside: avoid; }
table { border-collapse: collapse; margin: .8em 0; }
th, td { border: 1px solid #c9ced6; padding: .3em .7em; text-align: left; } th { background: #f2f4f7; }
td { white-space: pre-line; } .formula { margin-left: 1.5em; }
.charts { display: flex; gap: 1em; break-inside: avoid; }
figure { flex: 0 1 440px; margin: .5em 0; min-width: 0; }
svg { max-width: 100%; height: auto; } figcaption { font-size: .85em; color: #5d6774; }
.labelled { display: inline-block; margin-right: 1em; }
.over { display: inline-flex; flex-direction: column; vertical-align: middle; text-align: center;
        line-height: 1.25; margin: .15em .1em; white-space: nowrap; }
.over > :first-child { border-bottom: 1px solid; padding: 0 .2em; }
.over > i { position: absolute; font-size: 0; }
"""


def as_html(blocks: Sequence[Block], for_word: bool = False) -> str:
    """Word has no stacked fractions without its own markup, so it gets raised and lowered digits."""
    head = f'<meta charset="utf-8"><title>{escape(title_of(blocks))}</title>'
    if not for_word:
        head += '<meta name="viewport" content="width=device-width">'
        head += f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><style>{_STYLE}</style>'
    body = "\n".join(_block(block, for_word) for block in blocks)
    code = language().replace("_", "-")
    return f'<!DOCTYPE html>\n<html lang="{code}"><head>{head}</head>\n<body>\n{body}\n</body></html>\n'


def _block(block: Block, for_word: bool) -> str:
    if isinstance(block, Heading):
        return f"<h{block.level}>{escape(block.text)}</h{block.level}>"
    if isinstance(block, Paragraph):
        opening = '<p class="formula">' if block.is_formula else "<p>"
        return f"{opening}{_pieces(block.pieces, for_word)}</p>"
    if isinstance(block, EndOfFirstPage):
        return '<div style="break-before: page"></div>'
    if isinstance(block, Charts):
        figures = (
            f"<figure>{as_svg(each)}<figcaption>{escape(each.reading)}</figcaption></figure>"
            for each in block.charts
        )
        return f'<div class="charts">{"".join(figures)}</div>'
    header = "".join(f"<th>{escape(text)}</th>" for text in block.header)
    rows = "".join(
        "\n<tr>" + "".join(f"<td>{_pieces(cell, for_word)}</td>" for cell in row) + "</tr>"
        for row in block.rows
    )
    ruled = ' border="1" cellspacing="0" cellpadding="4" style="border-collapse:collapse"' if for_word else ""
    return f"<table{ruled}><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"


def _pieces(pieces: Pieces, for_word: bool) -> str:
    return "".join(_piece(piece, for_word) for piece in pieces)


def _piece(piece: Piece, for_word: bool) -> str:
    match piece:
        case Over(top, bottom):
            if for_word:
                top, bottom = piece.bracketed()
                return f"<sup>{top}</sup>/<sub>{bottom}</sub>"
            # The invisible slash keeps 4/6 from being copied or read aloud as 46.
            return f'<span class="over"><span>{top}</span><i>/</i><span>{bottom}</span></span>'
        case Raised(base, exponent):
            return f"({_piece(base, for_word)})<sup>{exponent}</sup>"
        case Strong(text):
            return f"<b>{escape(text)}</b>"
        case Labelled(label, value):
            text = f"{escape(label)}: <b>{escape(value)}</b>"
            return f"{text}; " if for_word else f'<span class="labelled">{text}</span> '
        case Math(text):
            return escape(text)
    return escape(piece)
