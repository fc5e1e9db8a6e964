"""What `--book` found, as text and as JSON."""

from typing import Any

from nbdesk.model.book.search import Finding
from nbdesk.model.settings import Settings
from nbdesk.wording.book import account_text, caution_text


def book_lines(finding: Finding | None) -> list[str]:
    if finding is None:
        return []
    return ["", *map(account_text, finding.found), *filter(None, [caution_text(finding)])]


def book_json(finding: Finding | None) -> dict[str, Any]:
    if finding is None:
        return {}
    found = [{"options": _options(each.settings), "text": account_text(each)} for each in finding.found]
    return {"book": {"found": found, "caution": caution_text(finding) or None}}


def _options(settings: Settings) -> list[str]:
    """The command-line options that choose the convention of these settings."""
    options = ["--m-estimate" if settings.is_m_estimate else "--smoothing", f"{settings.smoothing:f}"]
    if settings.smooth_prior:
        options.append("--smooth-prior")
    if settings.has_variances:
        options += ["--variance", settings.divisor.value]
    if settings.has_text:
        options += ["--text-model", settings.text_model.value]
    if settings.has_text and settings.words.is_pre_cut:
        options.append("--pre-cut")
    return options
