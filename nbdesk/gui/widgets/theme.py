"""Colours, type and icons, in light and dark."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from nbdesk import RESOURCES
from nbdesk.language.catalogue import faces


@dataclass(frozen=True)
class Colours:
    window: str
    base: str
    raised: str
    line: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    selection: str
    warning: str
    warning_base: str
    error: str
    error_base: str
    classes: str


# The class colours start with Okabe and Ito's, which colour-blind eyes tell apart.
LIGHT = Colours(
    window="#eef0f3",
    base="#ffffff",
    raised="#f6f7f9",
    line="#e6e9ed",
    border="#c9ced6",
    text="#1b2027",
    muted="#5d6774",
    faint="#8b94a0",
    accent="#0b63b0",
    on_accent="#ffffff",
    selection="#d6e7f8",
    warning="#8a5a00",
    warning_base="#fdf4dc",
    error="#b3261e",
    error_base="#fce8e6",
    classes="#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #8c6bb1 #7f8c1a #7a5c45 #6b7785",
)
DARK = Colours(
    window="#15181c",
    base="#1f2329",
    raised="#272c33",
    line="#2f353d",
    border="#454d58",
    text="#e6e9ed",
    muted="#a0a9b5",
    faint="#737d8a",
    accent="#6cb4f2",
    on_accent="#0d1b29",
    selection="#27476a",
    warning="#f0c060",
    warning_base="#3a3220",
    error="#ff8a80",
    error_base="#422626",
    classes="#4aa3e0 #f0b030 #2fc09a #e094c0 #9bd7f7 #f07f3c #ac92d1 #b5c247 #b99779 #98a4b3",
)

_LEAST_POINT_SIZE = 9.5
_ICON_SIZES = (16, 24, 32, 48, 64)
_PROGRAM_ICON_SIZES = (*_ICON_SIZES, 128, 256)

_colours = LIGHT
_zoom = 1.0


def colours() -> Colours:
    return _colours


def class_colour(class_index: int, alpha: float = 1.0) -> QColor:
    """Past the tenth class the colours come round again, darker; a name always goes with them."""
    cycle = _colours.classes.split()
    turn, index = divmod(class_index, len(cycle))
    colour = QColor(cycle[index]).darker(100 + 35 * (turn % 3))
    colour.setAlphaF(alpha)
    return colour


def px(size: float) -> int:
    """A length that grows with the text zoom."""
    return round(size * _zoom)


@cache
def font(scale: float = 1.0, bold: bool = False) -> QFont:
    sized = QFont(QApplication.font())
    sized.setPointSizeF(sized.pointSizeF() * scale)
    sized.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return sized


@cache
def _system_font() -> QFont:
    system = QFont(QApplication.font())
    system.setPointSizeF(max(system.pointSizeF(), _LEAST_POINT_SIZE))
    system.setFamily(QFontInfo(system).family())
    return system


def apply(app: QApplication, scheme: str = "", zoom: float = 1.0) -> None:
    """`scheme` is "light", "dark", or empty to follow the system."""
    global _colours, _zoom
    is_dark = scheme == "dark" or (not scheme and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    _colours = DARK if is_dark else LIGHT
    _zoom = zoom
    palette = _palette(_colours)
    sized = QFont(_system_font())
    sized.setPointSizeF(sized.pointSizeF() * zoom)
    sized.setFamilies(faces([sized.family()]))
    app.setStyleSheet("")
    app.setStyle("Fusion")
    app.setFont(sized)
    font.cache_clear()
    app.setPalette(palette)


def _palette(scheme: Colours) -> QPalette:
    role = QPalette.ColorRole
    texts = role.Text, role.WindowText, role.ButtonText
    palette = QPalette(QColor(scheme.raised), QColor(scheme.window))
    for roles, colour in (
        ((role.Base,), scheme.base),
        ((role.AlternateBase, role.ToolTipBase), scheme.raised),
        ((*texts, role.HighlightedText, role.ToolTipText), scheme.text),
        ((role.PlaceholderText,), scheme.muted),
        ((role.Highlight,), scheme.selection),
        ((role.Link, role.Accent), scheme.accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.faint))
    return palette


def dress(app: QApplication) -> None:
    """Comes after a window is built: under a style sheet, each widget is restyled whenever it is moved."""
    style = Template((RESOURCES / "style.qss").read_text("utf-8"))
    app.setStyleSheet(style.substitute(asdict(_colours), icons=(RESOURCES / "icons").as_posix()))


def icon(name: str, colour: str | None = None) -> QIcon:
    return _drawn(name, colour or _colours.muted)


@cache
def _drawn(name: str, colour: str) -> QIcon:
    svg = (RESOURCES / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    drawn = QIcon()
    sizes = _PROGRAM_ICON_SIZES if name == "nbdesk" else _ICON_SIZES
    for size in sizes:
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(QByteArray(svg)).render(painter)
        drawn.addPixmap(pixmap)
    return drawn
