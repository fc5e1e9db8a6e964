"""The messages in the source. Run as a module, it brings the translations' list of them up to date."""

from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

import nbdesk

CHINESE = nbdesk.RESOURCES / "translations" / "zh_CN.po"


def messages():
    """Each message's singular, with its plural if it has one."""
    keywords = {"_": None, "N_": None, "ngettext": (1, 2)}
    found = extract_from_dir(Path(nbdesk.__file__).parent, keywords=keywords)
    pairs = ((text, "") if isinstance(text, str) else text for _file, _line, text, *_ in found)
    return {one: many for one, many in pairs if one}


if __name__ == "__main__":
    catalogue = polib.pofile(str(CHINESE), wrapwidth=0)
    wanted = messages()
    catalogue[:] = [entry for entry in catalogue if entry.msgid in wanted]
    known = {entry.msgid for entry in catalogue}
    catalogue.extend(
        polib.POEntry(msgid=one, msgid_plural=many, msgstr_plural={0: ""} if many else {})
        for one, many in wanted.items()
        if one not in known
    )
    catalogue.save()
    print(f"{len(catalogue.untranslated_entries())} messages are untranslated")
