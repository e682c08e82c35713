#include <gtest/gtest.h>

#include "app/live/shore_field.hpp"
#include "core/base/files.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/orbits/shores.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/compute/studies/detail.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/support/live.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

const std::string rods_shore = "model=compound g=9.8 map=survival ";
const std::string leaf_view = rods_shore + "center=2.5236,0.2222 width=0.009 ";

/// Checks that return maps give what stepping does, and returns how many times less work they took.
double expect_like_stepping(Scene scene) {
  CpuEngine engine;
  Field laps;
  Field steps;
  const double work = compute_into(laps, Plan(scene), engine, ignore_progress).steps;
  scene.exact = true;
  const double exact_work = compute_into(steps, Plan(scene), engine, ignore_progress).steps;
  std::size_t unlike = 0;
  std::size_t regular = 0;
  for (std::size_t i = 0; i < laps.values.size(); ++i) {
    regular += steps.values[i] == never ? 1 : 0;
    unlike +=
        laps.values[i] == steps.values[i] || std::abs(laps.values[i] / steps.values[i] - 1) < 0.05
            ? 0
            : 1;
  }
  EXPECT_GT(regular, laps.values.size() / 20);
  EXPECT_LT(regular, laps.values.size() * 19 / 20);
  // Those that cling to the shore for longest are sensitive to any error at all.
  EXPECT_LT(unlike, laps.values.size() / 25);
  return exact_work / work;
}

TEST(Survival, IsWhenASaddlesNudgePassesTheStatedLimit) {
  // At rest on x'' = x the nudge is (cosh t, sinh t), whose square has the integral sinh(2t) / 2.
  const Plan plan(scene_of(system_of("x'' = x - x^3"), "map=survival size=1x1 center=0,0 time=20"));
  const double time = field_of(plan).values[0];
  const double age = 1 + time / plan.kernel.units.short_run();
  const auto nudge = static_cast<double>(plan.kernel.model->watched.size());
  ASSERT_EQ(nudge, 1);
  EXPECT_NEAR(std::log(std::sinh(2 * time) / 2),
              std::log(1e6 * plan.kernel.units.short_run() * age * age * age), 0.1);
}

TEST(Survival, NeverEndsForAnIntegrableSystem) {
  const Field field = field_of("model=simple map=survival size=16x16 time=2000");
  EXPECT_EQ(std::ranges::count(field.values, never), 256);
}

TEST(Survival, AgreesWithASeparateProgramOnThreeShores) {
  std::vector<std::string> lines =
      split(read_file(SWINGMAP_SOURCE "/tests/samples/shores.txt", 1 << 20), "\n");
  std::erase_if(lines, [](const std::string& line) { return line.empty() || line[0] == '#'; });
  ASSERT_EQ(lines.size(), 3 * 41U);
  for (std::size_t first = 0; first < lines.size(); first += 41) {
    const Field field = field_of(rods_shore + "size=40x40 " + lines[first]);
    std::map<char, std::array<double, 2>> counts;
    for (const Cell cell : cells_of(field.size))
      ++counts[lines[first + 1 + cell.row][cell.column]][*field.at(cell) == never ? 0 : 1];
    EXPECT_LT(counts['R'][1], 0.02 * counts['R'][0]) << lines[first];
    EXPECT_LT(counts['C'][0], 0.02 * counts['C'][1]) << lines[first];
  }
}

TEST(Survival, DependsOnNeitherCellsNorThreadsNorDepth) {
  const Field coarse = field_of(leaf_view + "size=15x15 time=800");
  Field fine;
  with_threads(1, [&] { fine = field_of(leaf_view + "size=45x45 time=3000"); });
  for (const Cell cell : cells_of(coarse.size)) {
    const double later = *fine.at({3 * cell.column + 1, 3 * cell.row + 1});
    EXPECT_EQ(*coarse.at(cell), later <= 800 ? later : never);
  }
}

TEST(ReturnMaps, GiveWhatSteppingDoesForFarLessWork) {
  EXPECT_GT(expect_like_stepping(scene_of(leaf_view + "size=24x18 time=1500")), 100);
}

TEST(ReturnMaps, TakeASatellitesWholePeriodInOneLeap) {
  const Scene scene =
      scene_of(rods_shore + "center=2.52467,0.22127 width=0.0009 size=12x12 time=3000");
  expect_like_stepping(scene);
  const Plan plan(scene);
  const auto maps = sounding_of(plan)->maps;
  LapRecord record = lap_record(maps->gate, plan.view.at({2.524539379, 0.22125}));
  const LapWork work = maps->advance({&record, 1}, {999.5 * 34.261369});
  EXPECT_LE(work.leaps, 1000);
  EXPECT_EQ(work.steps, 0);
  EXPECT_NEAR(std::remainder(record.time, 34.261369), 0, 0.05);
}

TEST(ReturnMaps, ServeASliceADriveAndATypedSystem) {
  // Its starts are off the gate, and its energy is the same all over.
  expect_like_stepping(
      scene_of(rods_shore + "axes=theta2,omega2 theta1=2.5 omega1=0.005 center=0.23,0 width=0.04 "
                            "height=0.1 size=16x16 time=400"));
  EXPECT_GT(expect_like_stepping(scene_of(
                "model=simple drive=1.5 map=survival size=20x20 width=2pi height=12 time=600")),
            3);
  expect_like_stepping(scene_of(
      system_of("x'' = -x - 2*x*y\ny'' = -y - x^2 + y^2",
                "energy = \"(x'^2 + y'^2 + x^2 + y^2)/2 + x^2*y - y^3/3\""),
      "map=survival axes=y,y_dot energy=0.135 center=0.2,0 width=0.5 size=16x16 time=3000"));
}

TEST(Shores, GetADepthThatOutlastsNearlyAllThatLeave) {
  Scene scene = scene_of(leaf_view + "size=40x30");
  scene.time = find_detail(Plan(scene)).time;
  const auto regular = [&] { return std::ranges::count(field_of(Plan(scene)).values, never); };
  const long at_depth = regular();
  scene.time = Number(10 * scene.time.value());
  EXPECT_GT(regular(), at_depth * 95 / 100);
  scene.time = Number(100.0);
  EXPECT_GT(regular(), at_depth * 120 / 100);
}

TEST(Shores, InTheWindowComeToJustWhatRenderGives) {
  CpuEngine engine;
  ShoreField field(engine);
  // By laps, deeper, back again, and then elsewhere by steps.
  for (const std::string& words :
       {leaf_view + "time=300", leaf_view + "time=2000", leaf_view + "time=100",
        rods_shore + "center=1,0 width=3 time=30"}) {
    const Plan plan = plan_of(words + " size=50x37");
    show(field, plan.to_draw());
    field.jump_to(plan.scene.time.value());
    complete(field);
    EXPECT_TRUE(same_numbers(field.values(), field_of(plan))) << words;
    EXPECT_EQ(largest_difference(image_on(field), draw_image(plan, engine)), 0) << words;
  }
}

TEST(Satellites, IncludeAKnownOneAndAreTrulyPeriodic) {
  const Scene rods = scene_of(rods_shore);
  const std::optional<Bud> leaf = bud_of(rods, {2.521724804, 0.221959}, 6.849149);
  ASSERT_TRUE(leaf);
  const std::vector<Bud> satellites = satellites_of(rods, leaf.value());
  EXPECT_GT(satellites.size(), 8U);
  const auto is_known = [](const Bud& bud) {
    return bud.laps == 5 && bud.holds({2.524539379, 0.22125});
  };
  EXPECT_EQ(std::ranges::count_if(satellites, is_known), 1);
  EXPECT_EQ(satellite_in(box_of(scene_of(leaf_view)), satellites), nullptr);
  const Bud* const shown =
      satellite_in(box_of(scene_of("center=2.52475,0.22118 width=0.0008")), satellites);
  EXPECT_TRUE(shown != nullptr && is_known(*shown));
  for (const Bud& bud : satellites) {
    const auto miss_after = [&](double time) {
      const State end = traced(fmt::format("model=compound g=9.8 center={},{} time={}",
                                           bud.orbit.start.x, bud.orbit.start.y, time));
      return std::hypot(wrapped(end[0] - bud.orbit.start.x), wrapped(end[2] - bud.orbit.start.y));
    };
    EXPECT_NEAR(bud.orbit.period() / 6.85, bud.laps, 0.02);
    EXPECT_LT(miss_after(bud.orbit.period()), 2e-6) << bud.laps;
    EXPECT_GT(miss_after(bud.orbit.period() / bud.laps), 2e-5) << bud.laps;
  }
}

TEST(Satellites, LeadSixGenerationsDownFromTheOpeningView) {
  const Scene opening = scene_of("size=32x24");
  const std::vector<Bud> line = dive_from(opening);
  ASSERT_EQ(line.size(), 7U);
  for (std::size_t i = 1; i < line.size(); ++i) {
    EXPECT_NEAR(line[i].orbit.period() / line[i - 1].orbit.period() / line[i].laps, 1, 0.02);
    EXPECT_LT(line[i].shore.size(), line[i - 1].shore.size());
  }
  // The last view has both land and sea.
  const auto sounding = sounding_of(Plan(shore_view(opening, line.back().shore)));
  EXPECT_GT(sounding->regular, 50U);
  EXPECT_GT(sounding->times.size(), 150U);
}

TEST(Shores, AreNotToBeFoundInOpenChaos) {
  EXPECT_TRUE(is_open_chaos(scene_of("center=2.2,2.6 width=1e-20")));
  EXPECT_FALSE(is_open_chaos(scene_of(leaf_view)));
}

}  // namespace
}  // namespace swingmap::testing
