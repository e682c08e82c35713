#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

/// The recording is 4 s of a chaotic swing at 100 Hz, with 0.002 rad of noise.
class Fitting : public ProgramTest {
 protected:
  void SetUp() override {
    expect(0, "",
           "trace -o true.csv --set l1=0.3 --set l2=0.2 --set m2=0.6 --set friction1=0.002 "
           "--center 2,2.5 --time 4 --samples 401");
  }
  /// `rows` are Python for the columns, and `after` may change the text that they make.
  static void record(const std::string& rows, const std::string& header,
                     const std::string& after = "") {
    python(fmt::format(R"(t, a, _, b = np.loadtxt('true.csv', delimiter=',', skiprows=1).T[:4]
a, b = [a, b] + np.random.default_rng(1).normal(0, 0.002, (2, 401))
x, y = 0.3*np.sin(a), -0.3*np.cos(a)
u, v = x + 0.2*np.sin(b), y - 0.2*np.cos(b)
text = ''.join(','.join('%.9g' % n for n in row) + '\n' for row in np.array([{}]).T)
{}
open('r.csv', 'w').write('{}' + text))",
                       rows, after, header));
  }
  /// From guesses 30% off, every value is found to within its own error.
  static void expect_found(const std::string& words, const std::string& options = "") {
    expect(0, words,
           "fit r.csv -o fit.csv --set l1=0.39 --set l2=0.14 --set m2=0.78 --free "
           "l1,l2,m2,friction1 " +
               options);
    python(R"(_, value, error = np.genfromtxt('fit.csv', delimiter=',', skip_header=1).T
truth = [0.3, 0.2, 0.6, 0.002, 2, 0, 2.5, 0]
assert (abs(value - truth) < 4*error).all() and error[:3].max() < 0.003, (value, error))");
  }
};

TEST_F(Fitting, FindsTheTruthAndWritesASceneThatFollowsIt) {
  record("t + 7, a, b", R"(t,theta1,theta2\n)");
  expect_found("RMS error of theta1 is 0.00");
  expect(0, "all of its 4 s", "fit r.csv -o fitted.toml");
  expect(0, "", "trace fitted.toml -o again.csv --samples 401");
  python(
      "a, b = (np.loadtxt(f, delimiter=',', skiprows=1) for f in ('true.csv', "
      "'again.csv'))\nassert abs(a - b)[:, [0, 1, 3]].max() < 0.002");
}

TEST_F(Fitting, ReadsWrappedDegreesFromAnotherZeroWithDecimalCommas) {
  record("t, (np.degrees(a) + 180) % 360, (np.degrees(b) + 180) % 360",
         R"(Bench 2\n\nt;angle 1;angle 2\n)", "text = text.replace(',', ';').replace('.', ',')");
  expect_found(
      "it seems that the angles are in degrees, are all from one direction, and read 180°");
  expect_found("It is taken", "--angle-unit degrees --zero 180deg --relative no");
}

TEST_F(Fitting, ReadsRelativeAnglesTrialsAndGaps) {
  record("0*t, t, a, b - a", "",
         "lines = text.splitlines(True)\nlines[50] = '0,0.5,,\\n'\ndel lines[100:112]\ntext = "
         "''.join(lines + ['1' + line[1:] for line in lines])");
  expect_found("each from the arm above");
  expect_found("are left out: 2 of");
  expect_found("there are 2 trials", "--columns -,t,theta1,theta2 --between 0:3");
  expect_found("between 0 and 4 s", "--trial 2 --columns t=2,theta2=4,theta1=3");
}

TEST_F(Fitting, PassesOverAColumnOfText) {
  record("t, a, b", R"(bench,t,upper,lower\n)",
         "text = ''.join('A,' + line for line in text.splitlines(True))");
  expect_found("-,t,theta1,theta2");
}

TEST_F(Fitting, ReadsTheJointsPlaces) {
  record("t, x + 5, y - 3, u + 5, v - 3", R"(,mass A,,mass B\nt,x,y,x,y\n)");
  expect_found("a pivot at (5, -3)");
  record("0*t + 9, 0*t, 9 - 900*y, 900*x, 9 - 900*v, 900*u", "");
  expect(2, "Give the rate", "fit r.csv -o -");
  expect_found("x0,y0,x1,y1,x2,y2", "--rate 100");
}

TEST_F(Fitting, NamesWhatTheDataCannotTellApart) {
  record("t, a, b", R"(t,theta1,theta2\n)");
  expect(0, "does not depend on, l1, l2, g.",
         "fit r.csv -o - --set l1=0.3 --set l2=0.2 --free l1,l2,g,m2 --between 0:1");
  expect(0, "poorly", "fit r.csv -o - --free none");
  expect(2, "runs from 0 to 4 s", "fit r.csv -o - --between 8:9");
  expect(2, "Choose another model", "fit r.csv -o - --model triple");
}

TEST_F(Fitting, SuitsADrivenTypedSystem) {
  write_file("s.toml", sample_system("duffing"));
  expect(0, "", "trace s.toml -o r.csv --center 1,0 --time 30");
  expect(0, "delta = 0.25 ",
         "fit r.csv s.toml -o - --set delta=0.32 --set gamma=0.21 --free delta,gamma");
}

}  // namespace

}  // namespace swingmap::testing
