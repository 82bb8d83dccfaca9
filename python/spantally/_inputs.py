"""Turns arguments into what the scorer takes."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Mapping
from typing import Union

from ._packed_tags import PackedTags, packed_tags

Input = Union[str, "os.PathLike[str]", Iterable[object], Mapping[str, object]]
"""The path of a file, a folder or a zip; or the tags, spans, clusters or record of each sentence or document."""

_FILE_OPTIONS = ("noisy", "train", "labels", "groups", "min_score")


class Parts(dict[str, Input]):
    """Several parts by their names, such as `Parts(en=english_tags, de=german_tags)`."""


class Seeds(list[Input]):
    """The runs of one system, for `compare`."""


def _without_gaps(row: Mapping[str, object]) -> dict[str, object]:
    """A data frame has NaN in an empty cell."""
    return {key: cell for key, cell in row.items() if not (isinstance(cell, float) and math.isnan(cell))}


def _with_names(value: object, feature: object) -> object:
    """A Hugging Face row with the names that its `ClassLabel` features give to numbers."""
    if isinstance(value, dict) and isinstance(fields := getattr(feature, "feature", feature), Mapping):
        return {key: _with_names(cell, fields.get(key)) for key, cell in value.items()}
    if isinstance(value, list):
        inner = feature[0] if isinstance(feature, list) else getattr(feature, "feature", feature)
        return [_with_names(item, inner) for item in value]
    names = getattr(feature, "names", None)
    return names[value] if names and isinstance(value, int) and 0 <= value < len(names) else value


def _whole_path(path: str | os.PathLike[str]) -> str:
    """The scorer's folder stays the one that it started in."""
    return os.path.abspath(os.path.expanduser(path))


def given(value: Input) -> dict[str, object] | PackedTags:
    if isinstance(value, Seeds):
        raise TypeError("Only compare takes Seeds, as one of its two systems. Score each run on its own.")
    if isinstance(value, Parts):
        return {"parts": {part: given(each) for part, each in value.items()}}
    if isinstance(value, (str, os.PathLike)):
        return {"path": _whole_path(value)}
    if isinstance(value, Mapping):
        return {"values": value}
    if hasattr(value, "to_dicts"):  # Polars
        return {"values": [_without_gaps(row) for row in value.to_dicts()]}
    if hasattr(value, "features") and hasattr(value, "to_list"):  # a Hugging Face Dataset
        return {"values": [_with_names(row, value.features) for row in value.to_list()]}
    if hasattr(value, "columns") and hasattr(value, "to_dict"):
        return {"values": [_without_gaps(row) for row in value.to_dict("records")]}
    items = list(value)
    if items and isinstance(items[0], (str, os.PathLike)):
        raise TypeError(
            'Give one path, or a list for each sentence: [["B-PER", "O"]], not ["B-PER", "O"]. '
            "Several parts go in Parts, and a system's runs in Seeds."
        )
    return packed_tags(items) or {"values": items}


def settings(options: Mapping[str, object]) -> dict[str, object]:
    """Options in camelCase, and apart from them the values that stand in for a file."""
    named: dict[str, object] = {}
    held: dict[str, object] = {}
    for name, value in options.items():
        first, *rest = name.split("_")
        camel_case = first + "".join(word.capitalize() for word in rest)
        if value is None:
            continue
        if name in _FILE_OPTIONS and isinstance(value, (str, os.PathLike)):
            named[camel_case] = _whole_path(value)
        elif name == "train" and isinstance(value, Iterable):
            held[name] = given(value)
        elif name == "noisy" and isinstance(value, Iterable):
            held[name] = list(value)
        elif name == "min_score" and isinstance(value, Mapping):
            held[camel_case] = dict(value)
        elif name == "labels" and isinstance(value, Mapping):
            named[name] = tag_list(value)
        else:
            named[camel_case] = value
    return {"options": named, "held": held}


def tag_list(labels: Iterable[str] | Mapping[int, str]) -> list[str]:
    """The tags in the order of their ids, from a list or a model's `id2label`."""
    if not isinstance(labels, Mapping):
        return list(labels)
    # A model's config.json has the ids as text.
    by_id = {str(number): tag for number, tag in labels.items()}
    ids = [str(number) for number in range(len(by_id))]
    if set(ids) != set(by_id):
        raise ValueError("labels must map each id from 0 up to its tag, as a model's id2label does.")
    return [by_id[number] for number in ids]
