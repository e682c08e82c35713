"""`swingmap fit` on recordings as people bring them. They are simulated here, by a plain RK4."""

from pathlib import Path

import numpy as np
from support import ProgramTest

G = 9.81
T = np.arange(300) / 50


def simulated(rates, start, times):
    states = [np.array(start, float)]
    for t, h in zip(times, np.diff(times) / 8):
        y = states[-1]
        for _ in range(8):
            a = rates(t, y)
            b = rates(t + h / 2, y + h / 2 * a)
            c = rates(t + h / 2, y + h / 2 * b)
            y, t = y + h / 6 * (a + 2 * b + 2 * c + rates(t + h, y + h * c)), t + h
        states.append(y)
    return np.array(states).T


def swing(start, times=T, damping=0, torque=lambda t: 0):
    """Of 1 kg on 0.5 m."""
    def rates(t, y):
        return np.array([y[1], -G / 0.5 * np.sin(y[0]) - damping * y[1] + 4 * torque(t)])

    return simulated(rates, [start, 0], times)[0]


def double_swing(times):
    """Of two equal masses on 0.3 and 0.2 m."""
    def rates(_, y):
        a, u, b, v = y
        c, s = np.cos(a - b), np.sin(a - b)
        forces = [-0.2 * v * v * s - 2 * G * np.sin(a), 0.3 * u * u * s - G * np.sin(b)]
        du, dv = np.linalg.solve([[0.6, 0.2 * c], [0.3 * c, 0.2]], forces)
        return np.array([u, du, v, dv])

    return simulated(rates, [2, 0, 2.5, 0], times)[::2]


def noisy(values, size=0.001, seed=1):
    return values + np.random.default_rng(seed).normal(0, size, np.shape(values))


ANGLE = noisy(swing(1))
SIMPLE = "--model simple --set l1=0.6 --free l1"
DOUBLE = "--set l1=0.36 --set l2=0.17 --free l1,l2"


class RecordingTest(ProgramTest):
    def write(self, heading, row, *columns, encoding="utf-8"):
        line = row if callable(row) else row.format
        Path("r.csv").write_text(heading + "".join(line(*one) + "\n" for one in zip(*columns)), encoding)

    def expect(self, options=SIMPLE, says="", **truth):
        """Each value is near the truth, and no further off than its error allows."""
        said = self.program("fit r.csv -o fit.csv", options)
        self.assertIn(says, said)
        rows = [line.split(",") for line in Path("fit.csv").read_text().split()[1:]]
        found = {name: (float(value), float(error)) for name, value, error in rows}
        for name, (value, margin) in (truth or {"l1": (0.5, 2e-4), "theta1": (1, 2e-3)}).items():
            self.assertAlmostEqual(found[name][0], value, delta=margin, msg=said)
            if name != "theta1":
                self.assertAlmostEqual(found[name][0], value, delta=5 * found[name][1], msg=said)
        return said

    def expect_refusal(self, words, options=SIMPLE):
        self.assertIn(words, self.program("fit r.csv -o -", options, status=2))


class Layouts(RecordingTest):
    def test_units_in_headings(self):
        for heading, seconds, radians in [
            ("Time (ms),Angle (rev)", 1e-3, 2 * np.pi),
            ("t [min],theta1 [°]", 60, np.pi / 180),
            ("t (µs),θ (mrad)", 1e-6, 1e-3),
            ("time_us,angle_deg", 1e-6, np.pi / 180),
            ("Time in ms,Angle / degrees", 1e-3, np.pi / 180),
            ("Time..min.,Angle..turns.", 60, 2 * np.pi),
            ("milliseconds,revolutions", 1e-3, 2 * np.pi),
            ("Time,Angle\nh,rev", 3600, 2 * np.pi),
        ]:
            with self.subTest(heading):
                self.write(heading + "\n", "{:.9g},{:.7g}", T / seconds, ANGLE / radians)
                self.expect()
        self.write("t (µs),angle (°)\n", "{:.0f},{:.3f}", T * 1e6, np.degrees(ANGLE), encoding="cp1252")
        self.expect()

    def test_speeds_and_accelerations_are_never_taken_for_angles(self):
        speed = np.gradient(ANGLE, T)
        for heading in ["t,sensor (rpm),x (m/s^2),encoder", "t,speed,acceleration,encoder",
                        "Time,A,B,C\ns,rad/s,m/s^2,rad", "t,Angle (deg/s),volts,phi"]:
            with self.subTest(heading):
                self.write(heading + "\n", "{:g},{:g},{:g},{:g}", T, speed, np.gradient(speed, T), ANGLE)
                self.expect()
        self.write("t,speed (rpm)\n", "{:g},{:g}", T, speed)
        self.expect_refusal("not counting speeds")

    def test_columns_that_count_or_label_the_rows(self):
        for heading, row in [
            ("frame,time,theta1\n", "{0},{1:g},{2:g}"),
            ("Frame,Zeit,Winkel\n", "{0},{1:g},{2:g}"),
            ("time,n,reading\n", "{1:g},{0},{2:g}"),
            ("", "{0} {1:g} {2:g}"),
            (",0,1\n", "{0},{1:g},{2:g}"),
            ("0,1\n", "{1:g},{2:g}"),
            ("Unnamed: 0,t,reading\n", "{0},{1:g},{2:g}"),
            ('"t" "theta1"\n', '"{0}" {1:g} {2:g}'),
            ("t\ttheta1\n", "row{0}\t{1:g}\t{2:g}"),
            ("2026-05-03 14:07:57\nt,theta1,label,notes\n", "{1:g},{2:g},swing,"),
        ]:
            with self.subTest(heading + row):
                self.write(heading, row, range(1, 301), T, ANGLE)
                self.assertNotIn("left out", self.expect())

    def test_logger_pro(self):
        self.write('"Latest: Time (s)","Latest: Velocity (rad/s)","Latest: Angle (rad)"\n', "{:g},{:g},{:g}",
                   T, np.gradient(ANGLE, T), ANGLE)
        self.expect(says="read as t,-,theta1")
        self.write("Run 1: Time (s),Run 1: Angle (rad),Run 2: Time (s),Run 2: Angle (rad)\n",
                   "{0:g},{1:g},{0:g},{2:g}", T, ANGLE, noisy(swing(0.7)))
        self.expect(says="there are 2 trials")
        self.expect(SIMPLE + " --trial 2", l1=(0.5, 2e-4), theta1=(0.7, 2e-3))

    def test_cells(self):
        def clock(t):
            return f"{int(t // 3600) % 24:02}:{int(t // 60) % 60:02}:{t % 60:06.3f}"

        for heading, row in [
            ("t,theta1\n", lambda t, a: f"{t:g} s,{np.degrees(a):.3f}°"),
            ("t,theta1 (deg)\n", lambda t, a: f"{t:g},{np.degrees(a):.3f}°"),
            ("time,theta1\n", lambda t, a: f"{clock(t + 86397)},{a:g}"),
            ("when,theta1\n", lambda t, a: f"2026-05-03T{clock(t + 50877)}+01:00,{a:g}"),
            ("time;theta1\n", lambda t, a: f"3/5/2026 {clock(t + 43197)} {'AM' if t < 3 else 'PM'};{a:g}"),
            ("t (ms),theta1\n", lambda t, a: f'"{1000 * t:,.0f}",{a:g}'),
            ("t (µs);theta1\n", lambda t, a: f"{1e6 * t:,.0f};{a:g}".translate(str.maketrans(",.", ".,"))),
            ("t (ms)\ttheta1\n", lambda t, a: f"{1000 * t:,.1f}\t{a:g}".replace(",", "\u202f")),
        ]:
            with self.subTest(row(2.5, 1)):
                self.write(heading, row, T, ANGLE)
                self.expect(says="300 rows, between 0 and 5.98 s")

    def test_what_cannot_be_read_says_why(self):
        self.write("t,theta1,theta1\n", "{0:g},{1:g},{1:g}", T, ANGLE)
        self.expect_refusal("2 and 3, are both 'theta1'")
        self.write("t,t,theta1\n", "{0:g},{0:g},{1:g}", T, ANGLE)
        self.expect_refusal("1 and 2, are both 't'")
        self.write("t (ms),theta1\n", "{:,.0f},{:g}", 1000 * T, ANGLE)
        self.expect_refusal("no thousands separators")
        self.write("t,theta1\n", "{:g},{:g}", T, ANGLE, encoding="utf-16")
        self.expect_refusal("Save it as CSV")
        self.write("t,theta1\n", "{:.1f},{:g}", 1e6 * T + 0.5, ANGLE)
        self.expect_refusal("--rate")
        self.expect(SIMPLE + " --rate 1e6")


class Motions(RecordingTest):
    def test_the_unit_of_angles_is_judged_by_the_fit_whatever_the_guess(self):
        for guess in (0.3, 0.4, 0.5685, 0.6, 1):
            for scale in (1, 180 / np.pi):
                with self.subTest(guess=guess, scale=scale):
                    self.write("t,theta1\n", "{:g},{:g}", T, scale * ANGLE)
                    self.expect(f"--model simple --set l1={guess} --free l1")
        self.write("t,theta1\n", "{:g},{:g}", T, noisy(np.degrees(swing(np.radians(1)))))
        self.expect(says="in degrees", l1=(0.5, 2e-4), theta1=(np.radians(1), 1e-4))

    def test_friction_that_is_not_freed_does_not_hide_the_unit(self):
        self.write("t,theta1\n", "{:g},{:g}", T, noisy(swing(1, damping=0.03)))
        self.expect(says="in radians", l1=(0.5, 4e-3))

    def test_two_readings_that_fit_alike_are_refused(self):
        self.write("t,theta1\n", "{:g},{:g}", T, noisy(swing(0.2), 0.002))
        self.expect_refusal("--angle-unit radians")
        self.expect(SIMPLE + " --angle-unit radians", l1=(0.5, 5e-4), theta1=(0.2, 2e-3))

    def test_headings_give_the_order_of_columns(self):
        times = np.arange(300) / 100
        a, b = noisy(double_swing(times), 0.002)
        x, y = 0.3 * np.sin(a), -0.3 * np.cos(a)
        u, v = x + 0.2 * np.sin(b), y - 0.2 * np.cos(b)
        for heading, columns in [
            ("x1,x2,y1,y2", (x, u, y, v)),
            ("Y_2,X_2,Y_1,X_1", (v, u, y, x)),
            ("tip x (px),tip y (px),elbow x (px),elbow y (px)", (900 * u, 500 - 900 * v, 900 * x, 500 - 900 * y)),
            ("lower,upper", (b, a)),
            ("a,b", (a, b)),
            ("theta1 (deg),theta2 (rad)", (np.degrees(a), b)),
        ]:
            with self.subTest(heading):
                self.write(f"t,{heading}\n", ",".join(["{:.7g}"] * (len(columns) + 1)), times, *columns)
                self.expect(DOUBLE, l1=(0.3, 1e-3), l2=(0.2, 1e-3), theta1=(2, 0.005))

    def test_pixels_whose_y_points_down_are_not_mirrored(self):
        for start in (1, -0.2):
            a = swing(start)
            self.write("t,x,y\n", "{:g},{:g},{:g}", T, *noisy([320 + 400 * np.sin(a), 50 + 400 * np.cos(a)], 0.2))
            self.expect(says="y points down", l1=(0.5, 5e-4), theta1=(start, 0.005))

    def test_the_pivot_of_a_small_swing_is_fitted(self):
        a = swing(0.05)
        for seed in range(4):
            with self.subTest(seed):
                x, y = noisy([0.3 + 0.5 * np.sin(a), 1.1 - 0.5 * np.cos(a)], 0.001, seed)
                self.write("t,x,y\n", "{:g},{:g},{:g}", T, x, y)
                self.expect(says="to be a metre", l1=(0.5, 1e-3), theta1=(0.05, 1e-3))
        # In an unknown unit, only the arc's sag gives the radius.
        self.write("t,x,y\n", "{:g},{:g},{:g}", T, *noisy([700 * np.sin(a), -700 * np.cos(a)], 0.1))
        self.expect(l1=(0.5, 2e-4), theta1=(0.05, 0.005))

    def test_the_release_is_found(self):
        lift = (1 - np.cos(np.linspace(0, np.pi, 70))) / 2
        for before in [np.ones(8), np.ones(900), lift, [*np.zeros(100), *lift, *np.ones(30)]]:
            for start in (1, 0.1):
                with self.subTest(rows=len(before), start=start):
                    angles = noisy(np.r_[start * np.array(before), swing(start)], 0.001 * start)
                    self.write("t,theta1 (rad)\n", "{:g},{:g}", np.arange(len(angles)) / 50, angles)
                    self.expect(says=f"let go at {len(before) / 50:g} s", l1=(0.5, 2e-4), theta1=(start, 2e-3))

    def test_a_chaotic_swing_is_found_between_its_release_and_its_capture(self):
        free = double_swing(np.arange(300) / 100)
        lifted = np.outer([2, 2.5], np.minimum(np.linspace(0, 1.5, 200), 1))
        angles = noisy(np.c_[lifted, free, np.repeat(free[:, -1:], 150, 1)], 0.002)
        self.write("t,theta1,theta2\n", "{:g},{:g},{:g}", np.arange(650) / 100, *angles)
        self.expect(DOUBLE, says="is caught", l1=(0.3, 1e-3), l2=(0.2, 1e-3), theta1=(2, 0.005))

    def test_the_phase_of_a_drive_is_fitted_and_the_scene_replays_the_recording(self):
        Path("typed.toml").write_text(
            "[system]\nequations = \"a'' = -9.81/l1*sin(a) - 0.5*a' + 4*drive*cos(3*t)\"\n"
            "[system.parameters]\nl1 = 0.6\ndrive = 1.5\n"
        )
        built_in = "--model simple --set l1=0.6 --set b=0.5 --set drive=1.5 --set drive_omega=3"
        for phase in (0, 1, 3, 4.5):
            truth = swing(0.3, damping=0.5, torque=lambda t: 2 * np.cos(3 * t + phase))
            self.write("t,a\n", "{:g},{:g}", T, noisy(truth))
            for model in (built_in, "typed.toml"):
                with self.subTest(phase=phase, model=model):
                    said = self.expect(model + " --free l1,drive", l1=(0.5, 1e-3), drive=(2, 0.01))
                    self.assertEqual("the drive is" in said, phase != 0)
                    self.program("fit r.csv -o fitted.toml --free l1,drive", model)
                    self.program("trace fitted.toml -o again.csv --samples 300")
                    again = np.loadtxt("again.csv", delimiter=",", skiprows=1)[:, 1]
                    self.assertLess(abs(again - truth).max(), 0.002)
