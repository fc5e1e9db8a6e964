"""Asks how the priors are to be had."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QRadioButton, QWidget

from nbdesk.gui.session.classes import FEW
from nbdesk.gui.widgets.basics import STRETCH, OneLine, framed, label, scrolled, search_box, stack
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.prior import normalised, parse_prior
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.training.options import Options
from nbdesk.table.cells import name_key

_IN_SIGHT = 8


def ask_priors(parent: QWidget, settings: Settings, classes: Labels) -> Options | None:
    counted = QRadioButton(_("Count them from the rows"))
    typed = QRadioButton(_("Type them"))
    form = QFormLayout()
    fields = {}
    form.setContentsMargins(px(22), 0, 0, 0)
    shares = settings.per_class(settings.priors or {}, classes.names)
    listed = list(zip(classes.names, classes.sizes.tolist(), shares, strict=True))
    if len(listed) > FEW:
        listed.sort(key=lambda each: -each[1])
    for name, size, share in listed:
        fields[name] = QLineEdit(share or f"{size}/{classes.trained}")
        fields[name].setAccessibleName(name)
        form.addRow(OneLine(name), fields[name])
    area = scrolled(framed(stack(form, STRETCH)))
    search = search_box(_("Find a class"))

    def narrow(text: str) -> None:
        for name, field in fields.items():
            form.setRowVisible(field, name_key(text) in name_key(name))

    search.textChanged.connect(narrow)
    area.setMinimumHeight(min(len(fields), _IN_SIGHT) * px(32))
    typed.toggled.connect(area.setEnabled)
    area.setEnabled(False)
    chosen = counted if settings.priors is None else typed
    chosen.setChecked(True)

    def read() -> Options:
        if counted.isChecked():
            return Options(drop_priors=True)
        priors = {name: field.text().strip() for name, field in fields.items()}
        normalised([parse_prior(name, text) for name, text in priors.items()])
        return Options(priors=priors)

    hint = _(
        "Type priors when the classes are not as common in your table as in real life: 0.7, 70 % or 7/10."
    )
    parts = counted, typed, search, area, label(hint, "muted", True)
    dialog = FormDialog(parent, _("Priors"), read, *parts, grow=area)
    search.setVisible(len(fields) > _IN_SIGHT)
    return dialog.answer()
