"""What the functions give back, where a plain array will not do."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional, Union

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core

FileName = Union[str, "os.PathLike[str]"]
Table = NDArray[np.void]


class SwingmapWarning(UserWarning):
    """A result may be wrong, or an option had no effect."""


class Spectrum(np.ndarray[Any, np.dtype[np.float64]]):
    """An array of Lyapunov exponents, largest first."""

    errors: NDArray[np.float64]
    """The standard error of each."""
    dimension: float
    """Kaplan and Yorke's."""

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        # What is worked out from exponents has no such errors.
        return np.asarray(array)[()]


@dataclass(frozen=True)
class Scene:
    """The text of a scene file. It can stand wherever a scene file's name can."""

    toml: str

    def save(self, path: FileName) -> None:
        Path(path).write_text(self.toml, encoding="utf-8")


@dataclass(frozen=True)
class Picture:
    """A PNG, which a notebook shows. It carries its scene, and can stand for that."""

    png: bytes = field(repr=False)

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """Red, green and blue, with shape (height, width, 3) and the top row first."""
        colours, height, width = _core.decode_png(self.png)
        return np.frombuffer(colours, np.uint8).reshape(height, width, 4)[..., :3].copy()

    def save(self, path: FileName) -> None:
        if Path(path).suffix.lower() != ".png":
            raise ValueError("a picture is a PNG. End the name with .png, or use swingmap.save.")
        Path(path).write_bytes(self.png)

    def __array__(self, dtype: DTypeLike = None, copy: Optional[bool] = None) -> NDArray[Any]:
        return np.asarray(self.pixels, dtype)

    def _repr_png_(self) -> bytes:
        return self.png


@dataclass(frozen=True)
class Fit:
    """A model that was fitted to a recording."""

    estimates: Table
    """The fields name, value and error, for each parameter and start value."""
    rms: float
    """The root mean square error of the variable that is followed worst."""
    scene: Scene = field(repr=False)
    """The fitted pendulum, which starts at the recording's first row."""
    findings: tuple[str, ...]
    """What the command line prints about the fit, a sentence or two each."""

    @property
    def values(self) -> dict[str, float]:
        return {str(row["name"]): float(row["value"]) for row in self.estimates}
