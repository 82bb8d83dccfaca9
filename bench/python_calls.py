"""Prints as JSON the median seconds of so many calls on the tags of two column files, after a first on a few."""

import json
import math
import statistics
import sys
import time
from collections.abc import Callable

import seqeval.metrics
from seqeval_report import sentences

import spantally
import spantally.seqeval

Tags = list[list[str]]

CALLS: dict[str, Callable[[Tags, Tags], object]] = {
    "dumps": lambda gold, predictions: json.dumps([gold, predictions]),
    "f1_score": lambda gold, predictions: spantally.seqeval.f1_score(gold, predictions, average="macro"),
    "score": lambda gold, predictions: spantally.score(gold, predictions)["headline"]["value"],
    "seqeval": lambda gold, predictions: seqeval.metrics.f1_score(gold, predictions, average="macro"),
}
# More calls of seqeval on a large input would only make the benchmark slow.
PATIENCE_SECONDS = 2

sides = [list(sentences(path)) for path in sys.argv[2:]]
seconds: dict[str, list[float]] = {name: [] for name in CALLS}
values = {name: call(*(side[:100] for side in sides)) for name, call in CALLS.items()}
for _ in range(int(sys.argv[1])):
    for name, call in CALLS.items():
        if name != "seqeval" or sum(seconds[name]) < PATIENCE_SECONDS:
            started = time.perf_counter()
            values[name] = call(*sides)
            seconds[name].append(time.perf_counter() - started)

for name in ("f1_score", "score"):
    if not math.isclose(values[name], values["seqeval"]):
        sys.exit(f"seqeval's score is {values['seqeval']}, and that of {name} is {values[name]}.")
print(json.dumps({name: statistics.median(own) for name, own in seconds.items()}))
