"""Times heyoka in batch mode on the view of accuracy_bench.cpp.

Prints "seconds median-error 95th-percentile setting" for the best batch size at each tolerance.
Compiling and Python's own overhead are not counted, and the work is taken to spread perfectly over
the given cores.
"""

import math
import multiprocessing
import sys
import time
from typing import Any

import heyoka
import numpy

SIDE = 192
END = 5.0


def starts() -> Any:
    offsets = (2 * numpy.arange(SIDE) + 1 - SIDE) * math.pi / SIDE
    theta1, theta2 = numpy.meshgrid(0.3 + offsets, 0.2 - offsets)
    rest = numpy.zeros(SIDE * SIDE)
    return numpy.stack([theta1.ravel(), rest, theta2.ravel(), rest])


def equations() -> Any:
    """The form with the fewest sines, which suits a Taylor method best."""
    theta1, omega1, theta2, omega2 = heyoka.make_vars("t1", "w1", "t2", "w2")
    sine, cosine = heyoka.sin(theta1 - theta2), heyoka.cos(theta1 - theta2)
    torque1 = -(omega2**2) * sine - 2 * 9.81 * heyoka.sin(theta1)
    torque2 = omega1**2 * sine - 9.81 * heyoka.sin(theta2)
    alpha1 = (torque1 - cosine * torque2) / (2.0 - cosine**2)
    return [
        (theta1, omega1),
        (omega1, alpha1),
        (theta2, omega2),
        (omega2, torque2 - cosine * alpha1),
    ]


def run(states: Any, tolerance: float, batch: int) -> tuple[float, Any]:
    integrator = heyoka.taylor_adaptive_batch(
        equations(), numpy.zeros((4, batch)), tol=tolerance, fast_math=True
    )
    ends = numpy.empty_like(states)

    def sweep(end: float) -> float:
        began = time.perf_counter()
        for first in range(0, states.shape[1], batch):
            integrator.set_time(0.0)
            integrator.state[:] = states[:, first : first + batch]
            integrator.propagate_until(end)
            ends[:, first : first + batch] = integrator.state
        return time.perf_counter() - began

    overhead = min(sweep(0.0) for _ in range(2))
    return min(sweep(END) for _ in range(2)) - overhead, ends


def main() -> None:
    cores = int(sys.argv[1])
    shares = numpy.array_split(starts(), cores, axis=1)
    width = heyoka.recommended_simd_size()
    with multiprocessing.Pool(cores) as pool:

        def on_all_cores(tolerance: float, batch: int) -> tuple[float, Any]:
            whole = [share[:, : share.shape[1] // (8 * width) * 8 * width] for share in shares]
            results = pool.starmap(run, [(share, tolerance, batch) for share in whole])
            ends = numpy.concatenate([result[1] for result in results], axis=1)
            seconds = sum(result[0] for result in results) / cores
            return seconds * SIDE * SIDE / ends.shape[1], ends

        truth = on_all_cores(1e-16, width)[1]
        # The order rises in steps, so these are about one tolerance for each order.
        for exponent in (4.0, 5.0, 5.5, 6.5, 7.5, 8.0, 9.0, 10.0, 11.0, 12.0):
            tries = []
            for batch in (width, 2 * width, 4 * width):
                seconds, ends = on_all_cores(10**-exponent, batch)
                errors = numpy.quantile(numpy.abs(ends - truth)[::2].max(axis=0), (0.5, 0.95))
                setting = f"heyoka, tolerance {10**-exponent:.0e}, batch {batch}"
                tries.append((seconds, *errors, setting))
            print(*min(tries))


if __name__ == "__main__":
    main()
