"""Scores what Hugging Face's `Trainer` hands to `compute_metrics`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, cast

from ._inputs import tag_list
from ._reports import Report
from ._scoring import score

IGNORED = -100
"""The label of special tokens, padding, and all but a word's first piece."""


class _Evaluation(Protocol):
    def __getitem__(self, index: int, /) -> object: ...


class Sentence(NamedTuple):
    gold: list[str]
    predicted: list[str]
    text: tuple[int, ...] | None
    """Its `identity`, where the trainer gives the inputs."""


def as_list(values: object) -> list[int]:
    return list(cast("Iterable[int]", values.tolist() if hasattr(values, "tolist") else values))


def identity(input_ids: Sequence[int], labels: Sequence[int]) -> tuple[int, ...]:
    """What tells a sentence from others, however it is padded: its ids and labels from its first word to its last."""
    words = [at for at, label in enumerate(labels) if label != IGNORED]
    start, end = (words[0], words[-1] + 1) if words else (0, 0)
    return (*input_ids[start:end], *labels[start:end])


def _ids(array: object) -> list[list[int]]:
    """Ids for each sentence, from ids or logits. A model's further outputs follow the logits in a tuple."""
    if isinstance(array, tuple):
        array = array[0]
    if getattr(array, "ndim", 0) == 3 and hasattr(array, "argmax"):
        array = array.argmax(-1)
    rows = cast("list[list[int | list[float]]]", array.tolist() if hasattr(array, "tolist") else array)
    return [[cell.index(max(cell)) if isinstance(cell, list) else cell for cell in row] for row in rows]


def _columns(evaluation: _Evaluation) -> list[list[list[int]]]:
    """The predicted ids, the labels and the input ids of each sentence. The last may be empty."""
    predictions, labels, inputs = evaluation[0], evaluation[1], getattr(evaluation, "inputs", None)
    if isinstance(inputs, Mapping):
        inputs = inputs.get("input_ids")
    columns = [predictions, labels, [] if inputs is None else inputs]
    # With eval_do_concat_batches=False, each is a list of batches.
    if isinstance(labels, list) and labels and getattr(labels[0], "ndim", 0) == 2:
        return [[row for batch in cast("list[object]", column) for row in _ids(batch)] for column in columns]
    return [_ids(column) for column in columns]


class ComputeMetrics:
    """A `compute_metrics` for `Trainer`. It keeps the last evaluation's `report`, `sentences` and predicted `tags`."""

    def __init__(self, labels: Iterable[str] | Mapping[int, str], **options: object) -> None:
        """`labels` is the list of tags, or the model's `id2label`. The options are those of `score`."""
        self._labels = tag_list(labels)
        self._options = options
        self._unscored: list[Sentence] = []
        self.report: Report | None = None
        self.sentences: list[Sentence] = []

    @property
    def tags(self) -> list[list[str]]:
        return [sentence.predicted for sentence in self.sentences]

    def __call__(self, evaluation: _Evaluation, compute_result: bool = True) -> dict[str, float]:
        """With `batch_eval_metrics=True`, it is called for each batch, and `compute_result` marks the last."""
        self._unscored += self._sentences_of(evaluation)
        if not compute_result:
            return {}
        self.sentences, self._unscored = self._unscored, []
        self.report = score([sentence.gold for sentence in self.sentences], self.tags, **self._options)
        fine = self.report["total"]["fine"]
        return {
            "macro_f1": float(fine["macro"]["f1"]),
            "micro_f1": float(fine["micro"]["f1"]),
            "micro_precision": float(fine["micro"]["precision"]),
            "micro_recall": float(fine["micro"]["recall"]),
            "boundary_f1": float(self.report["total"]["boundaries"]["f1"]),
        }

    def _sentences_of(self, evaluation: _Evaluation) -> list[Sentence]:
        predictions, labels, inputs = _columns(evaluation)
        sentences = []
        for row, (guesses, ids) in enumerate(zip(predictions, labels)):
            words = [at for at, label in enumerate(ids) if label != IGNORED]
            gold, predicted = ([self._labels[side[at]] for at in words] for side in (ids, guesses))
            text = identity(inputs[row], ids) if len(inputs) == len(labels) else None
            sentences.append(Sentence(gold, predicted, text))
        return sentences


def compute_metrics(labels: Iterable[str] | Mapping[int, str], **options: object) -> ComputeMetrics:
    """Use as `Trainer(compute_metrics=compute_metrics(model.config.id2label))`."""
    return ComputeMetrics(labels, **options)
