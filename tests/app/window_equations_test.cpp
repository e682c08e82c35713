#include "app/ui/widgets.hpp"
#include "core/physics/systems/system.hpp"
#include "core/plan/domains/mesh_domain.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

using WindowEquations = ProgramTest;

TEST_F(WindowEquations, FollowTypingKeepTheLastGoodSystemAndUndo) {
  Driver driver(scene_of("model=simple size=20x20 time=1"));
  Session& session = driver.session;
  driver.click("tab/Physics");
  driver.click("Edit as equations###equations");
  driver.settle();
  const Model* const first = session.map.scene().model;
  ASSERT_NE(first->has.text, nullptr);

  driver.click("system/equations");
  driver.send("key ctrl+End type '#'");
  driver.send("key Return type 'w = kick*(1'");
  driver.settle();
  ASSERT_TRUE(session.editor.fault());
  EXPECT_EQ(session.editor.fault()->place.line, 7);
  EXPECT_EQ(session.editor.fault()->place.column, 10);
  EXPECT_TRUE(has_numbers(driver.values()));

  driver.send("type ')'");
  driver.settle();
  driver.click("Add kick as a parameter###add parameter");
  driver.settle();
  EXPECT_FALSE(session.editor.fault());
  EXPECT_EQ(session.map.scene().model->variables.back().name, "kick");

  while (session.map.scene().model != first) driver.send("key ctrl+z");
  driver.settle();
  EXPECT_TRUE(session.editor.text == *first->has.text);
}

TEST_F(WindowEquations, AreFreedOnceUndoCannotReachThem) {
  Driver driver(scene_of(system_of("x'' = -x"), "size=4x4 time=0.1 dt=0.05"));
  Session& session = driver.session;
  session.edit_equations();
  driver.settle();
  std::vector<std::weak_ptr<const void>> models;
  for (int edit = 2; edit < 240; ++edit) {
    session.editor.text[SystemText::equations] = fmt::format("x'' = -x/{}", edit);
    session.editor.apply(session.map);
    driver.settle();
    models.push_back(session.map.scene().model->owner);
  }
  EXPECT_FALSE(models.back().expired());
  for (const auto& model : std::span(models).first(30)) EXPECT_TRUE(model.expired());
}

TEST_F(WindowEquations, ShowTheMapOfAConditionAsSoonAsItIsTyped) {
  Driver driver(scene_of(system_of("x' = x\ny' = 0"), "size=4x4 time=5 width=4"));
  driver.session.edit_equations();
  driver.settle();
  driver.click("More maps");
  driver.click("system/escape");
  driver.send("type 'x > 3'");
  driver.settle();
  ASSERT_EQ(driver.session.map.scene().map, &maps::escape);
  const Field values = driver.values();
  const Plan& plan = driver.session.map.plan();
  const int column = plan.size().columns / 2 + 1;
  EXPECT_NEAR(*values.at({column, 0}), std::log(3 / plan.domain->xs[column]), 1e-4);
}

TEST_F(WindowEquations, LaunchAndCompareSystemsOfAnyShape) {
  for (const std::string& toml : {system_of("x' = -x"), system_of("x' = x^2"),
                                  sample_system("lorenz"), sample_system("two-bodies")}) {
    const ScratchHome home;
    Driver driver(scene_of(toml, "size=8x8 time=0.2"));
    for (const Cell cell : {Cell{6, 2}, Cell{5, 5}}) {
      driver.session.launch_cell(driver.session.map.plan(), cell);
      driver.session.launch.shows_twin = true;
      driver.until([&] { return driver.session.launch.twin() != nullptr; });
      driver.session.compare_launched();
    }
    driver.until(
        [&] { return driver.session.pins.swings(driver.session.map.scene()).size() == 2; });
    for (const char* view : {"Overlaid", "Phase", "Details", "Swings"})
      driver.click(std::string("compare/") + view);
    for (const Notice& notice : driver.session.notices.shown)
      EXPECT_THAT(notice.text, ::testing::HasSubstr("The Physics tab")) << toml;
  }
}

TEST_F(WindowEquations, AMeshIsTurnedAndPlucked) {
  Driver driver(scene_of("model=mesh mesh=ball across=10 g=0 floor=0 drag=5 time=0"));
  LiveMap& map = driver.session.map;
  const Rect rect = Driver::map_rect();
  driver.drag(rect.at({0.05, 0.1}), rect.at({0.2, 0.1}));
  EXPECT_GT(map.scene().turn[0].value(), Scene().turn[0].value() + 0.3);
  EXPECT_FALSE(map.is_touched());

  driver.send(Driver::move_to(rect.middle()));
  // Its points are far apart, so one is sought.
  for (Point at = rect.middle(); !map.is_touched(); at.x += 20) driver.drag(at, at - Point(0, 150));
  map.playback.pause();
  const Mesh::Points places = Mesh::part_of(driver.values().values, 0);
  const Mesh::Points starts = Mesh::part_of(map.plan().domain->as<MeshDomain>()->start, 0);
  double rise = 0;
  for (std::size_t i = 0; i < places.size(); ++i) rise += places[i].y - starts[i].y;
  EXPECT_GT(rise, 0.01);
}

TEST_F(WindowEquations, AHeldMeshFollowsTheHandHoweverFewPicturesAreDrawn) {
  Driver driver(scene_of("model=mesh mesh=ball across=10 g=0 floor=0 drag=5 time=0"));
  LiveMap& map = driver.session.map;
  const Mesh::Points starts = Mesh::part_of(map.plan().domain->as<MeshDomain>()->start, 0);
  // Pulled straight outward, the ball has no cause to turn.
  const glm::dvec3 shift = 0.4 * glm::normalize(starts.front());
  map.take_hold({0, 0}, 0.125);
  map.pull(shift);
  driver.settle();
  map.playback.seek(1);
  driver.settle();
  const Mesh::Points places = Mesh::part_of(driver.values().values, 0);
  EXPECT_LT(glm::distance(places.front(), starts.front() + shift), 1e-9);
  // The jerk dents the ball, which moves its centre a little.
  glm::dvec3 moved(0);
  for (std::size_t i = 0; i < places.size(); ++i) moved += places[i] - starts[i];
  EXPECT_LT(glm::distance(moved / static_cast<double>(places.size()), shift), 0.04);
}

}  // namespace

}  // namespace swingmap::testing
