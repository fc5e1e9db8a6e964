"""Naive Bayes that shows its work.

>>> import pandas as pd
>>> days = pd.DataFrame({"sky": ["sun", "sun", "rain", "sun", "rain"], "walk": list("yyynn")})
>>> working = train(days, "walk").explain({"sky": "sun"})
>>> working.chosen, working.numerators
('y', {'y': Fraction(2, 5), 'n': Fraction(1, 5)})
"""

from nbdesk.model.decision import Status
from nbdesk.model.model import Model
from nbdesk.model.predictions import Predictions
from nbdesk.model.training.api import train
from nbdesk.model.working import Working
from nbdesk.notices import Notice, Refusal

__all__ = ["Model", "Notice", "Predictions", "Refusal", "Status", "Working", "train"]
