"""Works any control or menu at random. It finds them by their types, so a new one needs no line here."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QWidget,
)

TEXTS = [
    *["", "?", "good", "bad", "A", "瓜熟", "sun", "owns", "mean", "<b>&", "=1+1", "免费领取 free prize"],
    *["0", "1", "2", "2.5", "0.3", "1/3", "30%", "-1", "85", "1e9", "5kg"],
]
_KEYS = [
    Qt.Key.Key_Down,
    Qt.Key.Key_Return,
    Qt.Key.Key_Delete,
    Qt.Key.Key_Escape,
    Qt.Key.Key_1,
    Qt.Key.Key_Tab,
]
_OUT_OF_BOUNDS = ("quit", "full_screen", "print")
"""These leave the window, or go to a printer."""


def can_trigger(action):
    is_in_bounds = not action.objectName().startswith(_OUT_OF_BOUNDS)
    return is_in_bounds and action.isEnabled() and action.isVisible() and not action.isSeparator()


def trigger(action, rng):
    """Gives the text of the entry that it came to."""
    if menu := action.menu():
        return choose_from(menu, rng)
    text = action.text()
    action.trigger()
    return text


def choose_from(menu, rng):
    menu.aboutToShow.emit()
    actions = list(filter(can_trigger, menu.actions()))
    return trigger(rng.choice(actions), rng) if actions else ""


def _press(button, rng):
    if menu := getattr(button, "menu", lambda: None)():
        choose_from(menu, rng)
    else:
        button.click()


def _pick(box, rng):
    if box.count():
        position = rng.randrange(box.count())
        box.setCurrentIndex(position)
        box.activated.emit(position)


def _type(line, rng):
    line.selectAll()
    line.insert(rng.choice(TEXTS))
    if rng.random() < 0.5:
        QTest.keyClick(line, Qt.Key.Key_Return)


def _write(box, rng):
    if not box.isReadOnly():
        box.setPlainText(" ".join(rng.choices(TEXTS, k=3)))


def _point_in(widget, rng):
    return QPoint(rng.randrange(max(widget.width(), 1)), rng.randrange(max(widget.height(), 1)))


def _click(widget, rng):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=_point_in(widget, rng))


def _turn_to(tabs, rng):
    if shown := [each for each in range(tabs.count()) if tabs.isTabVisible(each) and tabs.isTabEnabled(each)]:
        tabs.setCurrentIndex(rng.choice(shown))


def _work_in(view, rng):
    model = view.model()
    index = model.index(0, 0) if model else None
    if isinstance(view, QHeaderView) or not (index and index.isValid()) or rng.random() < 0.3:
        _click(view.viewport(), rng)
        return
    index = view.indexAt(_point_in(view.viewport(), rng))
    view.setFocus()
    view.setCurrentIndex(index)
    if index.flags() & Qt.ItemFlag.ItemIsEditable and rng.random() < 0.5:
        model.setData(index, rng.choice(TEXTS))
    else:
        QTest.keyClick(view, rng.choice(_KEYS))


_WAYS = {
    QAbstractButton: _press,
    QComboBox: _pick,
    QLineEdit: _type,
    QPlainTextEdit: _write,
    QAbstractSpinBox: lambda box, rng: box.stepBy(rng.randint(-3, 3)),
    QSlider: lambda slider, rng: slider.setValue(rng.randint(slider.minimum(), slider.maximum())),
    QTabBar: _turn_to,
    QAbstractItemView: _work_in,
}


def operate(holder, rng):
    """One of the controls that are in sight there. Gives its name."""
    controls = [
        each
        for each in holder.findChildren(QWidget)
        if isinstance(each, tuple(_WAYS)) and each.isVisible() and each.isEnabled()
    ]
    if not controls:
        return ""
    control = rng.choice(controls)
    name = f"{type(control).__name__} {control.accessibleName() or control.property('text')}"
    next(way for sort, way in _WAYS.items() if isinstance(control, sort))(control, rng)
    return name
