"""Training from Python, on a pandas DataFrame."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from nbdesk.model.evaluation.trial import tune_model
from nbdesk.model.guessing.start import starting_settings
from nbdesk.model.model import Model, fit
from nbdesk.model.statistics.method import WordRules
from nbdesk.model.training.options import Options, as_if_opened_with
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
    options = Options(
        class_column=None if class_column is None else str(class_column),
        kinds={str(name): str(kind) for name, kind in (kinds or {}).items()},
        smoothing=None if smoothing is None else str(smoothing),
        smooth_prior=smooth_prior,
        priors=None if priors is None else {value_text(name): str(share) for name, share in priors.items()},
        text_model=str(text_model),
        words=WordRules(tuple(phrases), tuple(stop_words), min_count),
    )
    settings = as_if_opened_with(table, starting_settings(table), options)
    return fit(table, tune_model(table, settings).settings if tune else settings)
