"""Sends the evaluations of Hugging Face's `Trainer` to a server."""

from __future__ import annotations

import atexit
import logging
import queue
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

from ._inputs import Parts
from ._token_metrics import ComputeMetrics, Sentence, as_list, identity
from .client import Client

_log = logging.getLogger("spantally")

_SCORE = "_macro_f1"
_EVAL = "eval"


class _Arguments(Protocol):
    seed: int
    load_best_model_at_end: bool
    include_for_metrics: list[str]


class _State(Protocol):
    global_step: int
    is_world_process_zero: bool


class _Loader(Protocol):
    dataset: Iterable[Mapping[str, object]]


def _shuffles(args: _Arguments) -> bool:
    """Whether the trainer evaluates sentences by their length. transformers 5 renamed the setting."""
    strategy = getattr(args, "train_sampling_strategy", None)
    return strategy == "group_by_length" or bool(getattr(args, "group_by_length", False))


def _in_order_of(dataset: Iterable[Mapping[str, object]], sentences: list[Sentence]) -> list[Sentence] | None:
    """None if the sentences are not those of the dataset, or came without their inputs."""
    by_text = defaultdict(list)
    for sentence in sentences:
        by_text[sentence.text].append(sentence)
    try:
        return [by_text[identity(as_list(row["input_ids"]), as_list(row["labels"]))].pop() for row in dataset]
    except LookupError:
        return None


class SubmitCallback:
    """Submits each evaluation as the run `GROUP-seedS-stepN`, with the tags `group`, `seed` and `step`.

    It does so in the background, and a failure is only logged: the training never waits for the server or stops.
    """

    def __init__(
        self,
        metrics: ComputeMetrics,
        dataset: str,
        group: str,
        *,
        part: str | None = None,
        client: Client | None = None,
        prefix: str | None = None,
        patience: float = 30,
    ) -> None:
        """`metrics` is the trainer's `compute_metrics`, and `part` names the track where the dataset has several.

        Of a dict of evaluation sets, each goes to the track of its name, unless `prefix` chooses one, as `eval_dev`
        does. When the training or Python ends, it waits `patience` seconds for the submissions still to be sent.
        """
        self._metrics, self._dataset, self._group, self._part = metrics, dataset, group, part
        self._client, self._prefix, self._patience = client or Client(), prefix, patience
        self._forget_evaluations()
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._last_job_done = threading.Event()
        self._last_job_done.set()
        threading.Thread(target=self._work, name="spantally", daemon=True).start()
        atexit.register(self.flush)

    def _forget_evaluations(self) -> None:
        self._has_trained = False
        # By prefix: the step and the gold of the last evaluation that was submitted.
        self._submitted: dict[str, tuple[int, list[list[str]]]] = {}
        self._passed_over: set[str] = set()

    def on_init_end(self, args: _Arguments, *_: object, **__: object) -> None:
        # Only their inputs can say which sentences the predictions are of.
        if _shuffles(args) and "inputs" not in args.include_for_metrics:
            args.include_for_metrics = [*args.include_for_metrics, "inputs"]

    def on_train_begin(self, args: _Arguments, *_: object, **__: object) -> None:
        # A callback that is added to a trainer has missed that event.
        self.on_init_end(args)
        self._forget_evaluations()

    def on_evaluate(
        self,
        args: _Arguments,
        state: _State,
        control: object,
        metrics: Mapping[str, float],
        eval_dataloader: _Loader | None = None,
        **_: object,
    ) -> None:
        prefix = next((key.removesuffix(_SCORE) for key in metrics if key.endswith(_SCORE)), None)
        if not state.is_world_process_zero or prefix is None:
            return
        if not self._takes(prefix):
            self._passed_over.add(prefix)
            return
        sentences: list[Sentence] | None = self._metrics.sentences
        if _shuffles(args):
            sentences = _in_order_of(eval_dataloader.dataset if eval_dataloader else [], self._metrics.sentences)
        step = state.global_step
        if sentences is None:
            reason: str | None = "group_by_length has reordered its sentences, and their input_ids do not tell how"
        else:
            gold = [sentence.gold for sentence in sentences]
            reason = self._why_not(args, prefix, step, gold)
            if reason is None:
                self._submitted[prefix] = step, gold
                self._send(prefix, args.seed, step, [sentence.predicted for sentence in sentences])
                return
        _log.warning("spantally: the evaluation %s of step %d is not submitted: %s.", prefix, step, reason)

    def _takes(self, prefix: str) -> bool:
        if self._prefix is not None:
            return prefix == self._prefix
        if self._part is not None:
            return prefix.lower() in (_EVAL, f"{_EVAL}_{self._part.lower()}")
        return prefix.partition("_")[0] == _EVAL

    def _why_not(self, args: _Arguments, prefix: str, step: int, gold: list[list[str]]) -> str | None:
        """Why an evaluation is not that of this step's model on the dataset's sentences, or is not the first such."""
        if self._has_trained and args.load_best_model_at_end:
            return "the trainer has gone back to its best checkpoint"
        last_step, last_gold = self._submitted.get(prefix, (None, gold))
        if gold != last_gold:
            return "it is of other sentences than the earlier ones"
        return "that step has its run already" if step == last_step else None

    def _send(self, prefix: str, seed: int, step: int, predicted: list[list[str]]) -> None:
        tags: dict[str, str | float] = {"group": self._group, "seed": seed, "step": step}
        run = f"{self._group}-seed{seed}-step{step}"
        self._last_job_done = done = threading.Event()

        def submit() -> None:
            try:
                part = self._part or self._track_of(prefix)
                predictions = predicted if part is None else Parts({part: predicted})
                # Waiting shows what is wrong with a run, but must not let the evaluations pile up.
                wait = self._jobs.empty()
                self._client.submit(
                    self._dataset, run, predictions, tags=tags, add=part is not None, wait=wait, timeout=self._patience
                )
            except Exception as error:
                _log.warning("spantally: the run %s has no score on the server: %s", run, error)
            finally:
                done.set()

        self._jobs.put(submit)

    def _track_of(self, prefix: str) -> str | None:
        """The track that has the name of this one of several evaluation sets."""
        if prefix in (_EVAL, self._prefix):
            return None
        name = prefix.partition("_")[2]
        tracks = [str(each["part"]) for each in self._client.dataset(self._dataset)["parts"]]
        if name.lower() in tracks:
            return name.lower()
        raise ValueError(
            f"the evaluation set {name} is none of the dataset's tracks ({', '.join(tracks)}). "
            f'If it is the one to submit, give SubmitCallback prefix="{prefix}".'
        )

    def on_train_end(self, *_: object, **__: object) -> None:
        self._has_trained = True
        if self._passed_over and not self._submitted:
            choices = " or ".join(f'prefix="{prefix}"' for prefix in sorted(self._passed_over))
            _log.warning("spantally: no evaluation was submitted. Choose a set: give SubmitCallback %s.", choices)
        self.flush()

    def flush(self) -> None:
        """Waits for the submissions that are still to be sent, for at most `patience` seconds."""
        if not self._last_job_done.wait(self._patience):
            _log.warning("spantally: %s is slow or away, and some evaluations are not submitted.", self._client.url)
            self._last_job_done.set()

    def _work(self) -> None:
        while True:
            self._jobs.get()()

    def __getattr__(self, name: str) -> Callable[[], None]:
        """`Trainer` sends every event to every callback."""
        if name.startswith("on_"):
            return lambda *_, **__: None
        raise AttributeError(name)
