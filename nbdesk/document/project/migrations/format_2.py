"""From format 1, which knew columns and classes by name, and let tuning overwrite the user's settings."""

from decimal import Decimal
from itertools import count
from typing import Any


def to_format_2(old: dict[str, Any]) -> dict[str, Any]:
    ids = _Identities(old["columns"])
    return old | {
        "columns": [column | {"id": ids[column["name"]]} for column in old["columns"]],
        "settings": _settings(old["settings"], ids),
        "form": ids.item(old["form"]),
        "pinned": [ids[name] for name in old["pinned"]],
        "history": [_record(record, ids) for record in old["history"]],
        "source": old["source"] and _source(old["source"], ids),
    }


class _Identities:
    """Numbers the columns, and any name that is left over from a deleted one."""

    def __init__(self, columns: list[dict[str, Any]]) -> None:
        self.unused = count(1)
        self._ids = {column["name"]: next(self.unused) for column in columns}
        self._marks = {column["name"]: column["decimal_mark"] for column in columns}

    def __getitem__(self, name: str) -> int:
        if name not in self._ids:
            self._ids[name] = next(self.unused)
        return self._ids[name]

    def keyed(self, by_name: dict[str, Any]) -> dict[str, Any]:
        return {str(self[name]): value for name, value in by_name.items()}

    def item(self, texts: dict[str, str]) -> dict[str, Any]:
        cells = {
            name: {"text": text, "decimal_mark": self._marks.get(name, ".")} for name, text in texts.items()
        }
        return {"cells": self.keyed(cells), "unknown": []}


def _class_id(name: str) -> dict[str, Any]:
    return {"name": name, "renames": 0}


def _by_class(by_name: dict[str, Any]) -> list[list[Any]]:
    return [[_class_id(name), value] for name, value in by_name.items()]


def _settings(old: dict[str, Any], ids: _Identities) -> dict[str, Any]:
    new: dict[str, Any] = old | {"columns": ids.keyed(old["columns"]), "class_renames": []}
    for key in ("class_column", "prior_column"):
        if old[key] is not None:
            new[key] = ids[old[key]]
    if old["priors"] is not None:
        new["priors"] = _by_class(old["priors"])
    if threshold := old["threshold"]:
        new["threshold"] = {"class_id": _class_id(threshold["name"]), "least": threshold["least"]}
    if old["tuning"]:
        new["tuning"] = _tuning(old, ids)
        if new["tuning"]["overrides_smoothing"]:
            new["smoothing"] = old["tuning"]["plain_smoothing"]
        if new["tuning"]["overrides_text_model"]:
            new["text_model"] = old["tuning"]["plain_text_model"]
    return new


def _tuning(settings: dict[str, Any], ids: _Identities) -> dict[str, Any]:
    """Where the settings still hold what tuning wrote into them, the user's own are its `plain_` ones."""
    old: dict[str, Any] = settings["tuning"]
    own_smoothing = Decimal(old["plain_smoothing"])
    smoothing = own_smoothing or Decimal(1)
    text_model = "counts" if old["term_weights"] else old["plain_text_model"]
    return old | {
        **{key: ids.keyed(old[key]) for key in ("kinds", "cuts", "weights", "term_weights")},
        "joins": [[ids[name] for name in join] for join in old["joins"]],
        "adjustments": _by_class(old["adjustments"]),
        "smoothing": str(smoothing),
        "text_model": text_model,
        "overrides_smoothing": Decimal(settings["smoothing"]) == smoothing != own_smoothing,
        "overrides_text_model": settings["text_model"] == text_model != old["plain_text_model"],
        "settings_checksum": None,
        "cells_checksum": None,
    }


def _record(old: dict[str, Any], ids: _Identities) -> dict[str, Any]:
    return old | {
        "item": ids.item(old["inputs"]),
        "names": ids.keyed({name: name for name in old["inputs"]}),
        "chosen": None if old["chosen"] is None else _class_id(old["chosen"]),
    }


def _source(old: dict[str, Any], ids: _Identities) -> dict[str, Any]:
    own_names = {in_file: own for own, in_file in old["renamed"].items()}

    def identity(in_file: str) -> int:
        if in_file in own_names:
            return ids[own_names[in_file]]
        # Another column may have taken the name of one that was deleted.
        return next(ids.unused) if in_file in old["renamed"] else ids[in_file]

    columns = [column | {"id": identity(column["name"])} for column in old["columns"]]
    return old | {"columns": columns, "row_ids": None}
