"""Naive Bayes that shows its work.

>>> model = train(frame, "class")                        # doctest: +SKIP
>>> working = model.explain({"stalk": "fallen"})         # doctest: +SKIP
>>> working.chosen, working.numerators, working.posteriors  # doctest: +SKIP
"""

from nbdesk.model.model import Model
from nbdesk.model.scoring import Predictions
from nbdesk.model.training.api import train
from nbdesk.model.working import Status, Working
from nbdesk.notices import Notice, Refusal

__all__ = ["Model", "Notice", "Predictions", "Refusal", "Status", "Working", "train"]
