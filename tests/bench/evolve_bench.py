"""Times swingmap.evolve against a map of as many cells, and prints a Markdown table."""

import time
from collections.abc import Callable
from typing import Any

import swingmap


def best_seconds(works: list[Callable[[], object]]) -> list[float]:
    """They take turns, so that a slow spell of the machine falls on all alike."""
    best = [float("inf")] * len(works)
    for _ in range(2):
        for i, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[i] = min(best[i], time.perf_counter() - start)
    return best


def print_row(name: str, view: dict[str, Any], **method: Any) -> None:
    # Off centre, so that the map can't skip a mirror half.
    view = {"size": (1000, 1000), "center": (0.3, 0.2), **view}
    starts = swingmap.render(time=0, precision="double", **view).reshape(-1, 4)
    evolving, mapping = best_seconds(
        [lambda: swingmap.evolve(starts, **method), lambda: swingmap.render(**view, **method)]
    )
    print(f"| {name} | {evolving:.2f} | {mapping:.2f} | {evolving / mapping:.2f} |", flush=True)


print("\n| a million starts | `evolve`, s | `render`, s | ratio |\n| --- | --- | --- | --- |")
print_row("`rk4` to 10 s, over both angles", {}, integrator="rk4", engine="cpu")
speeds = {"axes": ("omega1", "omega2")}
print_row("`rk4` to 3 s, over both speeds", speeds, integrator="rk4", time=3, engine="cpu")
print_row("`adaptive` to 3 s, over both angles", {}, integrator="adaptive", time=3, engine="cpu")
