#include <gmock/gmock.h>

#include <thread>

#include "app/session/memory.hpp"
#include "app/session/work_in_hand.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/compute/choice/engine_pool.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

using ::testing::HasSubstr;

TEST(Memory, RestoresTheLastSceneUnlessItCrashed) {
  const ScratchHome home;
  Notices notices;
  const auto run = [&] { return Memory("config", "state", notices); };
  run().note_closed(scene_of("g=3"));
  EXPECT_EQ(run().last_scene(), scene_of("g=3"));
  run().note_open(scene_of("g=4"));
  EXPECT_EQ(run().last_scene(), std::nullopt);
  EXPECT_THAT(notices.shown.at(0).text, HasSubstr("crashed-scene.toml"));
  EXPECT_EQ(load_scene("state/crashed-scene.toml"), scene_of("g=4"));
}

TEST(Memory, ReadsVersion1SettingsAndKeepsDamagedOnes) {
  const ScratchHome home;
  Notices notices;
  Memory memory(".", "state", notices);
  std::filesystem::copy_file(SWINGMAP_SOURCE "/tests/samples/settings-v1.toml", "settings.toml");
  const Preferences loaded = memory.load_preferences();
  EXPECT_EQ(loaded, (Preferences{"é", false, true, 150, std::nullopt}));
  memory.save(loaded);
  EXPECT_EQ(memory.load_preferences(), loaded);
  write_file("settings.toml", "what?");
  EXPECT_EQ(memory.load_preferences(), Preferences());
  EXPECT_EQ(read_file("unreadable-settings.toml", 99), "what?");
}

TEST(Memory, ReadsVersion1KeyframesAndIslandsAndKeepsNewerOnes) {
  const ScratchHome home;
  Notices notices;
  Memory memory(".", ".", notices);
  std::filesystem::copy_file(SWINGMAP_SOURCE "/tests/samples/keyframes-v1.toml", "keyframes.toml");
  std::filesystem::copy_file(SWINGMAP_SOURCE "/tests/samples/islands-v1.toml", "islands.toml");
  const std::vector<Keyframe> keyframes{
      {scene_of("width=0.5 time=3"), scene_of("width=0.75 size=1280x720 time=3"), 8}};
  EXPECT_EQ(load_keyframes(memory), (KeptMovie{keyframes, {640, 360}, true}));
  Scene searched;
  std::vector<IslandGroup> groups;
  load_islands(memory, searched, groups);
  EXPECT_EQ(searched, scene_of("model=compound g=9.8"));
  EXPECT_EQ(groups.at(0).start(), glm::dvec2(2.496147066, 0.2505));
  EXPECT_EQ(groups.at(0).families, 18);

  write_file("keyframes.toml", "version = 2");
  EXPECT_TRUE(load_keyframes(memory).keyframes.empty());
  EXPECT_EQ(read_file("unreadable-keyframes.toml", 99), "version = 2");
}

/// A stand-in for a GPU, which takes steps too long by `excess`.
class PretendGpu final : public CpuEngine {
 public:
  PretendGpu(double excess, int& calls) : excess_(excess), calls_(calls) {}
  [[nodiscard]] std::string name() const override { return "pretend"; }
  [[nodiscard]] std::string obstacle(const Kernel& kernel) const override {
    return kernel.single ? "" : "no doubles";
  }
  double advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) override {
    ++calls_;
    return CpuEngine::advance(kernel, pendulums,
                              {steps.taken, steps.dt, steps.h * (1 + excess_), steps.count});
  }

 private:
  double excess_;
  int& calls_;
};

EnginePool pool_with_gpu(double excess, int& calls) {
  return EnginePool(
      [excess, &calls] {
        std::vector<EngineOffer> offers;
        offers.push_back(
            {EngineChoice::gl_fragment, std::make_unique<PretendGpu>(excess, calls), "card"});
        return offers;
      },
      "./engines.toml");
}

/// Large enough to be worth a GPU.
constexpr const char* large_job = "size=2000x2000";

TEST(EngineChoice, PassesOverAnEngineWithWrongAnswersUnlessItIsNamed) {
  const ScratchHome home;
  int calls = 0;
  EnginePool pool = pool_with_gpu(0.01, calls);
  EXPECT_THAT(pool.engine_for(plan_of(large_job)).name(), HasSubstr("CPU"));
  EXPECT_THAT(pool.remark(), HasSubstr("known answers"));
  EXPECT_THROW(pool.engine_for(plan_of("engine=gl")), Failure);
}

TEST(EngineChoice, KeepsSmallJobsOnTheCpuWithoutOpeningGl) {
  const ScratchHome home;
  int openings = 0;
  EnginePool pool(
      [&] {
        ++openings;
        return std::vector<EngineOffer>();
      },
      "./engines.toml");
  EXPECT_THAT(pool.engine_for(plan_of("")).name(), HasSubstr("CPU"));
  EXPECT_EQ(openings, 0);
  pool.engine_for(plan_of(large_job));
  EXPECT_EQ(openings, 1);
}

TEST(EngineChoice, WeighsSteppingAndReadingBackAsRememberedForTheDevice) {
  const ScratchHome home;
  int calls = 0;
  pool_with_gpu(0, calls).engine_for(plan_of(large_job));
  // The pretend GPU now steps a hundred times as fast as the CPU, but is slow to read from.
  ASSERT_EQ(run_shell("sed -i -E '/^.pretend/s/= \\[.*/= [1e11, 1e6]/; /^.CPU/s/= \\[.*/= [1e9, "
                      "1e8]/' engines.toml")
                .status,
            0);
  calls = 0;
  EnginePool pool = pool_with_gpu(0, calls);
  const Plan brief = plan_of("size=2000x2000 time=2");
  EXPECT_EQ(pool.engine_for(plan_of(large_job)).name(), "pretend");
  EXPECT_THAT(pool.engine_for(brief).name(), HasSubstr("CPU"));
  EXPECT_EQ(pool.engine_for(brief, Workload::in_window(brief)).name(), "pretend");
  EXPECT_EQ(calls, 0);
  EXPECT_THAT(pool.engine_for(plan_of("size=2000x2000 precision=double")).name(), HasSubstr("CPU"));
}

}  // namespace
}  // namespace swingmap::testing
