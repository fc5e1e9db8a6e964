"""Training from Python, on a pandas DataFrame."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from nbdesk.model.evaluation.trial import tune_model
from nbdesk.model.guessing.start import starting_settings, with_choices, with_starting_smoothing
from nbdesk.model.model import Model, fit
from nbdesk.model.settings import WordRules, parse_kind, parse_smoothing, parse_text_model
from nbdesk.table.frames import table_from_frame, value_text

if TYPE_CHECKING:
    import pandas as pd


def train(
    frame: "pd.DataFrame",
    class_column: str | None = None,
    *,
    kinds: Mapping[str, str] | None = None,
    smoothing: float | str | None = None,
    smooth_prior: bool = False,
    priors: Mapping[object, float | str] | None = None,
    text_model: str = "counts",
    phrases: Iterable[str] = (),
    stop_words: Iterable[str] = (),
    min_count: int = 1,
    tune: bool = False,
) -> Model:
    """Train a model. Whatever is not given is guessed as the window would guess it.

    Raises `Refusal`, a `ValueError`, for a table or an option that cannot be used.
    """
    table = table_from_frame(frame)
    chosen = {str(name): parse_kind(kind) for name, kind in (kinds or {}).items()}
    named = None if class_column is None else str(class_column)
    settings = with_choices(table, starting_settings(table), named, chosen)
    if smoothing is not None:
        settings = replace(settings, smoothing=parse_smoothing(str(smoothing)))
    elif chosen:
        settings = with_starting_smoothing(table, settings)
    typed = None if priors is None else {value_text(name): str(share) for name, share in priors.items()}
    settings = replace(
        settings, smooth_prior=smooth_prior, priors=typed, text_model=parse_text_model(text_model)
    )
    settings = replace(settings, words=WordRules(tuple(phrases), tuple(stop_words), min_count))
    return fit(table, tune_model(table, settings).settings if tune else settings)
