import locale
import os
import re
import signal
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbclient
import nbformat
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from support import SOURCE, SYSTEMS, ProgramTest, turn_gap

import swingmap

STATE = ["theta1", "omega1", "theta2", "omega2"]
ENDLESS = {"size": (2000, 2000), "time": 1e5, "engine": "cpu", "map": "energy-error"}


class PackageTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error", swingmap.SwingmapWarning)


class Results(PackageTest):
    def test_render_gives_the_programs_array(self):
        for words, options in [
            ("--size 7x5 --center=-1,120deg --set m2=2", dict(size=(7, 5), center=(-1, "120deg"), set={"m2": 2})),
            ("--size 9x4 --map flip --engine gl", dict(size=np.array([9, 4]), map="flip", engine="gl")),
            ("--model triple --volume 3 --time 0.5", dict(model="triple", volume=3, time=np.float32(0.5), dt=None)),
        ]:
            self.program("render -o a.npy", words)
            assert_array_equal(swingmap.render(**options), np.load("a.npy"), strict=True)

    def test_a_picture_has_the_programs_pixels_and_carries_its_scene(self):
        self.program("render -o a.png --size 40x30 --time 2 --palette ember --show-axes")
        picture = swingmap.picture(size=(40, 30), time=2, palette="ember", show_axes=True)
        assert_array_equal(picture, Image.open("a.png").convert("RGB"))
        self.assertEqual(picture._repr_png_(), Path("a.png").read_bytes())
        self.assertEqual(swingmap.picture(picture, show_axes=False).pixels.shape, (30, 40, 3))
        self.assertEqual(swingmap.picture(of="trace", size=(300, 200)).pixels.shape, (200, 300, 3))

    def test_tables_are_the_programs(self):
        chain = dict(model="chain", set={"masses": [1, 3], "springs": (100, 100)})
        for words, table in [
            ("trace --center 1,2 --samples 5", swingmap.trace(center=(1, 2), samples=5)),
            ("section --cross theta1=0 --center 1,1 --size 2x1 --width 0.1 --time 20",
             swingmap.section(cross={"theta1": 0}, center=(1, 1), size=(2, 1), width=0.1, time=20)),
            ("section --model simple --set b=0.5 --sweep drive=5:9 --samples 3 --time 9",
             swingmap.section(model="simple", set={"b": 0.5}, sweep={"drive": (5, 9)}, samples=3, time=9)),
            ("islands --model compound --set g=9.8 --near 2.5,0.25",
             swingmap.islands(model="compound", set={"g": 9.8}, near=(2.5, 0.25))),
            ("bands --model chain --set masses=1,3 --set springs=100,100", swingmap.bands(**chain)),
        ]:
            self.program(words, "-o a.csv")
            written = np.genfromtxt("a.csv", delimiter=",", names=True, ndmin=1)
            self.assertEqual(table.dtype.names, written.dtype.names)
            self.assertGreater(len(table), 0)
            self.assertEqual(table.tolist(), written.tolist())

    def test_closed_forms(self):
        assert_allclose(swingmap.modes()["frequency_hz"], np.sqrt(9.81 * (2 + np.sqrt(2) * np.array([-1, 1]))) / (2 * np.pi))
        spring = {"coordinates": ["x"], "lagrangian": "x'^2/2 - k*x^2/2", "parameters": {"k": 1}}
        run = swingmap.trace(system=spring, set={"k": 4, "x": 1}, time=3)
        assert_allclose(run["x"], np.cos(2 * run["t"]), atol=1e-10)
        decay = swingmap.spectrum(system=["x' = -x", "y' = -3*y"], set={"x": 1}, time=200, skip=20)
        assert_allclose(decay, [-1, -3], atol=1e-6)
        self.assertEqual((decay.errors.shape, decay.dimension, type(decay.sum())), ((2,), 0, np.float64))
        branch = swingmap.orbit(system={"equations": "x' = r - x^2", "parameters": {"r": 1}}, set={"x": 1}, sweep={"r": (1, -1)})
        assert_allclose(branch["r"][branch["event"] == "fold"], [0], atol=1e-9)
        crossings = swingmap.section(system=spring, cross="x=0", starts={"x": [1, -1]}, time=7)
        self.assertEqual(crossings["start"].tolist(), [0, 1])
        assert_allclose(crossings["t"], [1.5 * np.pi, 0.5 * np.pi])

    def test_a_fit_finds_the_truth_from_arrays(self):
        run = swingmap.trace(center=(2, 2.5), set={"l1": 0.3, "l2": 0.2}, time=3, samples=301)
        fit = swingmap.fit(run[["t", "theta1", "theta2"]], set={"l1": 0.35, "l2": 0.17}, free=["l1", "l2"])
        assert_allclose([fit.values["l1"], fit.values["l2"]], [0.3, 0.2], rtol=1e-5)
        self.assertLess(fit.rms, 1e-4)
        assert_allclose(swingmap.trace(fit.scene, samples=301)["theta1"], run["theta1"], atol=1e-3)

    def test_save_writes_any_kind_of_file(self):
        swingmap.save("a.pdf", of="trace", center=(1, 1))
        swingmap.save(Path("-a b.html"), center=(1, 1), time=0.25)
        self.assertTrue(Path("a.pdf").read_bytes().startswith(b"%PDF"))
        self.assertEqual(swingmap.trace("-a b.html")["t"][-1], 0.25)


class Evolve(PackageTest):
    def test_meets_the_reference_values_of_typed_systems(self):
        for path in SYSTEMS.glob("*.toml"):
            wanted = [float(x) for x in path.read_text().splitlines()[0].split(":")[1].split()]
            start = swingmap.trace(path, samples=2)[0].tolist()[1 : 1 + len(wanted)]
            assert_allclose(swingmap.evolve([start], path), [wanted], atol=1e-8, err_msg=path.name)

    def test_is_as_accurate_as_trace_and_keeps_turns_and_shape(self):
        starts = np.random.default_rng(1).uniform(-9, 9, (3, 2, 4))
        ends = swingmap.evolve(starts, time=2, set={"m2": 2})
        for start, end in zip(starts.reshape(-1, 4), ends.reshape(-1, 4)):
            run = swingmap.trace(set={"m2": 2, **dict(zip(STATE, start))}, time=2, samples=2)
            assert_allclose(end, run[STATE][-1].tolist(), atol=1e-9)
        assert_array_equal(swingmap.evolve(starts[0, 0], time=2, set={"m2": 2}), ends[0, 0])

    def test_follows_tiny_values_and_jumps(self):
        assert_allclose(swingmap.evolve([[1e-12, 0]], system="x'' = -x", time=20), [[1e-12 * np.cos(20), -1e-12 * np.sin(20)]], rtol=1e-9)
        assert_allclose(swingmap.evolve([[1, 0]], system="x'' = -sign(x)", time=8**0.5), [[-1, 0]], atol=1e-8)

    def test_with_a_named_integrator_it_is_the_map(self):
        view = dict(size=(6, 4), center=(0.3, 0.2), precision="double")
        for method in [dict(integrator="rk4"), dict(integrator="dop853", dt=0.02), dict(tolerance=1e-9)]:
            ends = swingmap.evolve(swingmap.render(time=0, **view), time=1.003, precision="double", **method)
            self.assertLess(turn_gap(ends, swingmap.render(time=1.003, **view, **method)).max(), 1e-12)

    def test_fast_starts_get_a_step_that_suits_them(self):
        starts = np.random.default_rng(2).uniform(-1, 1, (100, 4)) * [3, 200, 3, 200]
        rough = swingmap.evolve(starts, time=0.05, integrator="rk4")
        assert_allclose(rough[:, ::2], swingmap.evolve(starts, time=0.05)[:, ::2], atol=1e-3)
        with self.assertWarnsRegex(swingmap.SwingmapWarning, "drifts"):
            swingmap.evolve(starts, time=0.05, dt=0.005)

    def test_a_runaway_is_nan_and_spoils_no_other(self):
        with self.assertWarnsRegex(swingmap.SwingmapWarning, "1 starts blew up"):
            assert_allclose(swingmap.evolve([[1], [-1]], system="x' = x^2", time=2), [[np.nan], [-1 / 3]])


class Manners(PackageTest):
    def test_bad_input_is_a_value_error_that_names_the_cause(self):
        for words, call in [
            ("did you mean 'show_axes'", lambda: swingmap.picture(show_axis=True)),
            ("unknown option 'help'", lambda: swingmap.render(help=True)),
            ("`time`: ", lambda: swingmap.render(time=-1)),
            ("did you mean 'flip'", lambda: swingmap.render(map="flop")),
            ("missing.toml", lambda: swingmap.trace("missing.toml")),
            ("scene.toml", lambda: swingmap.trace(swingmap.Scene("time = = 3"))),
            ("column 8", lambda: swingmap.trace(system="x'' = -q")),
            ("theta1, omega1, theta2, omega2", lambda: swingmap.evolve(np.zeros((2, 3)))),
            ("omega1 is nan in the start with index 1", lambda: swingmap.evolve([[0] * 4, [0, np.nan, 0, 0]])),
            ("real numbers", lambda: swingmap.evolve(np.zeros((2, 4), complex))),
            ("go in `set`", lambda: swingmap.render(g=3)),
            ("has no plot", lambda: swingmap.picture(of="modes")),
            ("swingmap.save", lambda: swingmap.render(sweep={"g": (1, 2)})),
        ]:
            with self.subTest(words), self.assertRaisesRegex(ValueError, re.escape(words)):
                call()

    def test_an_idle_option_warns_at_the_callers_line(self):
        with self.assertWarnsRegex(swingmap.SwingmapWarning, "`palette` does nothing") as caught:
            swingmap.render(size=(2, 2), palette="ember")
        self.assertEqual(caught.filename, __file__)
        with self.assertWarnsRegex(swingmap.SwingmapWarning, "theta1 does nothing"):
            swingmap.evolve([[1, 0, 1, 0]], set={"theta1": 2})

    def test_every_option_of_the_program_is_in_the_help(self):
        for command in ("render", "section", "fit"):
            printed = subprocess.check_output([os.environ["SWINGMAP_PROGRAM"], command, "--help"], text=True)
            names = set(re.findall(r"^ +--([-a-z]+)", printed, re.M)) - {"version", "help"}
            self.assertGreater(len(names), 30)
            for name in names:
                self.assertIn(f"\n{name.replace('-', '_')}=", getattr(swingmap, command).__doc__)

    def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_work(self):
        for call in [
            lambda: swingmap.render(**ENDLESS),
            lambda: swingmap.evolve(np.full((10**5, 4), 2.0), time=1e5),
            lambda: swingmap.spectrum(center=(2, 2), time=1e7),
        ]:
            # Without the GIL, that thread would never send it.
            threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, call)
        self.assertEqual(swingmap.render(size=(2, 3)).shape, (3, 2, 4))

    def test_threads_get_the_same_results_at_once(self):
        def one(i):
            return swingmap.render(size=(30, 30), set={"m2": 1 + i}, engine=("cpu", "gl")[i % 2], threads=1 + i % 3)

        with ThreadPoolExecutor(4) as pool:
            for i, result in enumerate(pool.map(one, range(8))):
                assert_array_equal(result, one(i))

    def test_nothing_in_the_process_changes(self):
        def state():
            status = Path("/proc/self/status").read_text()
            handlers = [int(re.search(rf"{name}:\s*(\w+)", status)[1], 16) % 2**31 for name in ("SigIgn", "SigCgt", "SigBlk")]
            return handlers, locale.setlocale(locale.LC_ALL), os.getcwd(), re.search("Umask.*", status)[0], sys.float_info.min / 2 > 0

        self.addCleanup(signal.signal, signal.SIGPIPE, signal.signal(signal.SIGPIPE, signal.SIG_DFL))
        before = state()
        swingmap.picture(size=(20, 20), show_axes=True, threads=1)
        swingmap.save("a.gif", size=(16, 16), time=0.2)
        swingmap.render(size=(4, 4), engine="gl")
        self.assertEqual(state(), before)
        self.assertNotRegex(Path("/proc/self/maps").read_text(), "glfw|imgui")

    def test_python_can_end_while_a_daemon_thread_works(self):
        code = f"""import swingmap, threading, time
threading.Thread(target=lambda: swingmap.render(**{ENDLESS}), daemon=True).start()
time.sleep(1)"""
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))


class Notebook(PackageTest):
    def test_the_example_runs_and_shows_pictures(self):
        notebook = nbformat.read(SOURCE / "docs/example.ipynb", 4)
        nbclient.execute(notebook)
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        self.assertEqual(sum("image/png" in output.get("data", {}) for output in outputs), 3)
        self.assertNotIn("Warning", str([output.get("text") for output in outputs]))
