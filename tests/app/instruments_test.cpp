#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

class Measuring : public ProgramTest {
 protected:
  static void use_system(const std::string& name) { write_file("s.toml", sample_system(name)); }
  /// Runs a command into a.csv, and then assertions about that table, which is called a.
  static void check(const std::string& command, const std::string& assertions) {
    EXPECT_EQ(expect(0, "", command + " -q -o a.csv"), "");
    python("a = np.genfromtxt('a.csv', delimiter=',', names=True, dtype=None, encoding='utf8')\n" +
           assertions);
  }
};

TEST_F(Measuring, ASliceHasOneEnergyAndTheLargerSpeed) {
  expect(0, "",
         "render -o s.npy --with-scene --energy -15 --set omega2=1 --size 24x24 --time 0 "
         "--precision double");
  python(R"(a, u, b, v = np.moveaxis(np.load('s.npy'), 2, 0)
rest = v*v/2 - 9.81*(2*np.cos(a) + np.cos(b))
c = v*np.cos(a - b)
ok = ~np.isnan(a)
assert 50 < ok.sum() < 200
assert abs(u*u + u*c + rest + 15)[ok].max() < 1e-9 and (2*u + c)[ok].min() >= 0)");
  expect(0, "", "render s.npy.toml -o again.npy");
  expect_same_bytes("s.npy", "again.npy");
  expect(0, "Raise --energy", "render -o s.npy --energy -40 --size 8x8");
  expect(2, "is an axis", "render -o s.npy --energy 1 --axes theta1,omega1 --solve omega1");
}

TEST_F(Measuring, DefaultRunsStartAnywhereAndLastUntilTheySettle) {
  write_file("s.toml",
             "time = 3\n" + system_of("x' = 10*(y - x)\ny' = x*(28 - z) - y\nz' = x*y - 8*z/3"));
  check("spectrum s.toml", "assert abs(a['exponent'] - [0.9056, 0, -14.5723]).max() < 0.012");
  write_file("s.toml", system_of("x' = -y - z\ny' = x + 0.2*y\nz' = 0.2 + z*(x - c)",
                                 "[system.parameters]\nc = 5"));
  check("section s.toml --sweep c=2:6 --samples 5",
        "assert (abs(np.unique(a['c'], return_counts=True)[1] - 215) <= 15).all()");
}

TEST_F(Measuring, SectionsTakeFallsPeaksAndAnyFormulasZeros) {
  write_file("s.toml", system_of("x'' = -w^2*x", "[system.parameters]\nw = 1"));
  for (const auto& [cross, time] : {std::pair("falling:x=0.5", "np.pi/3"),
                                    {"max:x_dot", "1.5*np.pi"},
                                    {"min:x", "np.pi"},
                                    {"x=w*x_dot", "1.75*np.pi"},
                                    {"'falling:x+t-t'", "np.pi/2"}})
    check(fmt::format("section s.toml --center 1,0 --size 1x1 --time 6 --cross {}", cross),
          fmt::format("assert abs(a['t'] - {}) < 1e-8", time));
  check("section --center 0.5,0.5 --size 1x1 --time 20 --cross max:theta2",
        "assert len(a) > 5 and abs(a['omega2']).max() < 1e-8");
  expect(2, "unknown name", "section s.toml -o a.csv --cross x=q");
  use_system("lorenz");
  expect(0, "at each maximum of z", "section s.toml -o a.png --cross max:z");
  expect(0, "dimension is 2.06", "spectrum s.toml -o a.csv");
}

TEST_F(Measuring, TwoWellMixedBasinsHaveTheEntropyOfACoin) {
  write_file("s.toml", system_of("x' = 1\ny' = 0\nz' = 0",
                                 "escape = ['a: x > 3 and sin(1e6*y) > 0', 'b: x > 3.5']"));
  check("shares s.toml --map exit --axes y,x --time 10 --samples 200",
        "v = dict(zip(a['quantity'], a['value']))\nassert 0.6 < v['basin_entropy'] < np.log(2)");
  write_file("s.toml", system_of("x' = x - x^3\ny' = -y"));
  check("shares s.toml --map attractor --samples 200",
        "assert a['value'][a['quantity'] == 'basin_entropy'] == 0");
}

TEST_F(Measuring, OrbitsAndBranchesAreTablesAndPlots) {
  check("orbit --center 3,0.1 --period 0",
        "assert abs(a['theta1'] - np.pi) < 1e-9 and a['period'] == 0 and a['multiplier'] > 1");
  write_file("s.toml", system_of("x' = r + x - x^3", "[system.parameters]\nr = 0"));
  check("orbit s.toml --set x=-1 --sweep r=-1:1",
        "assert list(a['event'][a['event'] != '']) == ['fold']*2 and a['r'][0] == -1 and "
        "a['r'][-1] == 1");
  expect(0, "a fold. It becomes unstable", "orbit s.toml --set x=-1 --sweep r=-1:1 -o a.svg");
  expect(0, "stable orbit", "orbit --center 0.5,0.7 -o a.png");
  expect(2, "is a start value", "orbit s.toml --sweep x=0:1 -o a.csv");
  write_file("s.toml", system_of("x' = 1 + x^2"));
  expect(1, "no equilibrium was found", "orbit s.toml --period 0 -o a.csv");
}

TEST_F(Measuring, AMovieFollowsItsIsland) {
  expect(0, "Wrote",
         "render -o a.png --model compound --set g=9.8 --center 2.496,0.25 --width 0.02 --size 8x8 "
         "--time 1 --sweep m2=1:1.05 --follow --fps 2 --duration 1");
  check("islands a-0002.png --size 16x16 --max-period 8",
        "assert abs(a['period'] - 6.8).min() < 0.2");
}

TEST_F(Measuring, AFitIsTheSameInNanometres) {
  write_file("s.toml", system_of("x'' = -w^2*x*(1 + (x/1e-9)^2)", "[system.parameters]\nw = 1e6"));
  expect(0, "", "trace s.toml -o r.csv --set x=1e-9 --time 2e-5");
  check("fit r.csv s.toml --set w=1.2e6 --free w",
        "assert abs(a['value'][:2]/[1e6, 1e-9] - 1).max() < 1e-6");
}

TEST_F(Measuring, EveryEngineShowsWhereEquationsHaveNoValue) {
  write_file("s.toml", system_of("x'' = -x^0.3"));
  for (const std::string engine : {"cpu", "gl-fragment", "gl-compute", "gl --precision double"})
    expect(0, "64 starts ran away",
           "render s.toml -o a.npy --size 8x8 --center 1,0 --width 1 --engine " + engine);
}

TEST_F(Measuring, CrossingsAndSamplesMatchAnOscillatorsClosedForm) {
  write_file("s.toml", system_of("x'' = -4*x"));
  write_file("starts.csv", "x;x_dot\n0;2\n0;4,0\n");
  check("section s.toml --starts starts.csv --cross x=0.5 --time 10",
        R"(for start, size in (0, 1), (1, 2):
    own = a[a['start'] == start]
    assert abs(own['t'] - np.arcsin(0.5/size)/2 - np.pi*np.arange(4)).max() < 1e-9
    assert abs(own['x_dot'] - 2*np.sqrt(size**2 - 0.25)).max() < 1e-8)");
  check(
      "section s.toml --center 1,0 --size 1x1 --period 0.5 --skip 2 --time 4",
      "assert list(a['t']) == [2, 2.5, 3, 3.5, 4] and abs(a['x'] - np.cos(2*a['t'])).max() < 1e-9");
  check("section s.toml --center 1,0 --size 1x1 --period 1e-7 --time 1e-3",
        "assert len(a) == 10000");
  // The top of this swing only just passes the line.
  check("section s.toml --center 0,2 --size 1x1 --cross x=0.99999 --time 30",
        "assert len(a) == 10");
}

TEST_F(Measuring, ASlicesOrbitsReturnToIt) {
  check("section --energy -15 --time 50", R"(u, x, y = a['omega1'], a['theta1'], a['theta2']
assert len(set(a['start'])) >= 30 and (a['omega2'] == 0).all() and u.min() > 0
assert abs(u*u - 9.81*(2*np.cos(x) + np.cos(y)) + 15).max() < 1e-6)");
}

/// Taylor, Classical Mechanics, chapter 12: at 1.0664, 1.0793 and 1.0821.
TEST_F(Measuring, ThePeriodDoublesWhereTheTextbookSays) {
  write_file("s.toml", system_of("x'' = -1.5*pi*x' - 9*pi^2*sin(x) + 9*pi^2*gamma*cos(2*pi*t)",
                                 "angles = ['x']\n[system.parameters]\ngamma = 1"));
  for (const std::string carry : {"", " --carry"}) {
    check(
        "section s.toml --center=-pi/2,0 --sweep gamma=1.0660:1.0822 --samples 82 --skip 600 "
        "--time 616" +
            carry,
        R"(values = np.unique(a['gamma'])
periods = np.array([1 + (np.diff(np.sort(a['x'][a['gamma'] == g])) > 1e-3).sum() for g in values])
firsts = [values[np.argmax(periods >= n)] for n in (2, 4, 8)]
assert abs(firsts - np.array([1.066373, 1.079314, 1.082084])).max() < 3e-4, firsts)");
  }
}

TEST_F(Measuring, CarryingKeepsToOneAttractor) {
  write_file("s.toml", system_of("x' = r + x - x^3\ny' = -y", "[system.parameters]\nr = 0"));
  const std::string sweep =
      "section s.toml --center 0.5,0 --sweep r=-1:0 --samples 3 --period 30 --time 30";
  check(sweep, "assert abs(a['x'][-1] - 1) < 1e-8");
  check(sweep + " --carry", "assert abs(a['x'][-1] + 1) < 1e-8");
}

TEST_F(Measuring, SpectraAreThePublishedOnes) {
  use_system("lorenz");
  check("spectrum s.toml --center 1,1 --skip 20 --time 3000",
        "assert abs(a['exponent'] - [0.906, 0, -14.572]).max() < 0.015 and abs(a['exponent'].sum() "
        "+ 41/3) < 1e-6");
  check("spectrum --center 2,2.5 --time 2000",
        "assert abs(a['exponent'] - [1.45, 0, 0, -1.45]).max() < 0.09");
}

TEST_F(Measuring, ASkippedTransientLeavesTheAttractorsExponent) {
  write_file("s.toml", system_of("x' = x - x^3\ny' = -5*y"));
  for (const std::string engine : {"cpu", "gl"}) {
    expect(0, "",
           "render s.toml -o a.npy --map lyapunov --center 0.01,0 --size 1x1 --skip 15 --time 20 "
           "--engine " +
               engine);
    python("assert abs(np.load('a.npy') + 2).max() < 1e-3");
  }
}

/// The share at 1.5 is from a separate program, which followed 3,000 pairs of starts from a thin
/// shell of energy.
TEST_F(Measuring, ChaoticSharesFollowTheEnergy) {
  for (const auto& [above, share] : {std::pair(0.5, 0.0), {1.5, 0.42}, {3, 1}, {20, 0.42}}) {
    check(fmt::format("shares --set g=1 --energy={} --time 1000 --samples 400", above - 3),
          fmt::format("assert a[1][0] == 'chaotic_share_of_energy_surface' and abs(a[1][1] - {}) < "
                      "0.005 + 3*a[1][2] < 0.09",
                      share));
  }
}

TEST_F(Measuring, ThreeMagnetsHaveThreeLikeBasins) {
  use_system("magnetic-pendulum");
  const std::string map = "render s.toml --map attractor --time 80 --precision double ";
  expect(0, "", map + "-o whole.npy --center 0,0 --width 4 --size 40x40");
  expect(0, "", map + "-o part.npy --center 1,1 --width 2 --size 20x20 --engine gl");
  python(R"(whole, part = np.load('whole.npy'), np.load('part.npy')
assert set(whole.flat) == {0, 1, 2}
assert (whole[:20, 20:] == part).mean() > 0.98
assert (np.choose(whole.astype(int), [1, 0, 2]) == whole[::-1]).mean() > 0.98)");
  check("shares s.toml --map attractor --center 0,0 --width 4 --time 80 --samples 400",
        "assert abs(a['value'][:3] - 1/3).max() < 0.04 and a[-2][0] == 'uncertainty_exponent'");
}

TEST_F(Measuring, AttractorsOfEachKindAreFoundAndASmoothBoundaryHasExponentOne) {
  use_system("lorenz");
  expect(0, "Attractor 0, chaotic", "shares s.toml --map attractor --samples 20 -o a.csv");
  // A cycle of radius 2 about a stable rest, with the unit circle between their basins.
  write_file("s.toml",
             system_of("k = -(x^2 + y^2 - 1)*(x^2 + y^2 - 4)/20\nx' = k*x - y\ny' = k*y + x"));
  const std::string said = expect(
      0, "a cycle", "shares s.toml --map attractor --width 3 --time 100 --samples 8000 -o a.csv");
  EXPECT_THAT(said, ::testing::HasSubstr("a fixed point"));
  python(
      R"(a = {r[0]: r[1:] for r in np.genfromtxt('a.csv', delimiter=',', dtype=None, encoding='utf8', skip_header=1).tolist()}
assert abs(min(a['share_attractor_0'][0], a['share_attractor_1'][0]) - np.pi/9) < 0.01
assert abs(a['uncertainty_exponent'][0] - 1) < 0.15)");
  expect(2, "Add some drag", "render -o none.npy --map attractor");
}

TEST_F(Measuring, DampedModesMatchTheClosedForm) {
  check("modes --model chain --set masses=2 --set springs=50,0 --set dampers=3,0 --set b=1",
        "assert abs(a['damping_ratio'] - 0.2) < 1e-12 and abs(a['damped_frequency_hz'] - "
        "5*np.sqrt(0.96)/2/np.pi) < 1e-12");
}

TEST_F(Measuring, FiguresAreVectorsOnWhite) {
  for (const std::string job :
       {"trace --center 1,1", "section --energy -15 --time 900", "spectrum --center 1,1 --time 9",
        "bands --model chain --set springs=1,1", "response --model chain",
        "render --size 96x64 --time 1 --title '<A & B>' --text-size 9"}) {
    EXPECT_EQ(expect(0, "", job + " -q -o a.svg"), "");
    EXPECT_EQ(expect(0, "", job + " -q -o a.pdf"), "");
    EXPECT_THAT(bytes_of("a.pdf"), ::testing::StartsWith("%PDF"));
    expect(0, "", job + " -o a.png --background white --show-axes");
    python(R"(import xml.etree.ElementTree as x
assert len(x.parse('a.svg').findall('.//{*}path')) > 10
p = np.array(Image.open('a.png').convert('L'))
assert p[0, 0] == p[-1, -1] == 255 and p.min() < 90)");
  }
}

TEST_F(Measuring, WrongQuestionsAreRefusedWithARemedy) {
  expect(2, "Keep one", "section -o - --cross theta1=0 --period 1");
  expect(2, "does not move", "section -o - --cross g=1");
  expect(2, "NAME=FROM:TO", "section -o - --sweep g=1");
  expect(2, "Lengthen", "spectrum -o - --skip 5 --time 4");
  expect(2, "another model", "spectrum -o - --model chain");
  expect(2, ".csv, .png, .svg or .pdf", "section -o a.npy");
  expect(0, "the section is empty", "section -o - --size 1x1 --time 1");
}

}  // namespace

}  // namespace swingmap::testing
