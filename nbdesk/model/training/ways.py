"""The ways to smooth that textbooks have names for."""

from dataclasses import replace
from decimal import Decimal
from enum import Enum, auto

from nbdesk.model.settings import Settings


class Way(Enum):
    NONE = auto()
    LAPLACE = auto()
    LAPLACE_WITH_PRIOR = auto()
    M_ESTIMATE = auto()


def way_of(settings: Settings) -> Way:
    smoothing = settings.exact_smoothing
    if not smoothing:
        return Way.NONE
    if smoothing.is_m_estimate:
        return Way.M_ESTIMATE
    return Way.LAPLACE_WITH_PRIOR if settings.smooth_prior else Way.LAPLACE


def with_way(settings: Settings, way: Way, amount: Decimal = Decimal(1)) -> Settings:
    """The settings with that way of smoothing. `amount` is α or m."""
    smoothed = settings.with_smoothing(Decimal(0) if way is Way.NONE else amount, way is Way.M_ESTIMATE)
    return replace(smoothed, smooth_prior=way is Way.LAPLACE_WITH_PRIOR)
