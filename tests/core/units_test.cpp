// A system written in other units gives the same answers, in those units.

#include <gmock/gmock.h>

#include <random>

#include "core/compute/instruments/attractors.hpp"
#include "core/compute/studies/shares.hpp"
#include "core/compute/studies/study.hpp"
#include "core/output/colour/colouring.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

/// In these, each variable is so many times larger than usual, and each time `s` times longer.
struct Rescaling {
  double x = 1;
  double y = 1;
  double s = 1;

  [[nodiscard]] Scene of(const std::string& equations, double width, double height, double time,
                         const std::string& words) const {
    return scene_of(
        system_of(equations, fmt::format("[system.parameters]\nkx = {}\nky = {}\ns = {}", x, y, s)),
        fmt::format("size=6x6 width={} height={} time={} {}", width, height, time * s, words));
  }
  [[nodiscard]] Scene lorenz(const std::string& words) const {
    return of(
        "x' = 10*(y*kx/ky - x)/s\ny' = (x*ky/kx*(28 - z) - y)/s\nz' = (x*y/(kx*ky) - 8*z/3)/s",
        20 * x, 20 * y, 20, "z=20 " + words);
  }
  [[nodiscard]] Scene wells(double time, const std::string& words) const {
    return of("x'' = (x - x^3/kx^2)/s^2 - 0.3*x'/s", 4 * x, 4 * x / s, time, words);
  }
};

std::vector<Rescaling> random_rescalings() {
  std::mt19937 random(27);  // NOLINT(cert-msc51-cpp): the same each time
  const auto factor = [&] { return std::array{1e-9, 1.0, 1e9}.at(random() % 3); };
  std::vector<Rescaling> all{{1e-9, 1e9, 1e9}, {1e9, 1, 1e-9}};
  while (all.size() < 5) all.push_back({factor(), factor(), factor()});
  return all;
}

std::ostream& operator<<(std::ostream& out, const Rescaling& by) {
  return out << by.x << " " << by.y << " " << by.s;
}

TEST(OtherUnits, RescaleEveryNumberOfAMap) {
  for (const auto& [map, power] : {std::pair("lyapunov", -1), {"divergence", 1}}) {
    const std::string words = fmt::format("map={} precision=double", map);
    const std::vector<double> usual = field_of(Plan(Rescaling().lorenz(words))).values;
    for (const Rescaling& by : random_rescalings()) {
      const std::vector<double> values = field_of(Plan(by.lorenz(words))).values;
      for (std::size_t i = 0; i < usual.size(); ++i) {
        const double back = values[i] / std::pow(by.s, power);
        EXPECT_TRUE(back == usual[i] || std::abs(back / usual[i] - 1) < 1e-4)
            << map << " " << by << ": " << back << " " << usual[i];
      }
    }
  }
}

TEST(OtherUnits, ChangeNoShareCountVerdictOrColour) {
  const auto left_share = [](const Scene& scene) {
    return boundary_of(scene, 20, ignore_progress).shares.at(0).value;
  };
  const auto colour = [](const Rescaling& by) {
    return Colouring(by.wells(1, "")).colour(std::array{0.7 * by.x, -0.4 * by.x / by.s}.data());
  };
  const double usual_share = left_share(Rescaling().wells(100, "map=attractor"));
  for (const Rescaling& by : random_rescalings()) {
    const Scene basins = by.wells(100, "map=attractor");
    EXPECT_EQ(Attractors::of(basins)->found.size(), 2) << by;
    EXPECT_EQ(left_share(basins), usual_share) << by;
    EXPECT_EQ(chaos_in_view(by.wells(300, ""), 16, ignore_progress).share.value, 0) << by;
    EXPECT_EQ(colour(by), colour({})) << by;
    const auto verdict = [&](const Scene& scene) { return study_of(scene, by.s, by.s).verdict; };
    EXPECT_EQ(verdict(by.wells(1, fmt::format("x={}", 2 * by.x))).kind, Verdict::Kind::settles)
        << by;
    EXPECT_NEAR(verdict(by.lorenz(fmt::format("x={}", by.x))).exponent * by.s, 0.906, 0.06) << by;
  }
}

TEST(OtherUnits, SetTheDefaultTimeAndStep) {
  const Scene year =
      scene_of(system_of("r = sqrt(x^2 + y^2)\nx'' = -1.327e20*x/r^3\ny'' = -1.327e20*y/r^3"),
               "x=1.496e11 y_dot=29783 size=1x1");
  EXPECT_EQ(year.time.value(), 1e8);
  EXPECT_GT(Plan(year).dt.value(), 1e4);
  EXPECT_NEAR(field_of(Plan(year)).values[0], traced(year)[0], 1e7);
  EXPECT_EQ(scene_of(system_of("x'' = -1e-20*x"), "time=10").time.value(), 10);
}

TEST(OtherUnits, SuitABuiltInPendulumToo) {
  const double usual = field_of("center=1,2 size=1x1 map=lyapunov time=5").values[0];
  for (const double s : {1e-9, 1e9}) {
    const Field field =
        field_of(fmt::format("center=1,2 size=1x1 map=lyapunov g={} time={}", 9.81 / s / s, 5 * s));
    EXPECT_NEAR(field.values[0] * s, usual, 1e-3) << s;
  }
}

}  // namespace
}  // namespace swingmap::testing
