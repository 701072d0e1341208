"""Trains and plays on a Dask cluster. Dask does a lost job again, and a seed makes it the same."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any

from rulekit.bots import Runner
from rulekit.source import Diagnostic, InputError, Place, RuleError

SCHEDULER_PATIENCE, WORKER_PATIENCE = 10.0, 20.0  # seconds to wait for one, when there is none
_START_WORKER = "Start one with `dask worker ADDRESS`, where this version of rulekit is installed."


class ClusterError(InputError):
    """The cluster failed, and not the rules."""


def _problem(message: str, fix: str) -> ClusterError:
    return ClusterError([Diagnostic(Place("--cluster", 1, 1), "error", "cluster", message, fix)])


@contextmanager
def connect(address: str) -> Iterator[Runner]:
    try:
        import distributed
    except ImportError:
        fix = 'In rulekit\'s own folder, run `pip install ".[cluster]"`.'
        raise _problem("`--cluster` needs Dask, which is not installed.", fix) from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=SCHEDULER_PATIENCE, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        fix = "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
        raise _problem(f"No Dask scheduler answers at `{address}`.", fix) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_PATIENCE)
        except TimeoutError:
            raise _problem("The cluster has no workers.", _START_WORKER) from None
        for worker, theirs in client.run(version, "rulekit", on_error="return").items():
            if theirs != version("rulekit"):
                message = f"The worker at {worker} does not have rulekit {version('rulekit')}."
                raise _problem(message, "Install the same version on every machine.")
        link = _Link(client)
        try:
            yield Runner(max(sum(client.nthreads().values()), 1), link.submit)
        finally:
            link.close()


class _Link:
    """Hands jobs to Dask, and fails them if every worker has gone: Dask would wait for ever."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._waiting: dict[Future[Any], Any] = {}  # with Dask's own future for each
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def submit(self, run: Callable[[Any], Any], order: object) -> Future[Any]:
        future: Future[Any] = Future()

        def deliver(theirs: Any) -> None:
            with suppress(InvalidStateError):
                try:
                    future.set_result(theirs.result())
                except RuleError as error:
                    future.set_exception(error)
                except BaseException as error:
                    message = f"The cluster could not play some games: {error!r}."
                    future.set_exception(_problem(message, "Look at its workers' logs."))
            self._waiting.pop(future, None)

        self._waiting[future] = theirs = self._client.submit(run, order, pure=False)
        theirs.add_done_callback(deliver)
        return future

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()

    def _watch(self) -> None:
        looks, empty = 5, 0
        while not self._closed.wait(WORKER_PATIENCE / looks):
            try:
                empty = 0 if self._client.nthreads() else empty + 1
            except Exception:  # the scheduler has gone too
                empty += 1
            for future in list(self._waiting) if empty >= looks else ():
                with suppress(InvalidStateError):
                    future.set_exception(_lost())


def _lost() -> ClusterError:
    return _problem("The cluster has lost its scheduler, or all its workers.", _START_WORKER)
