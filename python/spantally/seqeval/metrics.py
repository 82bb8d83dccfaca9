"""seqeval's functions. As there, `sample_weight` is accepted and changes nothing."""

from __future__ import annotations

import importlib
import importlib.util
import math
import warnings
from collections.abc import Sequence
from typing import Literal, Protocol, TypedDict, Union, cast, overload

from .._child import SCORER
from .._packed_tags import packed_tags

Tags = Sequence[Sequence[str]]
Scheme = Union[type, str, None]
_Measure = Literal["precision", "recall", "f1"]
_MEASURES: tuple[_Measure, ...] = ("precision", "recall", "f1")


class UndefinedMetricWarning(UserWarning):
    """A score is 0/0, and `zero_division` does not say what that is."""


class _Row(TypedDict):
    precision: float | None
    recall: float | None
    f1: float | None
    support: int
    undefined: list[str]


class _Scores(TypedDict):
    classes: list[tuple[str, _Row]]
    averages: dict[str, _Row]
    oddTags: list[str]


def _scores(y_true: Tags, y_pred: Tags, suffix: bool, scheme: Scheme, zero_division: str | int) -> _Scores:
    gold, predictions = list(y_true), list(y_pred)
    packed_gold, packed_predictions = packed_tags(gold), packed_tags(predictions)
    kinds = set() if packed_gold and packed_predictions else {*map(type, gold), *map(type, predictions)}
    if not gold or any(issubclass(kind, str) or not hasattr(kind, "__len__") for kind in kinds):
        raise TypeError('y_true and y_pred must each hold a list of tags for each sentence: [["B-PER", "O"]].')
    reply = SCORER.call(
        "seqeval",
        gold=packed_gold or gold,
        predictions=packed_predictions or predictions,
        suffix=bool(suffix),
        scheme=getattr(scheme, "__name__", scheme),
        zeroDivision=0 if zero_division in ("warn", 0) else 1,
    )
    scores = cast(_Scores, reply)
    for tag in scores["oddTags"]:
        warnings.warn(f"{tag} has no prefix B, I, E or S. It is read as seqeval reads it.", stacklevel=3)
    return scores


def _warn_if_undefined(row: _Row, measures: Sequence[_Measure], zero_division: str | int) -> None:
    for measure in measures:
        if zero_division == "warn" and measure in row["undefined"]:
            message = f"Some {measure} is 0/0, and counts as 0. Choose its value with zero_division."
            warnings.warn(message, UndefinedMetricWarning, stacklevel=3)


def _value(row: _Row, measure: _Measure) -> float:
    value = row[measure]
    return math.nan if value is None else float(value)


class _ScoreFunction(Protocol):
    @overload
    def __call__(
        self,
        y_true: Tags,
        y_pred: Tags,
        *,
        average: str = ...,
        suffix: bool = ...,
        mode: str | None = ...,
        sample_weight: object = ...,
        zero_division: str | int = ...,
        scheme: Scheme = ...,
    ) -> float: ...

    @overload
    def __call__(
        self,
        y_true: Tags,
        y_pred: Tags,
        *,
        average: None,
        suffix: bool = ...,
        mode: str | None = ...,
        sample_weight: object = ...,
        zero_division: str | int = ...,
        scheme: Scheme = ...,
    ) -> Sequence[float]: ...


def _score_function(measure: _Measure) -> _ScoreFunction:
    def function(
        y_true: Tags,
        y_pred: Tags,
        *,
        average: str | None = "micro",
        suffix: bool = False,
        mode: str | None = None,
        sample_weight: object = None,
        zero_division: str | int = "warn",
        scheme: Scheme = None,
    ) -> float | Sequence[float]:
        """The `micro`, `macro` or `weighted` average or, with `average=None`, each class's score in name order."""
        if average not in (None, "micro", "macro", "weighted"):
            raise ValueError(f"average must be None, 'micro', 'macro' or 'weighted', not {average!r}.")
        if mode == "strict" and not scheme:
            warnings.warn('As in seqeval, mode="strict" does nothing here without a scheme.', stacklevel=2)
        scores = _scores(y_true, y_pred, suffix, scheme or None if mode == "strict" else None, zero_division)
        row = scores["averages"][average or "macro"]
        _warn_if_undefined(row, [measure], zero_division)
        result = _value(row, measure) if average else [_value(each, measure) for _, each in scores["classes"]]
        if importlib.util.find_spec("numpy") is None:
            return result
        # Whoever comes from seqeval has NumPy, and expects its scalar or its array.
        return cast("float | Sequence[float]", importlib.import_module("numpy").array(result)[()])

    function.__name__ = function.__qualname__ = f"{measure}_score"
    return cast(_ScoreFunction, function)


precision_score = _score_function("precision")
recall_score = _score_function("recall")
f1_score = _score_function("f1")


def accuracy_score(y_true: Sequence[object], y_pred: Sequence[object]) -> float:
    """The share of tokens that have the gold's tag. It takes a list for each sentence, or one flat list."""
    gold, predictions = list(y_true), list(y_pred)
    if all(isinstance(tags, str) or not hasattr(tags, "__len__") for tags in gold):
        gold, predictions = [gold], [predictions]
    share = SCORER.call("accuracy", gold=packed_tags(gold) or gold, predictions=packed_tags(predictions) or predictions)
    return float(cast(float, share))


def classification_report(
    y_true: Tags,
    y_pred: Tags,
    digits: int = 2,
    suffix: bool = False,
    output_dict: bool = False,
    mode: str | None = None,
    sample_weight: object = None,
    zero_division: str | int = "warn",
    scheme: Scheme = None,
) -> str | dict[str, dict[str, float]]:
    """Each class's scores and their three averages, as text or, with `output_dict`, as a dict."""
    scores = _scores(y_true, y_pred, suffix, (scheme or "auto") if mode == "strict" else None, zero_division)
    _warn_if_undefined(scores["averages"]["macro"], _MEASURES, zero_division)
    blocks = [scores["classes"], [(f"{name} avg", row) for name, row in scores["averages"].items()]]
    rows = [*blocks[0], *blocks[1]]
    headings = ["precision", "recall", "f1-score", "support"]
    if output_dict:
        return {
            name: dict(zip(headings, [*(_value(row, measure) for measure in _MEASURES), row["support"]]))
            for name, row in rows
        }

    width = max(digits, *(len(name) for name, _ in rows))

    def line(name: str, cells: Sequence[str]) -> str:
        return f"{name:>{width}} " + "".join(f" {cell:>9}" for cell in cells) + "\n"

    def figures(row: _Row) -> list[str]:
        return [*(f"{_value(row, measure):.{digits}f}" for measure in _MEASURES), str(row["support"])]

    return "\n".join(
        [line("", headings), *("".join(line(name, figures(row)) for name, row in block) for block in blocks)]
    )
