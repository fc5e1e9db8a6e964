"""The classes in the order in which to list them, and those of them that the tables show."""

from nbdesk.gui.session.session import Session
from nbdesk.model.evaluation.metrics import TOO_FEW
from nbdesk.model.evaluation.warnings import small_classes
from nbdesk.model.model import Model
from nbdesk.model.working import Working
from nbdesk.notices import Notice

FEW = 4
"""Up to so many classes are all shown, in the model's order."""
LEADERS = 3
"""Of more classes, the tables show so many of the likeliest."""


def odd_classes(model: Model) -> list[Notice]:
    """A few tiny classes among large ones are often misspellings."""
    if not model.rows or model.row_count < TOO_FEW:
        return []
    most = min(FEW, len(model.classes) / 2)
    return [each for each in small_classes(model) if len(each.args["classes"]) <= most]


def standing(session: Session) -> Working | None:
    """What the classes are ranked by: the verdict or, until there is one, the priors."""
    priors = session.snapshot.priors if session.snapshot else None
    working = session.verdict
    # For a moment after an edit, the working is still that of the model before.
    is_current = bool(working and priors and working.classes == priors.classes)
    return working if is_current else priors


def leading_classes(working: Working) -> list[int]:
    if len(working.classes) <= FEW:
        return list(range(len(working.classes)))
    return [working.classes.index(name) for name in working.ranked()[:LEADERS]]


def picked_classes(session: Session) -> list[int]:
    """Likeliest first. Empty if the user has picked none, or has no need to."""
    working = standing(session)
    if not (working and session.model and session.picked_classes and len(working.classes) > FEW):
        return []
    picked = {session.model.settings.find_class(each, working.classes) for each in session.picked_classes}
    index_of = {working.classes[each]: each for each in picked if each is not None}
    return [index_of[name] for name in working.ranked() if name in index_of]


def shown_classes(session: Session) -> list[tuple[int, str]]:
    """The index and name of each class that has a column in the tables."""
    model = session.model
    working = standing(session)
    if not (model and working):
        return []
    indices = picked_classes(session) or leading_classes(working)
    if model.is_scorecard and model.for_class:
        indices.reverse()
    return [(class_index, model.classes[class_index]) for class_index in indices]


def classes_of_working(session: Session) -> list[tuple[int, str]]:
    """Those that are shown, and the winner even if it is not among them."""
    shown = shown_classes(session)
    working = standing(session)
    if not (working and working is session.verdict and working.chosen_class):
        return shown
    winner = working.classes.index(working.chosen_class), working.chosen_class
    return shown if winner in shown else [winner, *shown]
