#include <gmock/gmock.h>
#include <glm/geometric.hpp>
#include "core/compute/orbits/archipelago.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

std::string headline_of(const std::string& words) {
  const Study study = study_of(scene_of(words), 30, 30);
  return study.verdict.headline(study.period);
}

TEST(Verdicts, TellChaosFromRegularMotion) {
  EXPECT_EQ(headline_of("center=2,2.5"), "Chaotic: a nudge doubles every 0.5 s");
  EXPECT_EQ(headline_of("model=compound g=9.8 center=2.496147066,0.2505"),
            "Periodic, every 6.82 s");
  for (const char* words : {"center=0.5,0.2", "center=0,0",
                            "model=compound g=9.8 center=2.493,0.25", "g=0 omega1=2 center=1,2"})
    EXPECT_EQ(headline_of(words), "Stable") << words;
  EXPECT_EQ(headline_of("center=0.5,0.2 b=0.3"), "Stable: it settles down");
  EXPECT_EQ(headline_of("center=3,3 b=0.03"), "Chaotic at first, then it settles");
}

// One free arm is integrable, however near the top it starts.
TEST(Verdicts, NeverFindChaosInASimplePendulum) {
  for (const char* centre : {"1,0", "3,0", "3.14,0", "3.1415,0", "0,6.27", "0,9"})
    EXPECT_EQ(study_of(scene_of(fmt::format("model=simple center={}", centre)), 1, 1).verdict.kind,
              Verdict::Kind::stable)
        << centre;
}

// Small swings under a drag of b on each unit of mass decay as exp(−b·t/2).
TEST(Verdicts, GiveTheRateAtWhichADampedPendulumSettles) {
  EXPECT_NEAR(study_of(scene_of("center=1,1 b=0.4"), 1, 1).verdict.exponent, -0.2, 0.02);
}

TEST(IslandGroups, PutThePretzelEarlyAndNothingTwice) {
  const Scene scene = scene_of("model=compound g=9.8 size=400x400");
  const std::vector<Island> families = find_islands(scene, default_longest_period);
  const std::vector<IslandGroup> groups = group_islands(scene, families);
  ASSERT_GT(groups.size(), 20U);
  long grouped = 0;
  for (const IslandGroup& group : groups) grouped += group.families;
  EXPECT_EQ(grouped, std::ssize(families));
  EXPECT_LT(groups.size(), families.size() / 4);

  const auto is_pretzel = [](const IslandGroup& group) {
    return std::abs(group.period - 6.82) < 0.05 &&
           glm::distance(group.start(), glm::dvec2(2.496, 0.25)) < 0.05;
  };
  EXPECT_LT(std::ranges::find_if(groups, is_pretzel) - groups.begin(), 10);
  std::vector<Figure> figures;
  for (std::size_t i = 0; i < 20; ++i) {
    figures.emplace_back(path_of(scene, groups[i].start(), groups[i].period));
    for (std::size_t j = 0; j < i; ++j) {
      EXPECT_GE(figures[i].distance_to(figures[j]), Figure::alike) << i << " " << j;
      EXPECT_GT(glm::distance(groups[i].start(), -groups[j].start()), 0.01);
    }
  }
}

TEST(IslandGroups, SeeAMirrorImageAsTheSameFigure) {
  const Scene scene = scene_of("model=compound g=9.8");
  const Figure pretzel(path_of(scene, {2.496147066, 0.2505}, 6.82));
  EXPECT_LT(pretzel.distance_to(Figure(path_of(scene, {-2.496147066, -0.2505}, 6.82))), 0.005);
  EXPECT_GT(pretzel.distance_to(Figure(path_of(scene, {0.3, 0.4}, 6.82))), 0.3);
}

}  // namespace
}  // namespace swingmap::testing
