"""The Node process that does the work. It starts at the first call, and ends with Python."""

from __future__ import annotations

import atexit
import contextlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, cast

from ._errors import InputError, NodeNotFound, ServerError, SpantallyError
from ._packed_tags import PackedTags

_SCORER = Path(__file__).parent / "scorer" / "main.mjs"
_LEAST_NODE = (20, 19)


def _find_node() -> str:
    needed = f"spantally needs Node {_LEAST_NODE[0]}.{_LEAST_NODE[1]} or later on the PATH"
    advice = "Install it from nodejs.org, or with `conda install -c conda-forge nodejs`."
    node = shutil.which("node")
    if node is None:
        raise NodeNotFound(f"{needed}, and found none. {advice}")
    version = subprocess.run([node, "--version"], capture_output=True, text=True, check=False).stdout.strip()
    if tuple(int(number) for number in re.findall(r"\d+", version)) < _LEAST_NODE:
        raise NodeNotFound(f"{needed}, and {node} is {version or 'not working'}. {advice}")
    return node


def _plain(value: object) -> object:
    """What JSON takes in place of arrays, tensors, paths and other collections."""
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"spantally cannot read a {type(value).__name__}. Give paths, lists, dicts, text and numbers.")


def _error_of(error: dict[str, object]) -> Exception:
    message = str(error["message"])
    if error["kind"] == "input":
        return InputError(message, cast("dict[str, object]", error["report"]))
    if error["kind"] == "file":
        number = cast(int, error["errno"])
        return OSError(number, os.strerror(number), error["path"])
    kinds: dict[object, type[Exception]] = {"value": ValueError, "server": ServerError}
    return kinds.get(error["kind"], SpantallyError)(message)


class Child:
    """Answers one call at a time."""

    def __init__(self) -> None:
        self._forget()
        atexit.register(self.stop)
        if hasattr(os, "register_at_fork"):
            # A forked process must not read the replies to its parent's calls.
            os.register_at_fork(after_in_child=self._forget)

    def _forget(self) -> None:
        self._lock = threading.Lock()
        self._running: tuple[subprocess.Popen[bytes], IO[bytes]] | None = None

    def call(self, call: str, **request: object) -> object:
        given = {name: value for name, value in request.items() if value is not None}
        packed: list[bytes] = []

        def plain(value: object) -> object:
            if not isinstance(value, PackedTags):
                return _plain(value)
            packed.append(value.line)
            return {"packedTags": len(packed) - 1}

        line = json.dumps({"call": call, **given}, default=plain, separators=(",", ":"), allow_nan=False)
        with self._lock:
            try:
                reply = json.loads(self._exchange([*packed, line.encode()]))
            except BaseException:
                # After an interrupt, the reply to this call would be taken for the next one's.
                self.stop()
                raise
        if "error" in reply:
            raise _error_of(reply["error"])
        return reply.get("result")

    def _exchange(self, lines: list[bytes]) -> bytes:
        if self._running is None or self._running[0].poll() is not None:
            self.stop()
            command = [_find_node(), str(_SCORER)]
            log: IO[bytes] = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
            # In a session of its own, it is spared a Ctrl-C that Python handles, or that is meant for another thread.
            pipe = subprocess.PIPE
            self._running = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, start_new_session=True), log
        process, log = self._running
        assert process.stdin is not None and process.stdout is not None
        with contextlib.suppress(BrokenPipeError):
            for line in lines:
                process.stdin.writelines([line, b"\n"])
            process.stdin.flush()
        reply = process.stdout.readline()
        if reply.endswith(b"\n"):
            return reply
        code = process.wait()
        log.seek(0)
        said = log.read().decode(errors="replace")[-2000:] or "It may have run out of memory."
        raise SpantallyError(f"The scorer stopped with code {code}, and the next call starts it again. {said}")

    def stop(self) -> None:
        running, self._running = self._running, None
        if running is not None:
            process, log = running
            process.kill()
            # Leaving these closes the pipes and the log, and waits for the process.
            with contextlib.suppress(OSError), log, process:
                pass


SCORER = Child()
