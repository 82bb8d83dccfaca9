"""Submits runs to a spantally server, and reads its reports."""

from __future__ import annotations

import os
import time
from collections.abc import Mapping
from typing import cast
from urllib.parse import urlencode

from ._child import Child
from ._errors import InputError, Problem, ServerError
from ._inputs import Input, given
from ._reports import Comparison, Json, Report, warn_of

# Not the scorer's own process, so that a slow server never holds up a score.
_NETWORK = Child()


class Client:
    """By default it uses SPANTALLY_URL, or else the local server, and SPANTALLY_TOKEN.

    A call that is throttled or meets a fault is repeated for about a minute. One that fails raises `ServerError`.
    """

    def __init__(self, url: str | None = None, token: str | None = None) -> None:
        self.url = url or os.environ.get("SPANTALLY_URL") or "http://127.0.0.1:4400"
        self._token = token or os.environ.get("SPANTALLY_TOKEN", "")

    def submit(
        self,
        dataset: str,
        run: str,
        predictions: Input,
        *,
        tags: Mapping[str, str | float] | None = None,
        add: bool = False,
        wait: bool = True,
        timeout: float = 900,
    ) -> Report:
        """Stores a run, in place of any of that name, and gives its report. Without `wait`, that may be `queued`.

        With `add`, the run keeps its other tracks. Raises `InputError` if the server finds errors in the predictions.
        """
        sent = self._call("submit", dataset=dataset, run=run, predictions=given(predictions), tags=tags, keep=add)
        # Another submission that adds a track does not undo this one.
        upload = None if add else sent
        deadline = time.monotonic() + timeout
        pause = 0.1
        report = Report(self._get(dataset, run, upload=upload))
        while wait and str(report["status"]) == "queued":
            if time.monotonic() > deadline:
                raise ServerError(f"The run {run} is stored, but was not scored within {timeout} s.")
            time.sleep(pause := min(1.3 * pause, 3))
            report = Report(self._get(dataset, run, upload=upload))
        status, problems = str(report["status"]), cast("list[Problem]", report["problems"])
        if status in ("invalid", "failed"):
            message = "\n".join(f"{each['file']}: {each['message']}" for each in problems)
            raise InputError(message, report) if status == "invalid" else ServerError(message)
        warn_of(problems, report["missing"] if status == "partial" and not add else ())
        return report

    def dataset(self, dataset: str) -> dict[str, Json]:
        """A dataset's status, parts and options."""
        return self._get(dataset, None)

    def report(self, dataset: str, run: str) -> Report:
        """A stored run's report, whatever its status."""
        return Report(self._get(dataset, run))

    def leaderboard(self, dataset: str, *, metric: str | None = None, part: str | None = None) -> dict[str, Json]:
        return self._get(dataset, None, "/leaderboard", metric=metric, part=part)

    def compare(
        self, dataset: str, a: str, b: str, *, by: str = "run", metric: str | None = None, part: str | None = None
    ) -> Comparison:
        """Compares two stored runs or, with `by="group"`, two groups over their seeds."""
        return Comparison(self._get(dataset, None, "/compare", a=a, b=b, by=by, metric=metric, part=part))

    def _get(self, dataset: str, run: str | None, below: str = "", **query: object) -> dict[str, Json]:
        asked = urlencode({name: value for name, value in query.items() if value is not None})
        return cast("dict[str, Json]", self._call("get", dataset=dataset, run=run, below=f"{below}?{asked}"))

    def _call(self, call: str, **request: object) -> object:
        return _NETWORK.call(call, url=self.url, token=self._token, **request)
