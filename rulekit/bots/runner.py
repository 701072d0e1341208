"""Spreads batches over threads, processes or a cluster, with the same results however it does."""

from __future__ import annotations

import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

from attrs import evolve

from rulekit.bots.batches import Batch, prepare, run_batch
from rulekit.bots.bot import Bot
from rulekit.bots.readiness import is_untrained
from rulekit.bots.results import Results, merge
from rulekit.bots.threads import cores, result_of, thread_pool
from rulekit.bots.workshop import Cancelled
from rulekit.game import Recipe

if TYPE_CHECKING:
    from multiprocessing.synchronize import Event

Submit: TypeAlias = Callable[[Callable[[Any], Any], Any], "Future[Any]"]
_Order = TypeVar("_Order")
_Made = TypeVar("_Made")

_PART_SECONDS = 0.1
_GROWTH = 16  # a part is at most this many times the games that have been timed
_PARTS_PER_JOB = 4  # under way at once, so that a slow one keeps no job waiting
_PROCESSES_AFTER = 1.0  # seconds of interpreting, before it pays to start processes
_stopped: Event  # in a worker process


class Runner:
    """Use it in a `with`: leaving that, by Ctrl-C too, stops whatever is under way.

    `submit(function, order)` gives a future, as an executor's does; `jobs` is then how many
    batches its workers can run at once.
    """

    def __init__(self, jobs: int | None = None, submit: Submit | None = None) -> None:
        if jobs is not None and jobs < 1:
            raise ValueError(f"jobs must be at least 1, not {jobs}")
        self.jobs = jobs or cores()
        self._submit = submit
        self._threads: Executor | None = None
        self._processes: Executor | None = None
        self._stop = threading.Event()
        self._pending: set[Future[Any]] = set()
        self._closing = ExitStack()
        self._timed: dict[tuple[Recipe, tuple[Bot, ...]], tuple[int, float]] = {}  # games, seconds
        self._seconds = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        for future in self._pending:
            future.cancel()
        self._closing.close()

    def run(
        self, batches: Iterable[Batch], progress: Callable[[int], object] | None = None
    ) -> Iterator[Results]:
        """The results of each batch, in order. `progress` is told how many more games are done."""
        parts: list[Results] = []
        for part, is_last in self.parts(batches):
            parts = [merge([*parts, part])] if parts and not part.detail else [*parts, part]
            if progress:
                progress(part.games)
            if is_last:
                yield merge(parts)
                parts = []

    def parts(self, batches: Iterable[Batch]) -> Iterator[tuple[Results, bool]]:
        """Results as they come, in order, each with whether it is the last of its batch."""
        queue: deque[tuple[Batch, bool, Future[Results]]] = deque()
        try:
            for part, is_last in self._split(batches):
                queue.append((part, is_last, self._start(part)))
                self._pending.add(queue[-1][2])
                if len(queue) >= self.jobs * _PARTS_PER_JOB:
                    yield self._collect(*queue.popleft())
            while queue:
                yield self._collect(*queue.popleft())
        finally:
            for _, _, future in queue:
                future.cancel()

    def map(
        self,
        work: Callable[..., _Made],
        orders: Sequence[_Order],
        progress: Callable[[int], object],
        cancelled: Callable[[], bool] | None = None,
    ) -> Iterator[_Made]:
        """Does long jobs side by side, and gives what each made, in order.

        On this machine a job is called as `work(order, progress, cancelled)`, and `progress` is
        told the sum of what the jobs tell theirs. Elsewhere it is given only its order.
        """
        done, stop = [0] * len(orders), threading.Event()

        def is_stopped() -> bool:
            return stop.is_set() or self._stop.is_set()

        futures = [
            self._submit(work, order)
            if self._submit
            else self._pool().submit(work, order, partial(done.__setitem__, at), is_stopped)
            for at, order in enumerate(orders)
        ]
        try:
            for future in futures:
                while not wait([future], _PART_SECONDS).done:
                    if cancelled and cancelled():
                        raise Cancelled
                    progress(sum(done))
                yield future.result()
        finally:
            stop.set()
            for future in futures:
                future.cancel()

    def _pool(self) -> Executor:
        if self._threads is None:
            self._threads = self._closing.enter_context(thread_pool(self.jobs))
        return self._threads

    def _split(self, batches: Iterable[Batch]) -> Iterator[tuple[Batch, bool]]:
        for whole in batches:
            batch = _trained(whole)
            first, left = batch.first, batch.count
            while True:
                games, seconds = self._timed.get((batch.recipe, batch.bots), (0, 0.0))
                fitting = int(games * _PART_SECONDS / max(seconds, _PART_SECONDS / _GROWTH))
                count = min(left, max(fitting, 1))
                yield evolve(batch, first=first, count=count), count == left
                first, left = first + count, left - count
                if not left:
                    break

    def _collect(self, part: Batch, is_last: bool, future: Future[Results]) -> tuple[Results, bool]:
        results = result_of(future)
        self._pending.discard(future)
        games, seconds = self._timed.get((part.recipe, part.bots), (0, 0.0))
        self._timed[part.recipe, part.bots] = games + results.games, seconds + results.seconds
        self._seconds += results.seconds
        return results, is_last

    def _start(self, part: Batch) -> Future[Results]:
        if self._submit:
            return self._submit(run_batch, part)
        # Threads run side by side only in native code.
        if part.recipe.engine != "native" and self.jobs > 1 and self._seconds > _PROCESSES_AFTER:
            return self._start_in_process(part)
        prepare(part)  # here, where Ctrl-C can interrupt it
        return self._pool().submit(run_batch, part, self._stop.is_set)

    def _start_in_process(self, part: Batch) -> Future[Results]:
        if self._processes is None:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            context = get_context("spawn")  # a fork would hang once anything has been compiled
            stopped = context.Event()
            self._processes = ProcessPoolExecutor(self.jobs, context, _join_pool, (stopped,))
            self._closing.enter_context(self._processes)
            self._closing.callback(stopped.set)
        with ExitStack() as stack:
            # A new process inherits the mask, so Ctrl-C cannot catch it while it starts.
            if hasattr(signal, "pthread_sigmask"):
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
                stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            return self._processes.submit(_run_in_process, part)


def _trained(batch: Batch) -> Batch:
    """Its bots carry their weights, so that no worker trains them again."""
    return evolve(batch, bots=prepare(batch)[1]) if any(map(is_untrained, batch.bots)) else batch


def _join_pool(stopped: Event) -> None:
    global _stopped
    _stopped = stopped
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _run_in_process(batch: Batch) -> Results:
    return run_batch(batch, _stopped.is_set)
