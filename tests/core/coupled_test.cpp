#include <gmock/gmock.h>

#include <numeric>

#include "core/base/embedded.hpp"
#include "core/base/error.hpp"
#include "core/compute/linear/bands.hpp"
#include "core/compute/linear/linear_chain.hpp"
#include "core/compute/linear/modes.hpp"
#include "core/compute/trace/chain_run.hpp"
#include "core/compute/trace/trajectory.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Field mapped(const std::string& words) { return field_of(words + " precision=double"); }

double total(const Field& field) {
  return std::accumulate(field.values.begin(), field.values.end(), 0.0);
}

Scene gallery_scene(std::string_view name) {
  return parse_scene(embedded_scenes()[find_named("scene", name, embedded_scenes())].bytes,
                     "the gallery");
}

std::vector<double> omegas_of(const std::string& words) {
  std::vector<double> omegas;
  for (const Mode& mode : modes_of(scene_of(words)).modes)
    omegas.push_back(two_pi * mode.frequency);
  return omegas;
}

auto near_all(const std::vector<double>& expected, double tolerance) {
  return ::testing::Pointwise(::testing::DoubleNear(tolerance), expected);
}

TEST(Coupled, ConservesEnergyAndConvergesAtFourthOrder) {
  const char* const lattice =
      "model=lattice masses=1,2,3,4 cell_rows=2 hardening=2 onsite=5 onsite_cubic=20 x=0.5 "
      "spread=1 edges=fixed";
  for (const std::string system :
       {"coupling=3 edges=free center=1,0.5 width=3", "coupling=3 edges=fixed model=triple width=2",
        "coupling=3 edges=periodic model=simple height=4",
        "coupling=2 model=space center=1,1 width=2", "coupling=2 axes=m1,l2 width=0.5 theta1=1",
        lattice}) {
    const std::string small = system + " size=6x5 ";
    EXPECT_NEAR(total(mapped(small + "map=energy time=5 dt=0.0005")),
                total(mapped(small + "map=energy time=0")), 1e-6)
        << system;
    const Field truth = mapped(small + "time=1 dt=0.0001");
    const auto error = [&](const char* dt) {
      const Field field = mapped(small + "time=1 dt=" + dt);
      double worst = 0;
      for (std::size_t i = 0; i < field.values.size(); ++i)
        worst = wider(worst, std::abs(field.values[i] - truth.values[i]));
      return worst;
    };
    // The fifth-order term still shows at the shortest steps that rounding allows.
    EXPECT_NEAR(std::log2(error("0.002") / error("0.001")), 4.1, 0.4) << system;
  }
}

TEST(Coupled, ASmallWaveTravelsAtTheSpeedOfTheory) {
  // With no gravity, a ramp of start angles rounds off from its free ends at √(k/I) cells a second.
  const Field row =
      mapped("model=simple g=0 m1=2 coupling=200 size=400x1 width=0.02 height=1e-9 time=12");
  for (const int column : {20, 100, 140, 180}) {
    EXPECT_NEAR(*row.at({column, 0}), 0.02 * (std::max(column + 0.5, 120.0) / 400 - 0.5), 2e-5)
        << column;
  }
  const Field sheet = mapped(
      "model=lattice masses=2 springs=200 springs_down=0 size=401x1 x=0.01 spread=6 time=12");
  int crest = 201;
  for (int i = crest; i < 401; ++i) crest = *sheet.at({i, 0}) > *sheet.at({crest, 0}) ? i : crest;
  EXPECT_NEAR(crest - 200, 12 * std::sqrt(200 / 2.0), 1);
}

TEST(Chains, FollowTheClosedForms) {
  const auto at = [](const std::string& words, double time, bool adaptive = true) {
    return ChainRun(plan_of("model=chain " + words), adaptive).state_at(time);
  };
  for (const bool adaptive : {true, false}) {
    const std::vector<double> two = at("masses=1,1 springs=1,1,1 x1=1 dt=0.002", 7.0007, adaptive);
    EXPECT_NEAR(two[2], (std::cos(7.0007) - std::cos(std::sqrt(3) * 7.0007)) / 2, 1e-10);
  }
  // The pulley adds 3 kg of inertia to 2 kg of weight.
  EXPECT_NEAR(at("masses=2 springs=100,0 g=9.81 pulley_inertia=0.03", 1.3)[0],
              0.1962 * (1 - std::cos(std::sqrt(20) * 1.3)), 1e-10);
  // Wagons meet as in an elastic collision, and damped buffers keep the momentum.
  const std::string wagons = "masses=2,1 springs=0,100,0 buffers=1 gap=0.5 v1=1 ";
  EXPECT_NEAR(at(wagons, 0.49)[3], 0, 1e-15);
  EXPECT_NEAR(at(wagons, 3)[3], 4.0 / 3, 1e-9);
  const std::vector<double> damped = at(wagons + "dampers=0,3,0", 3);
  EXPECT_NEAR(2 * damped[1] + damped[3], 2, 1e-9);
  EXPECT_LT(damped[3], 1.2);
}

TEST(Chains, SettleAtTheirFrequencyResponse) {
  const std::string shaken =
      "model=chain masses=1 springs=40,0 dampers=1.5,0 base=0.05 drive_omega=5";
  EXPECT_NEAR(LinearChain(scene_of(shaken)).response_at(5 / two_pi)[0],
              0.05 * std::hypot(40, 7.5) / std::hypot(15, 7.5), 1e-12);
  for (const std::string& words :
       {shaken, std::string("model=chain masses=1,2,3 springs=50,20,30,0 dampers=4,3,5,2 drive=2 "
                            "drive_mass=2 base=0.1 drive_omega=5")}) {
    const std::vector<double> state = ChainRun(plan_of(words), true).state_at(60);
    const std::vector<double> amplitudes = LinearChain(scene_of(words)).response_at(5 / two_pi);
    for (std::size_t i = 0; i < amplitudes.size(); ++i)
      EXPECT_NEAR(std::hypot(state[2 * i], state[2 * i + 1] / 5), amplitudes[i], 1e-8);
  }
}

TEST(Modes, MatchTheClosedForms) {
  EXPECT_THAT(omegas_of("model=chain masses=1,1 springs=1,1,1"),
              near_all({1, std::sqrt(3)}, 1e-12));
  EXPECT_THAT(modes_of(scene_of("model=chain masses=1,1 springs=1,1,1")).modes[1].shape,
              near_all({1, -1}, 1e-12));
  std::vector<double> expected;
  for (int j = 1; j <= 9; ++j) expected.push_back(2 * std::sqrt(100 / 2.0) * std::sin(j * pi / 20));
  EXPECT_THAT(omegas_of("model=chain masses=2,2,2,2,2,2,2,2,2"), near_all(expected, 1e-11));
  EXPECT_THAT(omegas_of("model=chain masses=1,3 springs=0,6,0"),
              near_all({0, std::sqrt(8)}, 1e-12));

  const std::vector<double> pendulum{std::sqrt((2 - std::sqrt(2)) * 9.81),
                                     std::sqrt((2 + std::sqrt(2)) * 9.81)};
  for (const char* words : {"", "g=-9.81", "b=0.3 theta1=1"})
    EXPECT_THAT(omegas_of(words), near_all(pendulum, 1e-9)) << words;
  EXPECT_THAT(omegas_of("model=space source_x=6e5 source_y=8e5 gm=9.81e12"),
              near_all(pendulum, 1e-4));
  EXPECT_THAT(omegas_of("model=simple l1=2 drive=3"), near_all({std::sqrt(9.81 / 2)}, 1e-9));
  // The roots of the third Laguerre polynomial.
  EXPECT_THAT(
      omegas_of("model=triple g=1"),
      near_all({std::sqrt(0.415774556783), std::sqrt(2.294280360279), std::sqrt(6.289945082937)},
               1e-9));
  const Modes springs = modes_of(scene_of("model=elastic"));
  EXPECT_THAT(springs.rest, near_all({0, 0, 1.1962, 1.0981}, 1e-9));
  EXPECT_NEAR(two_pi * springs.modes.back().frequency, 10 * std::numbers::phi, 1e-8);
}

TEST(Modes, WhenPlayedRepeatAtTheirFrequency) {
  const Scene scene = scene_of("model=space source_x=1 source_y=-1");
  const Modes found = modes_of(scene);
  const Values start = centre_of(centred_on(scene, found.start_of(0, 1e-5))).values;
  const State half =
      adaptive_trajectory(*scene.model, start)->state_at(0.5 / found.modes[0].frequency);
  for (std::size_t i = 0; i < 2; ++i)
    EXPECT_NEAR(half[2 * i] - found.rest[i], -1e-5 * found.modes[0].shape[i], 1e-8);
}

TEST(Bands, MeetTheReferenceAndTheClosedForms) {
  const auto gaps = [](const std::string& words) {
    std::vector<double> ends;
    for (const glm::dvec2 gap : Dispersion(scene_of(words)).gaps())
      ends.insert(ends.end(), {gap.x, gap.y});
    return ends;
  };
  EXPECT_THAT(gaps("model=chain masses=1,3 springs=100,100"),
              near_all({1.2994947, 2.2507908}, 1e-7));
  EXPECT_THAT(gaps("model=chain masses=3.98,3.98,1.69,1.69 springs=70.9e9,70.9e9,5.28e9,5.28e9"),
              near_all({5220.1261, 12030.751, 13512.847, 26614.239, 26843.032, 42365.82}, 5e-3));
  EXPECT_THAT(gaps("model=chain masses=2,2,2 springs=5,5,5"), ::testing::IsEmpty());
  // A chequerboard's gap lies between 4k/M and 4k/m.
  EXPECT_THAT(gaps("model=lattice masses=1,4,4,1 cell_rows=2"),
              near_all({10 / two_pi, 20 / two_pi}, 1e-9));
  EXPECT_THAT(gaps("model=lattice onsite=9"), near_all({0, 3 / two_pi}, 1e-9));
}

TEST(Lattices, StopAWaveInsideTheirGap) {
  const auto far_energy = [](std::string_view name) {
    Scene scene = gallery_scene(name);
    scene.size = {160, 2};
    scene.time = Number(60.0);
    scene.map = &maps::energy;
    const Field energies = field_of(Plan(scene));
    return std::accumulate(energies.at({150, 0}), energies.at({0, 1}), 0.0);
  };
  EXPECT_GT(10 * std::log10(far_energy("70-pass-band.toml") / far_energy("71-band-gap.toml")), 40);
}

TEST(Lattices, ABreatherStaysWhereALinearStartSpreads) {
  Scene scene = gallery_scene("72-breather.toml");
  // Its period is about 0.55 s.
  scene.time = Number(60.0);
  const auto share_near_the_middle = [&] {
    const Field energies = field_of(Plan(scene));
    double near = 0;
    for (const Cell cell : cells_of({3, 3}))
      near += *energies.at({21 + cell.column, 14 + cell.row});
    return near / total(energies);
  };
  EXPECT_GT(share_near_the_middle(), 0.9);
  scene.values.erase("onsite_cubic");
  EXPECT_LT(share_near_the_middle(), 0.1);
}

TEST(Coupled, WrongInputIsExplained) {
  const auto expect = [](const char* words, const char* message) {
    EXPECT_THAT([&] { plan_of(words); }, ThrowsMessage<InputError>(HasSubstr(message))) << words;
  };
  expect("model=chain masses=1,2 springs=1,1", "springs lists 2, and masses lists 2. Give 3");
  expect("model=chain dampers=1", "Give 3");
  expect("model=chain springs=1,-1,1", "of 0 or more");
  expect("model=chain masses=1,0", "above 0");
  expect("model=chain x3=1", "only 2 masses");
  expect("model=chain mases=1", "masses");
  expect("model=chain springs=1e6,1e6,1e6 dt=0.01", "unstable");
  expect("model=lattice masses=1,2,3 cell_rows=2", "equal rows");
  expect("model=lattice dt=0.11", "well below 0.1");
  expect("coupling=1e6 dt=0.005", "unstable");
  expect("coupling=-1", "out of range");
  expect("coupling=1 map=flip", "no flip map");
  EXPECT_THAT([] { Dispersion(scene_of("model=chain springs=1,1,1")); },
              ThrowsMessage<InputError>(HasSubstr("Give 2")));
}

TEST(Coupled, ScenesKeepTheirListsAndStarts) {
  const Scene scene = scene_of("model=chain masses=1,2.50,pi springs=1,2,3,0 x3=0.1 v1=-2 g=9.81");
  EXPECT_EQ(parse_scene(to_toml(scene), "a copy"), scene);
}

}  // namespace
}  // namespace swingmap::testing
