"""Saves a model as a classifier, which holds no training row, and loads one.

>>> import pandas as pd, pathlib, tempfile
>>> from nbdesk.model import train
>>> days = pd.DataFrame({"sky": ["sun", "sun", "rain", "sun", "rain"], "walk": list("yyynn")})
>>> with tempfile.TemporaryDirectory() as folder:
...     notices = save(train(days, "walk"), pathlib.Path(folder, "walks.nbdesk"), title="Walks")
...     model = load(pathlib.Path(folder, "walks.nbdesk"))
>>> model.explain({"sky": "sun"}).numerators
{'y': Fraction(2, 5), 'n': Fraction(1, 5)}
"""

import os
from pathlib import Path

from nbdesk.document.batch.checking import with_cautions
from nbdesk.document.cover import Cover
from nbdesk.document.project.file import SUFFIX, open_project
from nbdesk.document.project.saving import export_classifier
from nbdesk.model import Model, Notice, Refusal
from nbdesk.model.evaluation.cross_validation import cross_validate
from nbdesk.model.fitting.fit import fit
from nbdesk.model.handover.revealed import revealed_by
from nbdesk.notices.files import no_classifier, unknown_format
from nbdesk.reports.classifier import classifier_of, cover_for
from nbdesk.table.frames import type_refusal

__all__ = ["load", "save"]


def save(model: Model, path: str | os.PathLike[str], *, title: str = "", note: str = "") -> list[Notice]:
    """Write a `.nbdesk` file that opens as a form. The model is cross-validated first, for its verdict.

    Args:
        model: From `train` or `load`. A loaded one does not bring its title, note or verdict along.
        path: A classifier that is there already is replaced. A project is first copied aside.
        title: What its window is called. By default, the file's name.
        note: For whoever fills in the form.

    Returns:
        Notices: what the file reveals of the training rows, and where any project was copied to.

    Raises:
        Refusal: For an argument that cannot be used, or a file that cannot be written.
    """
    path = _path(path)
    if path.suffix.lower() != SUFFIX:
        raise Refusal(unknown_format(file=path.name, formats=[SUFFIX]))
    for argument, value, wanted in (("model", model, Model), ("title", title, str), ("note", note, str)):
        if not isinstance(value, wanted):
            raise type_refusal(argument, wanted.__name__, value)
    outcome = cross_validate(model) if model.rows else None
    set_aside = export_classifier(classifier_of(model, cover_for(path, Cover(title, note)), outcome), path)
    revealed = revealed_by(model).notices if model.rows else []
    return [*revealed, set_aside] if set_aside else revealed


def load(path: str | os.PathLike[str]) -> Model:
    """Read a classifier, or train on a project, to call `explain` and `classify`.

    Raises:
        Refusal: For a file that is missing, damaged, or from a newer version.
    """
    path = _path(path)
    if path.suffix.lower() != SUFFIX:
        raise Refusal(no_classifier(file=path.name))
    state = open_project(path).state
    return with_cautions(fit(state.table, state.settings), state)


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise type_refusal("path", "str", path)
    return Path(path)
