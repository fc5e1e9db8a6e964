"""A working in words and figures, the same in the window, on the command line and in reports."""

from fractions import Fraction

from nbdesk.model.settings import Kind, Settings, TextModel
from nbdesk.model.working import Line, Status, Subject, Working
from nbdesk.wording.language import N_, _, ngettext
from nbdesk.wording.numbers import factor_text, from_log, joined, percent, powered, quoted

KINDS = {
    Kind.CATEGORY: N_("category"),
    Kind.NUMBER: N_("number"),
    Kind.RANGES: N_("ranges"),
    Kind.TEXT: N_("text"),
    Kind.IGNORE: N_("ignore"),
}

KIND_HINTS = {
    Kind.CATEGORY: N_("count each value"),
    Kind.NUMBER: N_("a normal curve per class"),
    Kind.RANGES: N_("count intervals"),
    Kind.TEXT: N_("count each word"),
    Kind.IGNORE: N_("leave out of the model"),
}

TEXT_MODELS = {
    TextModel.PRESENT: N_("Words present"),
    TextModel.COUNTS: N_("Word counts"),
    TextModel.BERNOULLI: N_("Bernoulli"),
}

TEXT_MODEL_HINTS = {
    TextModel.PRESENT: N_(
        "The share of a class's texts that have the word. Easiest by hand, but often less accurate."
    ),
    TextModel.COUNTS: N_(
        "The word's share of all the words in a class, once for each occurrence. Usually the most accurate."
    ),
    TextModel.BERNOULLI: N_(
        "The share of a class's texts that have the word; a word that is absent counts too, as 1 − p."
    ),
}


def value_label(value: str | None) -> str:
    return _("(blank)") if value is None else value


def line_parts(line: Line) -> tuple[str, str]:
    """The column of a line, and what the item has there."""
    if line.column is None:
        return _("prior"), ""
    if line.subject is Subject.ABSENT_WORDS:
        count = int(line.value or 0)
        return line.column, ngettext("{count} absent word", "{count} absent words", count).format(
            count=f"{count:,}"
        )
    return line.column, quoted(line.value) if line.subject is Subject.WORD else f"= {value_label(line.value)}"


def line_label(line: Line) -> str:
    return " ".join(line_parts(line)).strip()


def line_text(line: Line, place: int) -> str:
    return powered(factor_text(line.factors[place]), line.power)


def short_amount(exact: Fraction | None, log: float, digits: int = 4) -> str:
    return from_log(log, digits) if exact is None else str(exact)


def amount(exact: Fraction | None, log: float) -> str:
    """A fraction beside its decimal, or the decimal alone."""
    if exact is None or exact.denominator == 1:
        return short_amount(exact, log)
    decimal = from_log(log)
    return f"{exact} {'=' if '×' not in decimal and Fraction(decimal) == exact else '≈'} {decimal}"


def numerator_text(working: Working, name: str) -> str:
    return amount(working.numerators[name], working.log_numerators[name])


def posterior_text(working: Working, name: str) -> str:
    return "–" if working.posteriors is None else percent(working.posteriors[name], working.is_certain(name))


def product_text(working: Working, name: str) -> str:
    """6/10 × 4/6 × 4/6 × 2/6 = 4/45"""
    place = working.classes.index(name)
    exact = working.numerators[name]
    factors = " × ".join(line_text(line, place) for line in working.lines)
    return f"{factors} {'≈' if exact is None else '='} {short_amount(exact, working.log_numerators[name])}"


def verdict_text(working: Working) -> str:
    if working.status is Status.ALL_ZERO:
        return _("No class is possible")
    return working.chosen or _("Tie: {classes}").format(classes=joined(working.leaders, 3))


def comparison(working: Working) -> str:
    """4/45 > 1/160: the two largest numerators, with the digits that it takes to tell them apart."""
    names = working.ranked()[:2]
    is_level = working.status is not Status.CHOSEN
    for digits in range(4, 16):
        first, second = (
            short_amount(working.numerators[n], working.log_numerators[n], digits) for n in names
        )
        if is_level or first != second:
            break
    return f"{first} {'=' if is_level else '>'} {second}"


def reason_text(working: Working) -> str:
    return _("because {comparison}").format(comparison=comparison(working))


def method_text(settings: Settings) -> str:
    """The smoothing and other choices in force."""
    if not settings.smoothing:
        parts = [_("No smoothing")]
    else:
        name = _("Laplace smoothing, α = {alpha}") if settings.smoothing == 1 else _("Smoothing, α = {alpha}")
        parts = [name.format(alpha=f"{settings.smoothing:f}")]
        parts += [_("prior smoothed too")] if settings.smooth_prior and settings.priors is None else []
    parts += [_(TEXT_MODELS[settings.text_model])] if settings.has_text else []
    parts += [_("typed priors")] if settings.priors is not None else []
    return " · ".join(parts)
