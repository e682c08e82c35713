"""The double-pendulum fractal, and any system that you type, as NumPy arrays and pictures.

Each function takes a scene, which may be left out, and then options that change it. The keywords
are the command line's options with _ for -. Pairs are tuples, `set` is a dict, and `system` is a
dict like a scene's [system] table:

    swingmap.render(map="flip", size=(400, 400), time=30, set={"m2": 2})
    swingmap.trace(system={"equations": "x'' = -x^3"}, set={"x": 1})

Bad input raises ValueError. A result that may be wrong comes with a SwingmapWarning.
"""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._options import options_help
from ._results import FileName, Fit, Picture, Scene, Spectrum, SwingmapWarning, Table
from ._running import SceneSource, running
from ._tables import names_and_rows

__version__ = _core.version
__all__ = [
    "Fit",
    "Picture",
    "Scene",
    "Spectrum",
    "SwingmapWarning",
    "evolve",
    "fit",
    "picture",
    "render",
    "save",
    "spectrum",
]

_FILE_OPTIONS = ("sweep", "to", "fps", "duration", "shard", "with_scene")
_Function = TypeVar("_Function", bound=Callable[..., Any])


def _with_options(command: str) -> Callable[[_Function], _Function]:
    def document(function: _Function) -> _Function:
        function.__doc__ = f"{inspect.getdoc(function)}\n\nOptions:\n\n{options_help(command)}"
        return function

    return document


def _table(command: str, scene: SceneSource, options: Mapping[str, Any]) -> Table:
    with running(command) as run:
        return run.table_of(run.write(scene, options, "-")[0])


def _check_still(command: str, options: Mapping[str, Any]) -> None:
    for name in _FILE_OPTIONS if command == "render" else ():
        if options.get(name):
            raise ValueError(f"`{name}` gives more than one map. Write files with swingmap.save.")


@_with_options("render")
def render(scene: SceneSource = None, **options: Any) -> NDArray[np.float64]:
    """Compute a map's values: the array that `swingmap render -o x.npy` writes.

    Its shape is (rows, columns), with a last axis if each cell has several numbers.
    """
    _check_still("render", options)
    with running("render") as run:
        run.write(scene, options, run.folder / "map.npy")
        values: NDArray[np.float64] = np.load(run.folder / "map.npy")
        return values


@_with_options("evolve")
def evolve(starts: Any, scene: SceneSource = None, **options: Any) -> NDArray[np.float64]:
    """Take each start, a row of an N × state array, to the state at `time`.

    A data frame, a dict of columns or a structured array is read by its columns' names. The result
    has a row for each start, in the state's own order, and its angles are continuous. It is as
    accurate as `trace`, unless the integrator, step, tolerance or single precision is chosen.
    """
    names, given = names_and_rows(starts)
    if given.shape[-1:] in ((), (0,)) or given.dtype.kind not in "iuf":
        raise ValueError("the starts are not an array of real numbers. Give a row for each start.")
    if len(given) == 0:
        return np.empty(given.shape)
    rows = np.ascontiguousarray(given, np.float64).reshape(-1, given.shape[-1])
    ends = np.empty(rows.shape)
    with running("evolve") as run:
        state = run.wait(_core.start_evolving(run.call(scene, options, None), rows, names, ends))[0]
    size = len(state.split(b","))
    return ends.ravel()[: len(rows) * size].reshape(*given.shape[:-1], size)


@_with_options("render")
def picture(scene: SceneSource = None, *, of: str = "render", **options: Any) -> Picture:
    """Draw a map, or the plot `of` another function such as "trace", with that one's options."""
    if of == "evolve" or any(name == of and not plots for name, _, _, plots in _core.commands()):
        raise ValueError(f"{of} has no plot. Call swingmap.{of} for its numbers.")
    _check_still(of, options)
    with running(of) as run:
        run.write(scene, options, run.folder / "picture.png")
        return Picture((run.folder / "picture.png").read_bytes())


@_with_options("render")
def save(path: FileName, scene: SceneSource = None, *, of: str = "render", **options: Any) -> None:
    """Write any file that the command `of` can: a poster, a PDF, a movie, a page or a table."""
    with running(of) as run:
        run.write(scene, options, Path(path).absolute())


@_with_options("spectrum")
def spectrum(scene: SceneSource = None, **options: Any) -> Spectrum:
    """Find every Lyapunov exponent of the pendulum at the view's centre, largest first.

    The array also has their `errors`, and the Kaplan–Yorke `dimension`.
    """
    with running("spectrum") as run:
        table = run.table_of(run.write(scene, options, "-")[0])
        exponents = np.array(table["exponent"], np.float64).view(Spectrum)
        exponents.errors = np.array(table["error"], np.float64)
        said = next(finding for finding in run.findings if "Kaplan" in finding)
        exponents.dimension = float(said.split()[-1].rstrip("."))
        return exponents


@_with_options("fit")
def fit(recording: Any, scene: SceneSource = None, **options: Any) -> Fit:
    """Fit a model to a recording: a file, a dict of columns, a data frame or an array."""
    with running("fit") as run:
        printed, fitted, rms = run.write(scene, {**options, "recording": recording}, "-")
        return Fit(run.table_of(printed), rms, Scene(fitted), tuple(run.findings))


def _table_function(command: str, description: str) -> Callable[..., Table]:
    def function(scene: SceneSource = None, **options: Any) -> Table:
        return _table(command, scene, options)

    function.__name__ = function.__qualname__ = command
    function.__doc__ = description
    return _with_options(command)(function)


# Every other command returns its table: trace, section, islands and so on.
for _name, _summary, _fields, _ in _core.commands():
    if _fields:
        globals()[_name] = _table_function(_name, f"{_summary}.\n\nThe fields are {_fields}.")
        __all__.append(_name)

if TYPE_CHECKING:

    def __getattr__(name: str) -> Callable[..., Table]: ...
