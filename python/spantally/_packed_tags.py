"""Lists of tags as one line of text, which cli/bridge/packed-tags.ts reads."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

# The two separators, and what JSON would escape.
_SPECIAL = b'~ "\\' + bytes(range(32))


@dataclass
class PackedTags:
    line: bytes


def packed_tags(sentences: Sequence[object]) -> PackedTags | None:
    """None for any values but lists of plain tags."""
    if not sentences or not set(map(type, sentences)) <= {list, tuple}:
        return None
    lists = cast("Sequence[Sequence[str]]", sentences)
    try:
        line = "~".join(["", *map(" ".join, lists)]).encode()
    except (TypeError, UnicodeEncodeError):
        return None
    # One separator stands before each tag. An empty sentence or a special sign in a tag makes them more.
    special = len(line) - len(line.translate(None, _SPECIAL))
    return PackedTags(line) if special == sum(map(len, lists)) else None
