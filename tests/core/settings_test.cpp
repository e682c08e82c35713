#include <gmock/gmock.h>

#include "core/base/error.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/movie/between.hpp"
#include "core/output/movie/storyboard.hpp"
#include "core/output/work/facts.hpp"
#include "core/scene/settings.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

/// A scene in which the setting counts, and the same with the setting changed.
std::pair<Scene, Scene> before_and_after(const Setting& setting) {
  const std::string cube = "model=triple volume=4";
  const std::map<std::string_view, std::pair<std::string, std::string>> changes{
      {"title", {"", "A"}},
      {"notes", {"", "B"}},
      {"model", {"", "compound"}},
      {"mesh", {"model=mesh across=4 stiffness=1 hardness=20", "ball"}},
      {"axes", {"", "theta1,omega1"}},
      {"center", {"", "1,2"}},
      {"width", {"", "1"}},
      {"height", {"", "1"}},
      {"rotate", {"", "1"}},
      {"skew", {"", "1"}},
      {"palette-offset", {"", "0.3"}},
      {"palette-repeat", {"", "3"}},
      {"fade-cells", {"fade=1", "9"}},
      {"chaos-colour", {"fade=1", "palette"}},
      {"size", {"", "8x6"}},
      {"energy", {"energy=40", "50"}},
      {"solve", {"energy=40", "omega2"}},
      {"skip", {"map=lyapunov", "2"}},
      {"show-title", {"title=A", "true"}},
      {"background", {"", "white"}},
      {"text-size", {"", "20"}},
      {"coupling", {"coupling=1", "4"}},
      {"edges", {"coupling=1", "fixed"}},
      {"volume", {cube, "6"}},
      {"turn", {cube, "1,1"}},
      {"volume-zoom", {cube, "4"}},
      {"cut", {cube, "0.5,0.5,0.5"}},
      {"time", {"", "0.4"}},
      {"end-time", {"", "30"}},
      {"dt", {"", "0.001"}},
      {"integrator", {"", "dop853"}},
      {"tolerance", {"integrator=adaptive", "1e-9"}},
      {"engine", {"", "cpu"}},
      {"dpi", {"", "300"}},
      {"precision", {"", "double"}},
      {"map", {"", "lyapunov"}},
      {"nudge", {"map=divergence", "0.01"}},
      {"palette", {"", "ink"}},
      {"colour-by", {"", "theta1,omega2"}},
      {"range", {"map=lyapunov", "0,7"}},
      {"scale", {"map=divergence", "linear"}},
      {"fade", {"fade=0.5", "1"}},
      {"supersample", {"", "2"}},
      {"cell-size", {"", "2"}},
      {"show-axes", {"", "true"}},
      {"energy-contours", {"", "true"}},
      {"flip-boundary", {"", "true"}},
      {"angle-unit", {"", "degrees"}}};
  if (!changes.contains(setting.name))
    throw Failure("Give {} a changed value in this test.", setting.name);
  const auto& [words, text] = changes.at(setting.name);
  const Scene before = scene_of("size=4x3 time=8 dt=0.005" + (words.empty() ? "" : " " + words));
  Scene after = before;
  setting.read(after, text);
  return {before, after};
}

std::vector<double> numbers_computed_for(const Scene& scene) {
  CpuEngine engine;
  std::vector<double> all;
  compute_map(
      sampling_of(Plan(scene)), engine,
      [&](Cell, const Field& piece) {
        all.insert(all.end(), piece.values.begin(), piece.values.end());
      },
      ignore_progress);
  return all;
}

TEST(SettingRows, SayTrulyWhetherTheyChangeTheNumbers) {
  for (const Setting& setting : all_settings()) {
    const auto [before, after] = before_and_after(setting);
    EXPECT_EQ(numbers_computed_for(before) != numbers_computed_for(after),
              setting.changes_numbers())
        << setting.name;
  }
}

TEST(SettingRows, MakeKeptWorkStaleAsTheirEffectSays) {
  const auto facts = [](const Scene& scene) { return simulation_facts(sampling_of(Plan(scene))); };
  for (const Setting& setting : all_settings()) {
    SCOPED_TRACE(setting.name);
    const auto [before, after] = before_and_after(setting);
    EXPECT_EQ(facts(before) != facts(after), setting.changes_numbers());
    EXPECT_EQ(picture_facts(before) != picture_facts(after), setting.changes_picture());
    // Other sampling may lead to another kernel, so it promises nothing here.
    if (setting.changes_motion() || !setting.changes_numbers()) {
      EXPECT_EQ(Plan(before).same_motion(Plan(after)), !setting.changes_motion());
    }
  }
}

TEST(SettingRows, AreTreatedByMoviesAsTheirRuleSays) {
  using Rule = InMovie::Rule;
  for (const Setting& setting : all_settings()) {
    SCOPED_TRACE(setting.name);
    const InMovie& in_movie = setting.in_movie;
    const auto [before, after] = before_and_after(setting);
    const std::vector<Scene> keyframes{before, after};
    EXPECT_EQ(std::ranges::count(movable_names(before), setting.name), in_movie.blends() ? 1 : 0);
    if (in_movie.rule == Rule::must_agree) {
      EXPECT_THROW(Storyboard(keyframes, 3), InputError);
      continue;
    }
    EXPECT_TRUE(posed(before, after) == (in_movie.rule == Rule::as_first ? before : after));
    const Storyboard board(keyframes, 3);
    const bool restarts = in_movie.blends() && setting.changes_numbers() && setting.name != "time";
    EXPECT_EQ(board.is_still_at(1), !restarts);
    if (!in_movie.blends_alone()) continue;
    const std::vector<Number> middle = in_movie.get(board.scene_at(1));
    for (std::size_t i = 0; i < middle.size(); ++i) {
      const double a = in_movie.get(before)[i].value();
      const double b = in_movie.get(after)[i].value();
      EXPECT_NEAR(middle[i].value(),
                  in_movie.rule == Rule::by_factor ? std::sqrt(a * b) : (a + b) / 2, 1e-9);
    }
  }
}

}  // namespace
}  // namespace swingmap::testing
