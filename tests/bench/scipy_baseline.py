"""Prints the seconds that a loop over SciPy's DOP853 takes for one point of each benchmark."""

import time
from math import cos, pi, sin
from typing import Sequence

from scipy.integrate import solve_ivp

G = 9.81
TOLERANCES = {"method": "DOP853", "rtol": 1e-10, "atol": 1e-10}


def driven(t: float, y: Sequence[float], gamma: float) -> list[float]:
    return [y[1], -1.5 * pi * y[1] + 9 * pi * pi * (gamma * cos(2 * pi * t) - sin(y[0]))]


def double(_t: float, y: Sequence[float]) -> list[float]:
    s, c = sin(y[0] - y[2]), cos(y[0] - y[2])
    upper = -y[3] * y[3] * s - 2 * G * sin(y[0])
    lower = y[1] * y[1] * s - G * sin(y[2])
    return [y[1], (upper - c * lower) / (2 - c * c), y[3], (2 * lower - c * upper) / (2 - c * c)]


class Rising:
    """The upper arm passes the bottom."""

    direction = 1

    def __call__(self, _t: float, y: Sequence[float]) -> float:
        return y[0]


def main() -> None:
    start = time.perf_counter()
    for gamma in (1.06, 1.07, 1.08, 1.087):
        solve_ivp(driven, (0, 100), [-pi / 2, 0], t_eval=range(101), args=(gamma,), **TOLERANCES)
    middle = time.perf_counter()
    points = 0
    for theta1, theta2 in ((0.7, 0.7), (0.7, 1.3), (1.3, 0.7), (1.3, 1.3)):
        run = solve_ivp(double, (0, 200), [theta1, 0, theta2, 0], events=Rising(), **TOLERANCES)
        points += len(run.t_events[0])
    print((middle - start) / 400, (time.perf_counter() - middle) / points)


if __name__ == "__main__":
    main()
