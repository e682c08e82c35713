"""Pages in Chromium and Firefox: their numbers against the CPU engine, and their controls."""

import base64
import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose
from PIL import Image
from support import SOURCE, SYSTEMS, ProgramTest, turn_gap

if os.environ.get("SWINGMAP_CONDA") and not (shutil.which("chromium") and shutil.which("chromedriver")):
    print("Skipped: these tests need Chromium and its driver, which conda-forge lacks.")
    sys.exit(77)

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.support.wait import WebDriverWait

# The scene's own cells at its time: their first four numbers, and their colours.
READ_CELLS = """
const size = scene.span.map((span, axis) => Math.round(span / scene.cell[axis]));
const field = new Field(player.gpu, {centre: scene.centre, span: scene.span}, size), gl = player.gpu.gl;
field.advance(momentAt(scene.time).steps);
gl.bindFramebuffer(gl.FRAMEBUFFER, field.settled(scene.time).framebuffers[0]);
const numbers = new Float32Array(4 * field.cells);
gl.readPixels(0, 0, ...size, gl.RGBA, gl.FLOAT, numbers);
const colours = field.picture(scene.time, document.createElement("canvas")).canvas.getContext("2d").getImageData(0, 0, ...size);
return [size, Array.from(numbers, (x) => (Number.isFinite(x) ? x : null)), Array.from(colours.data)];
"""


class Driver(Service):
    """It goes by number, since a bare system has no name for itself."""

    @property
    def service_url(self):
        return f"http://127.0.0.1:{self.port}"

    def is_connectable(self):
        return is_connectable(self.port, "127.0.0.1")

    def send_remote_shutdown_command(self):
        """It is terminated next in any case."""


class PageTest(ProgramTest):
    def setUp(self):
        super().setUp()
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in (
            "headless use-angle=swiftshader enable-unsafe-swiftshader no-first-run disable-quic disable-sync "
            "disable-background-networking disable-component-update disable-dev-shm-usage remote-debugging-pipe"
        ).split():
            options.add_argument("--" + flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.browser = webdriver.Chrome(service=Driver(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.browser.quit)
        self.browser.set_script_timeout(600)
        self.resize(540, 300)

    def tearDown(self):
        self.assertEqual([line for line in self.browser.get_log("browser") if line["level"] == "SEVERE"], [])

    def resize(self, width, height, phone=False):
        self.browser.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride", dict(width=width, height=height, deviceScaleFactor=1, mobile=phone)
        )

    def open(self, *words):
        self.program("render -o page.html", *words)
        self.assertLess(Path("page.html").stat().st_size, 500_000)
        self.browser.get("about:blank")
        self.browser.get(Path("page.html").resolve().as_uri())

    def value(self, expression):
        return self.browser.execute_script("return " + expression)

    def part(self, name):
        return self.browser.find_element("id", name)

    def wait(self, expression):
        WebDriverWait(self.browser, 300, 0.05).until(lambda _: self.value(expression))

    def rest(self):
        self.wait("nextFrame === 0")

    def screen(self):
        return np.asarray(Image.open(io.BytesIO(self.part("map").screenshot_as_png)).convert("RGB"), int)


class Numbers(PageTest):
    def compare(self, *words):
        """Checks the colours, and returns the page's first four numbers of each cell."""
        words = (*words, "--size 24x16")
        self.open(*words)
        (columns, rows), numbers, colours = self.browser.execute_script(READ_CELLS)
        self.program("render -o cpu.png --engine cpu", *words)
        wanted = np.asarray(Image.open("cpu.png").convert("RGB"), int)
        gaps = np.abs(np.reshape(colours, (rows, columns, 4))[..., :3] - wanted).max(axis=2)
        self.assertGreater(wanted.std(axis=(0, 1)).max(), 5)
        self.assertLessEqual(np.quantile(gaps, 0.98), 2, words)
        return np.array(numbers, float).reshape(rows, columns, 4)[::-1]

    def test_states_are_the_cpu_engines(self):
        for words in [
            ["--center 0.3,0.2 --time 1.503"],
            ["--model compound --axes m2,l1 --center 1,0.5 --width 2 --set theta1=2 --time 0.5 --dt 0.002"],
            ["--model simple --axes theta1,drive --set b=0.3 --time 1.5"],
            ["--model triple --integrator dop853 --dt 0.02 --time 0.51"],
            ["--model elastic --time 0.4"],
            ["--model space --axes source_x,theta2 --set theta1=1 --time 0.3 --integrator rk4"],
            ["--energy -15 --time 1"],
            [SYSTEMS / "duffing.toml", "--axes x,gamma --time 4"],
            [SYSTEMS / "magnetic-pendulum.toml", "--time 1 --integrator rk4"],
        ]:
            with self.subTest(words):
                found = self.compare(*words)
                self.program("render -o cpu.npy --size 24x16 --engine cpu --precision double", *words)
                wanted = np.load("cpu.npy")[..., :4]
                gaps = turn_gap(found[..., : wanted.shape[2]], wanted)[~np.isnan(wanted)]
                self.assertGreater(gaps.size, 100)
                self.assertLess(np.median(gaps), 1e-5)
                self.assertLess(np.quantile(gaps, 0.95), 1e-3)

    def test_maps_and_palettes_have_the_cpu_engines_colours(self):
        Path("own.toml").write_text('palette = "mine"\n[palettes]\nmine = ["#001133", "#ffcc00"]')
        for words in [
            ["--fade 1 --palette opal --time 2"],
            ["--map flip --time 3.001"],
            ["own.toml --map lyapunov --time 2"],
            ["--map divergence --nudge 0.01 --time 3"],
            ["--map winding --time 3"],
            ["--map energy --set b=0.2 --time 2"],
            ["--center 1,0.5 --width 3 --rotate 2 --skew 1 --palette-repeat 3 --palette-offset 0.2 --time 1"],
            ["--model elastic --fade 1 --chaos-colour palette --time 0.7"],
        ]:
            with self.subTest(words):
                self.compare(*words)

    def test_a_shore_lies_where_swingmap_puts_it(self):
        words = (SOURCE / "assets/scenes" / "17-leaf.toml", "--time 80 --size 24x16 --width 0.013")
        self.open(*words)
        _, _, colours = self.browser.execute_script(READ_CELLS)
        self.program("render -o cpu.png", *words)
        wanted = np.asarray(Image.open("cpu.png").convert("RGB"), int)
        found = np.reshape(colours, (16, 24, 4))
        # The island is blue-green, and the chaos red.
        is_regular = wanted[..., 1] > wanted[..., 0]
        self.assertTrue(0.25 < is_regular.mean() < 0.75)
        self.assertGreater(((found[..., 1] > found[..., 0]) == is_regular).mean(), 0.9)

    def test_a_tapped_pendulum_is_where_its_trace_says(self):
        self.open("--center 2,1 --set l2=0.5 --time 2")
        self.part("map").send_keys(Keys.ENTER)
        self.wait("!swing.work()")
        self.program("trace page.html -o run.csv --samples 2")
        _, first, _, second, *_ = np.loadtxt("run.csv", delimiter=",", skiprows=1)[-1]
        tip = [np.sin(first) + 0.5 * np.sin(second), -np.cos(first) - 0.5 * np.cos(second)]
        assert_allclose(self.value("Array.from(swing.poses[Math.round(2 / scene.dt)].slice(-3, -1))"), tip, atol=1e-4)


@unittest.skipUnless(shutil.which("firefox-esr") or not os.environ.get("SWINGMAP_CONDA"), "It needs Firefox.")
class Firefox(ProgramTest):
    """Debian has no driver for it, so the page itself reports. Its WebGL needs a display."""

    def test_it_has_the_cpu_engines_colours_in_two_passes(self):
        words = "--model elastic --fade 1 --time 0.7 --size 24x16"
        self.program("render -o page.html", words)
        self.program("render -o cpu.png --engine cpu", words)
        report = f"dump('RESULT ' + JSON.stringify(fault || [player.gpu.stepping.length, (() => {{{READ_CELLS}}})()[2]]) + '\\n')"
        script = f"<script>addEventListener('load', () => {report})</script>"
        Path("page.html").write_text(Path("page.html").read_text("utf-8") + script, "utf-8")
        Path("profile").mkdir()
        settings = ["browser.dom.window.dump.enabled", "webgl.force-enabled", "network.dns.disabled"]
        Path("profile/user.js").write_text("".join(f'user_pref("{name}", true);\n' for name in settings))
        command = ["timeout", "300", "xvfb-run", "-a", "firefox-esr", "--no-remote", "--profile", "profile", Path("page.html").resolve().as_uri()]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True, env={**os.environ, "HOME": os.getcwd()}) as browser:
            try:
                found = json.loads(next(line for line in browser.stdout if line.startswith("RESULT "))[7:])
            finally:
                os.killpg(browser.pid, signal.SIGTERM)
            browser.stdout.read()
        self.assertEqual(found[0], 2, found)
        gaps = np.abs(np.reshape(found[1], (16, 24, 4))[..., :3] - np.asarray(Image.open("cpu.png").convert("RGB"), int))
        self.assertLessEqual(np.quantile(gaps.max(axis=2), 0.98), 2)


class Controls(PageTest):
    def assert_shows_its_view(self):
        self.value("about.open = false")
        self.rest()
        (x, y), (width, height), time = self.value("[player.view.centre, player.view.span, player.time]")
        shown = self.screen()
        rows, columns, _ = shown.shape
        self.program(f"render -o cpu.png --center={x},{y} --width {width} --height {height} --time {time} --size {columns}x{rows}")
        gaps = np.abs(shown - np.asarray(Image.open("cpu.png").convert("RGB"), int)).max(axis=2)
        # The title lies over the rest.
        self.assertLessEqual(np.quantile(gaps[60:], 0.95), 2)

    def touch(self, kind, *points):
        places = [dict(x=x, y=y, id=i) for i, (x, y) in enumerate(points)]
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", dict(type=kind, touchPoints=places))

    def test_the_mouse_pans_zooms_and_picks(self):
        self.open("--time 1")
        self.assertIn("Its colour shows its θ₁ and θ₂", self.part("about").text)
        self.assertTrue(self.part("key").is_displayed())
        self.assert_shows_its_view()
        pixel = self.value("player.view.span[0] / player.screen[0]")
        actions = webdriver.ActionChains
        actions(self.browser).drag_and_drop_by_offset(self.part("map"), 50, 30).perform()
        assert_allclose(self.value("player.view.centre"), [-50 * pixel, 30 * pixel])
        self.assertFalse(self.part("swing").is_displayed())

        under = "placeIn(player.view, [100 / player.screen[0], 1 - 120 / player.screen[1]])"
        before = self.value(under)
        actions(self.browser).scroll_from_origin(ScrollOrigin.from_viewport(100, 120), 0, -500).perform()
        self.wait(f"player.view.span[0] / player.screen[0] < {pixel / 2}")
        assert_allclose(self.value(under), before)
        self.assert_shows_its_view()

        actions(self.browser).click(self.part("map")).perform()
        self.rest()
        shown = [float(x.replace("−", "-")) for x in re.findall(r"= (\S+) rad", self.part("place").text)]
        assert_allclose(shown, self.value("player.view.centre"), atol=pixel)
        self.part("close").click()
        self.part("home").click()
        self.rest()
        self.assertFalse(self.part("swing").is_displayed())
        self.assertEqual(self.value("player.view.centre"), [0, 0])

    def test_it_scrubs_both_ways_and_plays(self):
        self.open("--time 2")
        for offset, least, most in [(-0.22, 0.3, 0.8), (0.17, 1.1, 1.6)]:
            webdriver.ActionChains(self.browser).move_to_element_with_offset(self.part("time"), offset * self.part("time").rect["width"], 0).click().perform()
            self.assert_shows_its_view()
            self.assertTrue(least < float(self.part("clock").text.split()[0]) < most)
        self.part("play").click()
        self.wait("player.time === 2")
        self.assert_shows_its_view()
        self.assertEqual(self.part("play").text, "Play")
        self.part("map").send_keys(" ")
        self.wait("player.time > 0 && player.time < 2")

    def test_fingers_pinch_and_tap_on_a_phone(self):
        self.resize(320, 480, phone=True)
        self.open("--time 1 --angle-unit degrees")
        self.rest()
        self.assertLessEqual(self.value("element('save').getBoundingClientRect().right"), 320)
        self.value("about.open = false")
        width = self.value("player.view.span[0]")
        self.touch("touchStart", (120, 200), (200, 200))
        for spread in (50, 80, 120):
            self.touch("touchMove", (160 - spread, 200), (160 + spread, 200))
        self.touch("touchEnd")
        self.assert_shows_its_view()
        self.assertAlmostEqual(self.value("player.view.span[0]"), width / 3, 3)
        self.touch("touchStart", (40, 300))
        self.touch("touchEnd")
        self.wait("!element('swing').hidden")
        self.assertRegex(self.part("place").text, r"θ₁ = −45\.0+°")

    def test_nothing_covers_a_tapped_pixel_on_a_small_phone(self):
        self.resize(375, 553, phone=True)
        self.open("--time 0.2 --size 16x16")
        self.value("about.open = false")
        for y in (60, 220, 240, 440):
            self.touch("touchStart", (180, y))
            self.touch("touchEnd")
            self.wait(f"swing && Math.abs((1 - shareOf(player.view, swing.place)[1]) * player.screen[1] - {y}) < 1 && !element('swing').hidden")
            box = self.part("swing").rect
            self.assertFalse(box["y"] - 10 < y < box["y"] + box["height"] + 10, y)
            self.assertLessEqual(box["y"] + box["height"], self.part("notice").rect["y"])
        width = self.value("player.view.span[0]")
        self.touch("touchStart", (140, 100), (220, 100))
        self.touch("touchMove", (100, 100), (260, 100))
        self.touch("touchEnd")
        self.wait(f"player.view.span[0] < {0.6 * width}")

    def test_its_address_keeps_the_place_and_keys_outlast_controls(self):
        self.open("--time 2 --rotate 0.5 --size 16x16")
        self.part("in").click()
        self.part("time").click()
        webdriver.ActionChains(self.browser).send_keys(Keys.LEFT, "+").perform()
        self.wait("location.hash.includes('zoom=3&')")
        wanted = self.value("[...player.view.centre, ...player.view.span, player.time]")
        self.assertLess(wanted[0], -0.1)
        self.assertAlmostEqual(wanted[-1], 1, delta=0.05)
        self.browser.refresh()
        assert_allclose(self.value("[...player.view.centre, ...player.view.span, player.time]"), wanted, atol=1e-8)

    def test_it_saves_its_picture(self):
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", dict(behavior="allow", downloadPath=os.getcwd()))
        self.open("--time 1 --size 16x16")
        self.value("about.open = false")
        self.rest()
        self.part("save").click()
        WebDriverWait(self.browser, 60, 0.05).until(lambda _: Path("swingmap.png").exists())
        assert_allclose(np.asarray(Image.open("swingmap.png").convert("RGB"), int)[60:], self.screen()[60:], atol=1)

    def test_a_tapped_pendulum_swings_from_its_start_whatever_the_clock(self):
        self.open("--time 0 --end-time 3 --center 2,1 --size 16x16")
        self.part("play").click()
        self.part("map").send_keys(Keys.ENTER)
        self.wait("element('age').textContent === 'after 3.00 s'")
        self.assertLess(self.value("player.time"), 3)

    def test_with_no_script_it_shows_a_still_picture(self):
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", dict(value=True))
        self.open("--time 1 --size 96x96")
        self.program("render -o cpu.png --time 1 --size 96x96")
        self.assertTrue(self.part("still").is_displayed())
        still = Image.open(io.BytesIO(base64.b64decode(self.part("still").get_attribute("src").split(",")[1])))
        self.assertLess(np.abs(np.asarray(still, int) - np.asarray(Image.open("cpu.png").convert("RGB"))).mean(), 5)

    def test_it_says_where_precision_ends_and_where_its_step_may_not_do(self):
        self.open("--time 0.1 --center 2,2 --width 0.01")
        self.rest()
        self.assertNotIn("precision", self.part("notice").text)
        for _ in range(12):
            self.part("in").click()
        self.rest()
        self.assertIn("float precision ends here", self.part("notice").text)
        self.open("--time 0.1 --axes omega1,omega2")
        self.part("map").send_keys("----")
        self.rest()
        self.assertIn("may be too long", self.part("notice").text)

    def test_it_says_what_a_browser_lacks(self):
        for spoiler, words in [
            ("WebGL2RenderingContext.prototype.getExtension = () => null", "float textures"),
            ("""const plain = HTMLCanvasElement.prototype.getContext;
                HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "2d" ? plain.call(this, kind) : null; }""",
             "no WebGL2"),
        ]:
            self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": spoiler})
            self.open()
            self.rest()
            self.assertIn(words, self.part("notice").text)
            self.assertFalse(self.part("play").is_enabled())

    def test_it_comes_back_after_losing_the_gpu(self):
        self.open("--time 1")
        self.value("(window.loser = player.gpu.gl.getExtension('WEBGL_lose_context')).loseContext()")
        self.wait("player.gpu === null")
        self.part("in").click()
        self.value("loser.restoreContext()")
        self.wait("player.gpu !== null")
        self.assert_shows_its_view()

    def test_text_stays_text_and_a_page_saved_by_the_browser_reopens(self):
        text = "</pre></title></script><script>window.ran = 1</script><!-- {script} &lt; \u00a0 \" é"
        quoted = "'''" + text + "'''"
        Path("a.toml").write_text(
            f"time = 1\ntitle = {quoted}\nnotes = {quoted}\n[system]\nname = {quoted}\n"
            f"equations = '''x'' = -x # {text}'''\n[palettes]\n{quoted[2:-2]} = ['#000', '#fff']", "utf-8"
        )
        self.open("a.toml")
        self.part("map").send_keys(Keys.ENTER)
        self.rest()
        self.assertEqual(self.value("[window.ran, document.title, element('notes').textContent]"), [None, text, text])
        Path("saved.html").write_text(self.browser.page_source, "utf-8", newline="\r\n")
        for source in ("a.toml", "page.html", "saved.html"):
            self.program(f"render {source} -o {source}.png --size 8x8")
            self.assertEqual(Path(f"{source}.png").read_bytes(), Path("a.toml.png").read_bytes())

    def test_a_drawn_system_from_the_gallery_is_drawn(self):
        self.open(SOURCE / "assets/scenes/83-atwood.toml", "--time 0.5")
        self.part("map").send_keys(Keys.ENTER)
        self.wait("rig.getContext('2d').getImageData(0, 0, rig.width, rig.height).data.filter((x) => x).length > 1000")
