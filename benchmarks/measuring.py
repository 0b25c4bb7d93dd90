"""Timing rivals fairly, and printing the results as Markdown."""

import multiprocessing
import resource
import statistics
import time
from collections.abc import Callable, Iterable, Sequence

import numpy as np

Work = Callable[[], object]


def interleaved(*rivals: Work, rounds: int = 11) -> list[float]:
    """The median seconds of each. They take turns, so that a noisy spell hits all alike. Round 0 warms up."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(rounds + 1):
        for work, own in zip(rivals, times, strict=True):
            start = time.perf_counter()
            work()
            own.append(time.perf_counter() - start)
    return [statistics.median(own[1:]) for own in times]


def extra_memory(work: Work) -> str:
    """How far the work raises peak resident memory. A forked process starts with a fresh peak."""
    context = multiprocessing.get_context("fork")
    kilobytes = context.Value("q")

    def measure() -> None:
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        work()
        kilobytes.value = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before

    child = context.Process(target=measure)
    child.start()
    child.join()
    if child.exitcode:
        raise RuntimeError("The measured work failed.")
    return f"{kilobytes.value * 1.024 / 1000:,.0f} MB"


def cases(rows: int, prevalence: float) -> tuple[np.ndarray, np.ndarray]:
    """0/1 labels in random order, and distinct float64 probabilities with an AUC near 0.85."""
    rng = np.random.default_rng(0)
    actual = rng.permutation(np.arange(rows) < rows * prevalence).astype(int)
    return actual, 1 / (1 + np.exp(-rng.normal(1.5 * actual - 1)))


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


def beside(seconds: float, base: float) -> str:
    return f"{ms(seconds)} ({seconds / base:.1f}×)"


def show(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n| {' | '.join(heads)} |\n|---|{'--:|' * (len(heads) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
