"""Asks for the phrases to keep whole, the stop words and the minimum count."""

from dataclasses import replace

from PySide6.QtWidgets import QPlainTextEdit, QSpinBox, QWidget

from nbdesk.gui.widgets.basics import STRETCH, label, row, stack
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.statistics.method import WordRules
from nbdesk.model.training.parsing import parse_entries


def ask_word_rules(parent: QWidget, rules: WordRules) -> WordRules | None:
    def listing(name: str, hint: str, entries: tuple[str, ...]) -> QPlainTextEdit:
        editor = QPlainTextEdit("\n".join(entries), tabChangesFocus=True, placeholderText=hint)
        editor.setAccessibleName(name)
        editor.setMinimumWidth(px(230))
        return editor

    phrases = listing(_("Phrases to keep whole"), _("One per line, such as New York"), rules.phrases)
    stops = listing(_("Stop words"), _("One per line. These words are left out."), rules.stop_words)
    least = QSpinBox(minimum=1, maximum=1_000_000, value=rules.least_count)
    least.setAccessibleName(_("Minimum count"))
    lists = row(*(stack(label(editor.accessibleName()), editor) for editor in (phrases, stops)), gap=12)
    minimum = row(label(_("Minimum count")), least, label(_("Rarer words are left out."), "muted"), STRETCH)

    def read() -> WordRules:
        return replace(
            rules,
            phrases=parse_entries(phrases.toPlainText()),
            stop_words=parse_entries(stops.toPlainText()),
            least_count=least.value(),
        )

    return FormDialog(parent, _("Word rules"), read, lists, minimum, grow=lists).answer()
