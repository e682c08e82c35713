"""Computes the values of tests/support/reference.hpp afresh, with no code of swingmap's.

It reads the scenes from that file, prints each value, and fails if the recorded one
differs. It needs Debian's python3-sympy and python3-scipy, and takes a few minutes.
"""

import re
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import mpmath
import numpy as np
import sympy
from scipy.integrate import solve_ivp
from scipy.optimize import fsolve

Scene = dict[str, str]
ARMS = {"simple": 1, "triple": 3}
DEFAULTS = {"m": "1", "l": "1", "k": "100", "g": "9.81", "source_y": "-3"}


def number(text: str) -> Any:
    return sympy.sympify(text.replace("deg", "*pi/180"), rational=True)


@cache
def equations(words: str) -> tuple[list[Any], Any, list[Any]]:
    """The state's symbols, their rates by Lagrange's equations, and their start values."""
    scene = scene_of(words)
    model = scene.get("model", "double")
    arms = range(1, ARMS.get(model, 2) + 1)

    def value(name: str) -> Any:
        return number(scene.get(name, DEFAULTS.get(name, DEFAULTS.get(name[:-1], "0"))))

    pairs = [(f"theta{i}", f"omega{i}") for i in arms]
    pairs += [(f"r{i}", f"v{i}") for i in arms if model == "elastic"]
    q, v = (sympy.Matrix(sympy.symbols([pair[k] for pair in pairs])) for k in (0, 1))
    joint = sympy.zeros(2, 1)
    lagrangian = losses = sympy.Integer(0)
    for k, i in enumerate(arms):
        mass, length = value(f"m{i}"), value(f"l{i}")
        along = sympy.Matrix([sympy.sin(q[k]), -sympy.cos(q[k])])
        if model == "elastic":
            lagrangian -= value(f"k{i}") * (q[2 + k] - length) ** 2 / 2
            length = q[2 + k]
        centre = joint + length * along
        if model == "compound":
            centre = joint + number(scene.get(f"c{i}", str(length / 2))) * along
            lagrangian += number(scene.get(f"i{i}", str(mass * length**2 / 12))) * v[k] ** 2 / 2
        joint += length * along
        speed = centre.jacobian(q) * v
        gap = centre - sympy.Matrix([value("source_x"), value("source_y")])
        pull = value("gm") / sympy.sqrt(gap.dot(gap) + value("softening") ** 2)
        lagrangian += mass * (speed.dot(speed) / 2 + (pull if model == "space" else -value("g") * centre[1]))
        turning = v[k] - (v[k - 1] if k else 0)
        losses += (value("b") * speed.dot(speed) + value(f"friction{i}") * turning**2) / 2
    momenta = sympy.Matrix([lagrangian]).jacobian(v).T
    forces = sympy.Matrix([lagrangian]).jacobian(q).T - sympy.Matrix([losses]).jacobian(v).T
    accelerations = momenta.jacobian(v).LUsolve(forces - momenta.jacobian(q) * v)
    state = [symbol for pair in zip(q, v) for symbol in pair]
    rates = sympy.Matrix([rate for pair in zip(v, accelerations) for rate in pair])
    return state, rates, [value(re.sub("^r", "l", symbol.name)) for symbol in state]


def scene_of(words: str) -> Scene:
    return dict(word.split("=") for word in words.split())


@cache
def compiled(words: str, with_tangents: bool) -> Callable[[float, Any], Any]:
    state, rates, _ = equations(words)
    slopes = sympy.lambdify([state], list(rates), "math", cse=True)
    if not with_tangents:
        return lambda _, y: slopes(y)
    jacobian = sympy.lambdify([state], list(rates.jacobian(state)), "math", cse=True)
    return lambda _, y: [*slopes(y[:4]), *(np.reshape(jacobian(y[:4]), (4, 4)) @ y[4:].reshape(4, 4)).flat]


def run(words: str, time: float, start: Sequence[float] = (), tangents: bool = False, **more: Any) -> Any:
    first = list(start) or [float(value) for value in equations(words)[2]]
    if tangents:
        first += np.eye(4).ravel().tolist()
    return solve_ivp(compiled(words, tangents), (0, time), first, "DOP853", rtol=3e-14, atol=3e-14, **more)


def end_state(words: str, known: list[float]) -> list[float]:
    end = run(words, float(scene_of(words)["time"])).y[:, -1]
    # The laboratory's orbit is recorded without its whole turns.
    turns = np.round((end - known) / (2 * np.pi)) * (np.arange(len(end)) % 2 == 0)
    return list(end - 2 * np.pi * turns)


def first_flip(words: str, _: list[float]) -> list[float]:
    times = run(words, 10, events=lambda _, y: max(abs(y[0]), abs(y[2])) - np.pi).t_events[0]
    return [times[0] if len(times) else np.inf]


def exponent(words: str, _: list[float]) -> list[float]:
    time = float(scene_of(words)["time"])
    nudge = run(words, time, tangents=True).y[4:, -1].reshape(4, 4) @ [1, 0, 1, 0]
    return [np.log(np.linalg.norm(nudge) / np.sqrt(2)) / time]


def deep_pixels(words: str, _: list[float]) -> list[float]:
    """By RK4 at dt 0.005, for (row, column) = (1, 2) and (6, 5) of 8×8."""
    scene = scene_of(words)
    mpmath.mp.dps = 40 - int(np.log10(float(scene["width"])))
    state, rates, _ = equations("")
    function = sympy.lambdify([state], list(rates), "mpmath", cse=True)
    h, cell = mpmath.mpf("0.005"), mpmath.mpf(scene["width"]) / 8
    found = []
    for row, column in ((1, 2), (6, 5)):
        y = np.array([mpmath.mpf("2.2") + cell * (column - 3.5), 0, mpmath.mpf("2.6") - cell * (row - 3.5), 0])
        for _step in range(round(float(scene["time"]) / 0.005)):
            k1 = np.array(function(y))
            k2 = np.array(function(y + k1 * h / 2))
            k3 = np.array(function(y + k2 * h / 2))
            y = y + (k1 + 2 * k2 + 2 * k3 + np.array(function(y + k3 * h))) * h / 6
        found += [float(part) for part in y]
    return found


def orbit(_: str, known: list[float]) -> list[float]:
    """The angle that is recorded to fewer digits is held, and the orbit must rest again."""
    rods = "model=compound g=9.8"
    free = 0 if len(str(abs(known[0]))) > len(str(abs(known[1]))) else 1

    def start_at(angle: float) -> list[float]:
        return [known[0] if free else angle, 0, angle if free else known[1], 0]

    angle, half = fsolve(lambda x: run(rods, x[1], start_at(x[0])).y[1::2, -1], [known[free], known[2] / 2])
    monodromy = run(rods, 2 * half, start_at(angle), tangents=True).y[4:, -1].reshape(4, 4)
    return [*start_at(angle)[::2], 2 * half, (np.trace(monodromy) - 2) / 2]


TABLES = {
    "known_states": (end_state, 1e-8),
    "known_family_states": (end_state, 1e-8),
    "known_flips": (first_flip, 1e-7),
    "known_exponents": (exponent, 1e-6),
    "known_orbits": (orbit, 1e-4),
    "known_deep_views": (deep_pixels, 1e-7),
}


def main() -> int:
    header = (Path(__file__).parents[1] / "support/reference.hpp").read_text()
    header = re.sub(r'"\s+"|//.*', "", header).replace("std::numeric_limits<double>::infinity()", "inf")
    faults = 0
    for name, (compute, tolerance) in TABLES.items():
        table = header.split(name)[1].split(";")[0]
        for words, numbers in re.findall(r'"(.*?)",([^"]*)', table):
            known = [float(text) for text in re.findall(r"inf|-?\d[\d.]*(?:e-\d+)?", numbers)]
            found = compute(words, known)
            agrees = np.allclose(found, known, rtol=0, atol=tolerance)
            faults += not agrees
            print("ok   " if agrees else "WRONG", words, *(f"{x:.11g}" for x in found), flush=True)
    return faults


if __name__ == "__main__":
    sys.exit(main())
