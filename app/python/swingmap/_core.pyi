from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

version: str
most_table_lines: int

class Call:
    def __init__(
        self,
        command: str,
        options: Sequence[tuple[str, bytes]],
        scene_file: bytes,
        recording_file: bytes,
        system: Sequence[tuple[str, str]] | None,
    ) -> None: ...

class CommandThread:
    def has_ended(self) -> bool: ...
    def stop(self) -> None: ...
    def take_messages(self) -> list[tuple[bool, str]]:
        """Whether each is a warning, and its text."""
    def outcome(self) -> tuple[bytes, str, float]:
        """The printed table, and for a fit, its scene and its RMS error."""

def start(call: Call) -> CommandThread: ...
def start_evolving(
    call: Call, starts: NDArray[np.float64], names: Sequence[str], ends: NDArray[np.float64]
) -> CommandThread:
    """The two arrays have one shape, of two dimensions, in C order.

    The names, if any, are of the columns. The states fill the front of `ends`, and the job prints
    their variables' names.
    """

def decode_png(png: bytes) -> tuple[bytearray, int, int]:
    """The red, green, blue and alpha bytes, the height and the width."""

def options(command: str) -> list[tuple[str, str, str]]:
    """Each one's name, placeholder and help. A flag has no placeholder."""

def commands() -> list[tuple[str, str, str, bool]]:
    """Each one's name and summary, the fields of any table that it returns, and whether it plots."""
