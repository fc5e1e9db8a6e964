"""From one column of labels, as books print them, to a name and a value for each row."""

import re

from nbdesk.model.typed import words
from nbdesk.model.typed.block import Block, adds_up_to_one, sums_down

_EVENT = re.compile(r"[Pp]\((.+)\|.*\)")
_NAME_AND_VALUE = re.compile(r"(.+?)(?<![<>!])[=＝](.+)")
_BRACKETED = re.compile(r"(.+?) ?[(（](.+)[)）]")
HAN = re.compile("[\u4e00-\u9fff]")


def are_one_set(labels: Block, figures: Block) -> bool:
    """Whether the rows are the values of one column, and not separate pieces of evidence."""
    sizes = [
        own for (name, _value), own in zip(labels, figures, strict=True) if words.is_prior_or_total(name)
    ]
    others = [
        own for (name, _value), own in zip(labels, figures, strict=True) if not words.is_prior_or_total(name)
    ]
    if len(others) < 2 or any(value for _name, value in labels):
        return False
    if adds_up_to_one(others):
        return True
    are_counts = all(cell.isdecimal() for own in others for cell in own)
    return are_counts and (not sizes or sums_down(others) in (sums_down([own]) for own in sizes))


def names_and_values(body: Block) -> Block:
    """A name and a value for each row. A label with no figures beside it names the rows below."""
    labels = []
    heading = ""
    for label, *cells in body:
        name, value = split_label(label)
        if words.is_prior(label) or (words.is_total(label) and not heading):
            labels.append([label, ""])
        elif value:
            labels.append([name, value])
        elif not any(cells):
            heading = name
            labels.append([name, ""])
        else:
            labels.append([heading, name] if heading else [name, ""])
    return labels


def split_label(label: str) -> tuple[str, str]:
    """The name and the value in "P(wind = weak | c)", "mean (height)" or "height variance"."""
    if found := _EVENT.fullmatch(label):
        label = found[1].strip()
    if found := _NAME_AND_VALUE.fullmatch(label):
        return found[1].strip(), found[2].strip()
    if found := _BRACKETED.fullmatch(label):
        if words.parameter_named(found[1]):
            return found[2], found[1]
        if words.parameter_named(found[2]):
            return found[1], found[2]
    cuts = (cut for cut in range(1, len(label)) if label[cut - 1] in " _" or HAN.match(label[cut]))
    if not words.parameter_named(label):
        for cut in cuts:
            if words.parameter_named(label[cut:]):
                return label[:cut].rstrip(" _的"), label[cut:]
    return label, ""


def without_repeats(labels: Block) -> Block:
    """The labels with each name only in the first of its rows, so that it is changed in one place."""
    lines = []
    above = ""
    for name, value in labels:
        lines.append(["" if name == above and value else name, value])
        above = name or above
    return lines
