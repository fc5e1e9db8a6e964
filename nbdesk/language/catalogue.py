"""The language of the interface."""

import gettext
import io
import locale
import os

from nbdesk import RESOURCES

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}

_language = "en"
_catalogue = gettext.NullTranslations()


def language() -> str:
    return _language


def faces(latin: list[str]) -> list[str]:
    """Typefaces in order. Without a named Chinese one, Han characters may take their Japanese forms."""
    chinese = ["Microsoft YaHei UI", "Noto Sans CJK SC", "PingFang SC"]
    return latin + chinese if _language == "en" else chinese + latin


def language_for(name: str) -> str:
    """Our language for a locale name such as zh-Hans-CN, zh_CN.UTF-8 or Chinese (Simplified)_China."""
    return "zh_CN" if name.lower().startswith(("zh", "chinese")) else "en"


def system_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return language_for(next(filter(None, names), None) or locale.getlocale()[0] or "")


def set_language(code: str) -> None:
    global _language, _catalogue
    _language = code
    _catalogue = gettext.NullTranslations()
    if code != "en":
        import polib

        # Compiled on the spot, in milliseconds, so that there is no binary to fall out of date.
        compiled = polib.pofile(str(RESOURCES / "translations" / f"{code}.po")).to_binary()
        _catalogue = gettext.GNUTranslations(io.BytesIO(compiled))


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message
