"""The scorer's results: dicts that a notebook shows as tables."""

from __future__ import annotations

import html
import re
import warnings
from collections.abc import Iterator
from typing import Protocol, cast

from ._child import SCORER
from ._errors import Problem, SpantallyWarning

__all__ = ["Agreement", "Audit", "Comparison", "Json", "Problem", "Report", "Validation", "warn_of"]

_MAX_WARNINGS = 5


class Json(Protocol):
    """Any value in a report, for type checkers. It is a plain dict, list, text, number or None."""

    def __getitem__(self, key: str | int, /) -> Json: ...
    def __iter__(self) -> Iterator[Json]: ...
    def __len__(self) -> int: ...
    def __float__(self) -> float: ...
    def __int__(self) -> int: ...
    def __lt__(self, other: float | Json, /) -> bool: ...
    def __le__(self, other: float | Json, /) -> bool: ...
    def __gt__(self, other: float | Json, /) -> bool: ...
    def __ge__(self, other: float | Json, /) -> bool: ...


class _Rendered(dict[str, Json]):
    _kind: str

    def render(self, format: str = "text") -> str:
        """As `text`, `markdown`, `latex`, `csv`, `json` or `html`."""
        return str(SCORER.call("render", format=format, **{self._kind: self}))

    def _repr_html_(self) -> str:
        return self.render("html")


class Report(_Rendered):
    """A run's scores, with the fields of `spantally score --format json`."""

    _kind = "report"

    def flat(self, prefix: str = "") -> dict[str, float]:
        """Every score under its metric's name, for MLflow and Weights & Biases: `macro-f1`, `fine.micro.recall`.

        Where there are several tracks, each one's scores follow, as `en/fine.macro.f1`. MLflow refuses most signs in
        a name, so `_` stands for all but `_ - . /` and spaces.
        """
        scores = cast("list[tuple[str, float]]", SCORER.call("flat", report=self))
        flat: dict[str, float] = {}
        for name, value in scores:
            key = prefix + re.sub(r"[^\w./ -]", "_", name)
            # Labels such as C+ and C# must not take each other's place.
            while key in flat:
                key += "_"
            flat[key] = float(value)
        return flat


class Comparison(_Rendered):
    """A paired comparison, with the fields of `spantally compare --format json`."""

    _kind = "comparison"


class Audit(_Rendered):
    """The suspects in a gold, with the fields of `spantally audit --format json`."""

    _kind = "audit"


class Agreement(_Rendered):
    """The agreement between annotators, with the fields of `spantally agree --format json`."""

    _kind = "agreement"


class Validation(dict[str, Json]):
    """What valid predictions hold, and how they were read."""

    def _repr_html_(self) -> str:
        files = cast("list[dict[str, object]]", self["files"])
        names = list(files[0])
        rows = [[f"<th>{name}</th>" for name in names]]
        rows += [[f"<td>{html.escape(str(file.get(name, '')))}</td>" for name in names] for file in files]
        return "<p>Valid</p><table>" + "".join(f"<tr>{''.join(row)}</tr>" for row in rows) + "</table>"


def warn_of(problems: object, missing: object = ()) -> None:
    """Call it from a public function, whose caller the warnings then name."""
    messages = [f"{each['file']}: {each['message']}" for each in cast("list[Problem]", problems)[:_MAX_WARNINGS]]
    if missing:
        messages.append(f"There are no predictions for {', '.join(cast('list[str]', missing))}, and so no headline.")
    for message in messages:
        warnings.warn(message, SpantallyWarning, stacklevel=3)
