"""The messages in the source. Run as a module, it brings the translations' list of them up to date."""

import ast
from pathlib import Path

import polib

import nbdesk

CHINESE = nbdesk.RESOURCES / "translations" / "zh_CN.po"


def messages():
    """Each message's singular, with its plural if it has one. Those inside f-strings are found too."""
    found = {}
    for path in sorted(Path(nbdesk.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(one)]):
                    found.setdefault(one, "")
                case ast.Call(ast.Name("ngettext"), [ast.Constant(one), ast.Constant(many), _count]):
                    found[one] = many
    return found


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
