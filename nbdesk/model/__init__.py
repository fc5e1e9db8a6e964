"""Naive Bayes that shows its work.

>>> model = train(frame, "class")                        # doctest: +SKIP
>>> working = model.explain({"stalk": "fallen"})         # doctest: +SKIP
>>> working.chosen, working.numerators, working.posteriors  # doctest: +SKIP
"""

from nbdesk.model.decision import Status
from nbdesk.model.model import Model
from nbdesk.model.predictions import Predictions
from nbdesk.model.training.api import train
from nbdesk.model.working import Working
from nbdesk.notices import Notice, Refusal

__all__ = ["Model", "Notice", "Predictions", "Refusal", "Status", "Working", "train"]
