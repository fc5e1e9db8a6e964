"""Asks for an item's true class. Nothing joins the training rows on the model's word alone."""

from PySide6.QtWidgets import QLineEdit, QTreeWidgetItem, QWidget

from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import label
from nbdesk.gui.widgets.class_list import ClassList
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.language import _
from nbdesk.language.phrases import quoted
from nbdesk.notices import Refusal
from nbdesk.notices.editing import blank_value
from nbdesk.notices.training import no_class_column
from nbdesk.table import Item
from nbdesk.table.cells import name_key


def ask_class(
    parent: QWidget, session: Session, title: str, item: Item, about: str = "", typed: str = ""
) -> str | None:
    """The likeliest class is proposed. What is typed narrows the list, or names a new class."""
    session.training.finish()
    target = session.state.class_column
    if target is None or session.snapshot is None:
        session.announced.emit(no_class_column())
        return None
    line = QLineEdit(placeholderText=_("Find a class, or type a new one"))
    line.setAccessibleName(_("Class"))
    classes = ClassList(line)
    if session.model:
        classes.add_ranked(session.model.working_of(item))
    else:
        for name in session.snapshot.choices.get(target.id, []):
            classes.add(name)
    new = QTreeWidgetItem(classes)

    def propose() -> None:
        typed = line.text().strip()
        key = name_key(typed)
        same = [name for name in classes.matching() if name_key(name) == key]
        new.setText(0, _("New class: {name}").format(name=typed))
        new.setHidden(bool(same) or not typed)
        # Enter must not make "unripe" of "ripe".
        begun = [name for name in classes.matching() if has_word_starting(name, key)]
        meant = same or begun
        classes.setCurrentItem(classes.entries[meant[0]] if meant else new)

    def read() -> str:
        chosen = classes.currentItem()
        if chosen is None or chosen.isHidden():
            raise Refusal(blank_value())
        return line.text().strip() if chosen is new else chosen.text(0)

    line.textChanged.connect(propose)
    line.setText(typed)
    propose()
    question = _("What is this item's true {column}?").format(column=quoted(target.name))
    prompt = label(f"{about}\n{question}".strip(), wrap=True)
    dialog = FormDialog(parent, title, read, prompt, line, classes, grow=classes)
    classes.itemDoubleClicked.connect(dialog.accept)
    return dialog.answer()


def has_word_starting(name: str, key: str) -> bool:
    words = name.replace("_", " ").replace("-", " ").split()
    return any(name_key(" ".join(words[start:])).startswith(key) for start in range(len(words)))
