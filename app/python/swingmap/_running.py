"""Runs one of the program's commands, and brings back what it gives."""

import atexit
import io
import logging
import os
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Optional, Union

import numpy as np

from . import _core
from ._options import as_keywords, option_texts, system_texts
from ._results import FileName, Picture, Scene, SwingmapWarning, Table
from ._tables import write_table

SceneSource = Union[FileName, Scene, Picture, None]

# With the process that each runs in.
_unfinished: dict[_core.CommandThread, int] = {}


@atexit.register
def _stop_unfinished() -> None:
    """A daemon thread's command must not run on while the libraries under it are taken down."""
    for command, process in list(_unfinished.items()):
        if process == os.getpid():
            command.stop()


class Run:
    """One command, with a folder for the files that it reads and writes."""

    def __init__(self, command: str, folder: Path) -> None:
        self.command = command
        self.folder = folder
        self.findings: list[str] = []

    def call(
        self, scene: SceneSource, options: Mapping[str, Any], output: Optional[FileName]
    ) -> _core.Call:
        options = dict(options)
        system = options.pop("system", None)
        recording = options.pop("recording", None) if self.command == "fit" else None
        if options.get("starts") is not None:
            options["starts"] = self._table_file("starts.csv", options["starts"])
        texts = option_texts(self.command, options)
        return _core.Call(
            self.command,
            texts if output is None else [*texts, ("output", os.fsencode(output))],
            os.fsencode(self._scene_file(scene)),
            os.fsencode("" if recording is None else self._table_file("recording.csv", recording)),
            None if system is None else system_texts(system),
        )

    def write(
        self, scene: SceneSource, options: Mapping[str, Any], output: FileName
    ) -> tuple[bytes, str, float]:
        return self.wait(_core.start(self.call(scene, options, output)))

    def wait(self, command: _core.CommandThread) -> tuple[bytes, str, float]:
        began = time.monotonic()
        try:
            _unfinished[command] = os.getpid()
            while not command.has_ended():
                self._hear(command)
                time.sleep(min(1e-4 + (time.monotonic() - began) / 50, 0.02))
        finally:
            command.stop()
            _unfinished.pop(command, None)
        self._hear(command)
        return command.outcome()

    def _hear(self, command: _core.CommandThread) -> None:
        for is_warning, text in command.take_messages():
            message = self.reworded(text)
            if is_warning:
                warnings.warn(message, SwingmapWarning, stacklevel=_depth_of_caller())
            else:
                self.findings.append(message)
                logging.getLogger("swingmap").info("%s", message)

    def reworded(self, message: str) -> str:
        return as_keywords(self.command, message.replace(f"{self.folder}{os.sep}", ""))

    def table_of(self, printed: bytes) -> Table:
        header, _, rows = printed.partition(b"\n")
        names = header.decode().split(",")
        kinds = ["f8"] * len(names)
        if self.command in ("islands", "section"):
            kinds[0] = "i8"
        if self.command in ("fit", "shares"):
            kinds[0] = f"U{max(len(row.split(b',')[0]) for row in rows.splitlines())}"
        if self.command == "orbit" and names[-1] == "event":
            kinds[-1] = "U8"
        # A typed system may give a variable the name of another column.
        fields = [(name + "_" * names[:i].count(name), kinds[i]) for i, name in enumerate(names)]
        if not rows:
            return np.empty(0, fields)
        return np.loadtxt(io.BytesIO(rows), fields, delimiter=",", ndmin=1, encoding="utf-8")

    def _scene_file(self, scene: SceneSource) -> FileName:
        if not isinstance(scene, (Scene, Picture)):
            return "" if scene is None else scene
        path = self.folder / ("scene.toml" if isinstance(scene, Scene) else "scene.png")
        scene.save(path)
        return path

    def _table_file(self, name: str, table: Any) -> FileName:
        """From a file's name, named columns, or rows with no names."""
        if isinstance(table, (str, os.PathLike)):
            return table
        write_table(self.folder / name, table)
        return self.folder / name


def _depth_of_caller() -> int:
    """The stack level, for a warning in the calling function, of the line that used the package."""
    frame, level = sys._getframe(1), 1
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level


@contextmanager
def running(command: str) -> Iterator[Run]:
    # That thread's locks would stay held here for ever.
    if any(process != os.getpid() for process in list(_unfinished.values())):
        raise RuntimeError(
            "this process was forked while another thread was using swingmap. Start workers with "
            'multiprocessing.get_context("spawn").'
        )
    with tempfile.TemporaryDirectory(prefix="swingmap-") as folder:
        run = Run(command, Path(folder))
        try:
            yield run
        except (ValueError, RuntimeError) as error:
            if type(error) in (ValueError, RuntimeError):
                error.args = (run.reworded(str(error)),)
            raise
