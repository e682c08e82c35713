"""For tests that use the built program, each in an empty folder."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np

SOURCE = Path(__file__).resolve().parents[2]
SYSTEMS = SOURCE / "tests/samples/systems"


def turn_gap(a, b):
    return np.abs((a - b + np.pi) % (2 * np.pi) - np.pi)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder)
        homes = {f"XDG_{name}_HOME": folder for name in ("CACHE", "CONFIG", "STATE")}
        self.enterContext(mock.patch.dict(os.environ, homes, MESA_SHADER_CACHE_DISABLE="1"))

    def program(self, *words, status=0):
        """Returns what it said."""
        words = [part for word in words for part in (word.split() if isinstance(word, str) else [word])]
        done = subprocess.run([os.environ["SWINGMAP_PROGRAM"], *words], capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr
