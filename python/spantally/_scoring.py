from __future__ import annotations

from typing import cast

from ._child import SCORER
from ._inputs import Input, Seeds, given, settings
from ._reports import Comparison, Json, Report, Validation, warn_of


def score(gold: Input, predictions: Input, **options: object) -> Report:
    """Scores predictions. The options are the command's, as in `decode="strict"` or `drop_singletons=True`.

    Raises `InputError` if the gold or the predictions have errors.
    """
    result = SCORER.call("score", gold=given(gold), predictions=given(predictions), **settings(options))
    report = Report(cast("dict[str, Json]", result))
    warn_of(report["problems"], report["missing"])
    return report


def validate(predictions: Input, gold: Input | None = None, **options: object) -> Validation:
    """Checks predictions on their own, or against gold that needs only its tokens. Raises `InputError` on errors."""
    blind = None if gold is None else given(gold)
    result = SCORER.call("validate", gold=blind, predictions=given(predictions), **settings(options))
    validation = Validation(cast("dict[str, Json]", result))
    warn_of(validation["problems"], validation["missing"])
    return validation


def compare(
    gold: Input, a: Input | Seeds, b: Input | Seeds, *, part: str | None = None, **options: object
) -> Comparison:
    """Tests whether `b` differs from `a`. Give `Seeds([...])` to compare two systems over their seeds."""
    first, second = ([given(run) for run in runs] if isinstance(runs, Seeds) else [given(runs)] for runs in (a, b))
    if not first or not second:
        raise ValueError("A system needs at least one run.")
    reply = SCORER.call("compare", gold=given(gold), a=first, b=second, part=part, **settings(options))
    result = cast("dict[str, dict[str, Json]]", reply)
    warn_of(result["problems"])
    return Comparison(result["comparison"])


def thresholds(
    gold: Input,
    predictions: Input,
    *,
    metric: str | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    per_class: bool = False,
    **options: object,
) -> dict[str, Json]:
    """Chooses the least confidence to keep, on development data. The option `min_score` takes the result.

    `min_recall` and `min_precision` are fractions of 1. Raises `ValueError` if no threshold has them.
    """
    asked = {"metric": metric, "minRecall": min_recall, "minPrecision": min_precision, "perClass": per_class}
    goal = {name: value for name, value in asked.items() if value is not None}
    reply = SCORER.call("thresholds", gold=given(gold), predictions=given(predictions), goal=goal, **settings(options))
    result = cast("dict[str, dict[str, Json]]", reply)
    warn_of(result["problems"])
    return result["thresholds"]
