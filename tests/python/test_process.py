"""The package among whatever else a Python program does."""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal
from support import SOURCE
from test_package import STATE, PackageTest

import swingmap


class Process(PackageTest):
    def script(self, code, **environment):
        """Runs it in a process of its own, and returns what it printed."""
        done = subprocess.run([sys.executable, "-c", "import swingmap, numpy as np\n" + code],
                              capture_output=True, text=True, env={**os.environ, **environment}, timeout=900)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_code_and_its_constants_may_lie_gigabytes_apart(self):
        # Each gap between the large arrays has room for a page of code or of constants, but not both.
        self.script("""import mmap
kept = []
for i, model in enumerate(["simple", "double", "compound", "triple", "elastic"] * 2):
    pages = []
    for _ in range(8):
        kept.append(mmap.mmap(-1, 3 << 30, prot=0))
        pages += [mmap.mmap(-1, 4096 * size) for size in (1, 2, 3, 1)]
    kept += pages[1::2]
    del pages
    assert np.isfinite(swingmap.render(model=model, map=("state", "lyapunov")[i % 2], size=(2, 2), time=1)).all()
""")

    def test_a_worker_forked_after_gl_works_or_names_the_remedy(self):
        printed = self.script("""import multiprocessing
def work(engine):
    try:
        return swingmap.render(size=(400, 400), time=3, engine=engine).sum() == here
    except RuntimeError as error:
        return error
here = swingmap.render(size=(400, 400), time=3, engine="cpu").sum()
swingmap.render(size=(8, 8), engine="gl")
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(*pool.map(work, ["auto", "cpu", "gl"]))
""")
        self.assertRegex(printed, 'True True .*get_context\\("spawn"\\)')

    def test_a_worker_forked_during_a_job_names_the_remedy(self):
        printed = self.script("""import os, threading, time
threading.Thread(target=lambda: swingmap.spectrum(center=(2, 2), time=1e7), daemon=True).start()
while not swingmap._running._unfinished:
    time.sleep(0.01)
if os.fork() == 0:
    try:
        swingmap.render(size=(2, 2))
    except RuntimeError as error:
        print(error, flush=True)
    os._exit(0)
os.wait()
""")
        self.assertIn("spawn", printed)

    def test_no_locale_changes_a_result(self):
        if os.environ.get("SWINGMAP_CONDA") and not Path("/usr/share/i18n/locales/tr_TR").exists():
            self.skipTest("conda-forge has no locales")
        subprocess.run("localedef -i tr_TR -f ISO-8859-9 ./tr_TR".split(), check=True)
        code = """import hashlib, locale
locale.setlocale(locale.LC_ALL, {!r})
png = swingmap.picture(center=("PI/2", 2.6), width=1e-30, size=(9, 9), time=1.5, show_axes=True).png
swingmap.save("a.svg", of="trace", time=1.5, set={{"\\u03b81": 0.5}})
print(hashlib.sha1(png).hexdigest(), open("a.svg").read())
"""
        self.assertEqual(self.script(code.format("tr_TR"), LOCPATH=os.getcwd()), self.script(code.format("C")))

    def test_a_thousand_systems_leave_memory_level(self):
        growth = self.script("""import resource
for i in range(1000):
    swingmap.render(system=f"x'' = -sin(x) - {i}*x/1024", size=(2, 2), time=0.1, dt=0.05)
    if i == 199:
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
""")
        self.assertLess(int(growth), 8000)

    def test_a_recording_is_not_replaced_by_its_fit(self):
        swingmap.save("r.csv", of="trace", center=(2, 1), time=2)
        with self.assertRaisesRegex(ValueError, "read as input"):
            swingmap.save("r.csv", of="fit", recording="r.csv")
        self.assertAlmostEqual(swingmap.fit("r.csv", free="l1").values["l1"], 1)
        # Each call answers only for what it reads itself.
        swingmap.save("r.csv", of="trace", center=(2, 1), time=3)


class Frames(PackageTest):
    def setUp(self):
        super().setUp()
        self.starts = np.random.default_rng(1).uniform(-1, 1, (5, 4))
        self.frame = pd.DataFrame(self.starts, columns=STATE)[STATE[::-1]]

    def test_evolve_goes_by_names(self):
        ends = swingmap.evolve(self.starts, time=1)
        labelled = self.frame.assign(t=0.0, label="a")
        for table in (self.frame, labelled, labelled.set_index("theta2"), dict(self.frame),
                      self.frame.to_records(index=False), pd.DataFrame(self.starts)):
            assert_array_equal(swingmap.evolve(table, time=1), ends)
        in_degrees = self.frame.assign(theta1=np.degrees(self.frame.theta1)).rename(columns={"theta1": "θ1 (deg)"})
        assert_allclose(swingmap.evolve(in_degrees, time=1), ends, atol=1e-10)
        for words, table in [("no column named omega2", self.frame[STATE[:3]]),
                             ("share one g", self.frame.assign(g=1.0)),
                             ("are both 'theta1'", self.frame[[*STATE, "theta1"]])]:
            with self.assertRaisesRegex(ValueError, words):
                swingmap.evolve(table)

    def test_section_goes_by_names(self):
        def points(starts):
            return swingmap.section(starts=starts, period=0.5, time=1)

        assert_array_equal(points(self.frame.iloc[::-1][::-1]), points(dict(zip(STATE, self.starts.T))))
        with self.assertRaisesRegex(ValueError, "the limit is"):
            points({"theta1": np.zeros(30_000_000)})

    def test_fit_goes_by_names_and_takes_the_time_from_an_index(self):
        frame = pd.DataFrame(swingmap.trace(center=(2, 1), time=2, samples=201)).assign(note="a")
        elapsed = pd.to_timedelta(frame.t, "s")
        angles = frame[["theta2", "theta1"]]
        for table in (frame[frame.columns[::-1]], frame.set_index("t"), angles.assign(when=elapsed),
                      angles.set_index(pd.Timestamp("2026-05-03", tz="UTC") + pd.Index(elapsed.values))):
            found = swingmap.fit(table, set={"l1": 1.2}, free="l1").values
            assert_allclose([found["l1"], found["theta1"]], [1, 2], atol=1e-6)


class Distribution(PackageTest):
    def test_a_source_distribution_makes_another_outside_git(self):
        def unpacked(source, folder):
            Path(folder).mkdir()
            code = f"import wheel_builder; print(wheel_builder.build_sdist({os.path.abspath(folder)!r}))"
            name = subprocess.check_output([sys.executable, "-B", "-c", code], cwd=source, text=True,
                                           env={**os.environ, "PYTHONPATH": "app/python", "PATH": ""}).strip()
            with tarfile.open(Path(folder, name)) as archive:
                archive.extractall(folder)
                return Path(folder, name.removesuffix(".tar.gz")), archive.getnames()

        first, names = unpacked(SOURCE, "first")
        self.assertEqual(unpacked(first, "second")[1], names)
        self.assertTrue((first / "core/base/table.cpp").exists())
        self.assertRegex((first / "PKG-INFO").read_text(), f"(?s)^Metadata-Version: 2.2.*\nVersion: {swingmap.__version__}\n")
