"""Checks the gold: what runs agree on against it, its corrected files, and the agreement between annotators."""

from __future__ import annotations

import base64
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Union, cast

from ._child import SCORER
from ._errors import SpantallyWarning
from ._inputs import Input, Seeds, given, settings
from ._reports import Agreement, Audit, Json, warn_of

Named = Union[Mapping[str, Union[Input, Seeds]], Iterable[Input]]
"""Several runs or annotators by their names, or in a list."""


def _named(inputs: Named) -> list[tuple[str, Input]]:
    """In a list, a path names itself, and anything else has its number."""
    if isinstance(inputs, (str, os.PathLike)):
        raise TypeError("Give a list of paths, or a dict from each name to a path or to values.")
    if isinstance(inputs, Mapping):
        return list(inputs.items())
    return [(str(each if isinstance(each, (str, os.PathLike)) else at), each) for at, each in enumerate(inputs, 1)]


def audit(gold: Input, runs: Named = (), *, min_votes: int = 1, limit: int | None = 1000, **options: object) -> Audit:
    """Lists what the runs agree on against the gold, the most votes first. The runs in one `Seeds` vote once.

    `limit` is the most rows of each list, or `None` for all. Raises `InputError` if a file has errors.
    """
    ballots: list[dict[str, object]] = []
    for name, run in _named(runs):
        seeds = {f"{name}/{at}": seed for at, seed in enumerate(run, 1)} if isinstance(run, Seeds) else {name: run}
        ballots += [{"name": own, "voter": name, "given": given(seed)} for own, seed in seeds.items()]
    reply = SCORER.call("audit", gold=given(gold), runs=ballots, minVotes=min_votes, limit=limit, **settings(options))
    found = Audit(cast("dict[str, Json]", reply))
    warn_of(found["problems"])
    return found


def correct(
    gold: Input, accepted: Iterable[object], output: str | os.PathLike[str], **options: object
) -> dict[str, Json]:
    """Writes the gold with the accepted suspects of an audit corrected, to a new file or, for several parts, folder.

    Gives the ids that were `applied`, those that were `skipped` with their reasons, and the `files` that it wrote.
    """
    path = Path(output).expanduser()
    if path.exists():
        raise FileExistsError(f"{path} is there already. Give a new name.")
    reply = SCORER.call("correct", gold=given(gold), accepted=list(accepted), **settings(options))
    result = cast("dict[str, list[dict[str, str]]]", reply)
    for file in result["files"]:
        target = path / file["name"] if len(result["files"]) > 1 else path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(base64.b64decode(file.pop("bytes")))
        file["path"] = str(target)
    if skipped := result["skipped"]:
        message = f"Skipped {len(skipped)} of the accepted suspects, such as {skipped[0]['id']}: {skipped[0]['reason']}"
        warnings.warn(message, SpantallyWarning, stacklevel=2)
    return cast("dict[str, Json]", result)


def agree(annotators: Named, *, limit: int | None = 1000, **options: object) -> Agreement:
    """Measures how far two annotators or more agree, and lists where they do not. Raises `InputError` on errors."""
    named = [{"name": name, "given": given(each)} for name, each in _named(annotators)]
    found = Agreement(cast("dict[str, Json]", SCORER.call("agree", annotators=named, limit=limit, **settings(options))))
    warn_of(found["problems"])
    return found
