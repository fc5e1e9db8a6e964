"""Asks how the priors are to be had."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QRadioButton, QWidget

from nbdesk.gui.widgets.basics import OneLine, check_box, framed, label, scrolled
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.prior import normalised, parse_prior
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.training.options import Options


def ask_priors(parent: QWidget, settings: Settings, classes: Labels) -> Options | None:
    counted = QRadioButton(_("Count them from the rows"))
    typed = QRadioButton(_("Type them"))
    smooth = check_box(_("Smooth the prior too"), settings.smooth_prior)
    smooth.setStyleSheet(f"margin-left: {px(22)}px")
    form = QFormLayout()
    fields = {}
    form.setContentsMargins(px(22), 0, 0, 0)
    shares = settings.per_class(settings.priors or {}, classes.names)
    for name, size, share in zip(classes.names, classes.sizes.tolist(), shares, strict=True):
        fields[name] = QLineEdit(share or f"{size}/{classes.trained}")
        fields[name].setAccessibleName(name)
        form.addRow(OneLine(name), fields[name])
    area = scrolled(framed(form))
    area.setMinimumHeight(min(len(fields), 8) * px(32))
    typed.toggled.connect(area.setEnabled)
    typed.toggled.connect(smooth.setDisabled)
    area.setEnabled(False)
    (counted if settings.priors is None else typed).setChecked(True)

    def read() -> Options:
        if counted.isChecked():
            return Options(drop_priors=True, smooth_prior=smooth.isChecked())
        priors = {name: field.text().strip() for name, field in fields.items()}
        normalised([parse_prior(name, text) for name, text in priors.items()])
        return Options(priors=priors)

    hint = _(
        "Type priors when the classes are not as common in your table as in real life: 0.7, 70 % or 7/10."
    )
    return FormDialog(
        parent, _("Priors"), read, counted, smooth, typed, area, label(hint, "muted", True), grow=area
    ).answer()
