#include <gmock/gmock.h>

#include "app/session/memory.hpp"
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
  EXPECT_EQ(loaded, (Preferences{"é", false, true, 150}));
  memory.save(loaded);
  EXPECT_EQ(memory.load_preferences(), loaded);
  write_file("settings.toml", "what?");
  EXPECT_EQ(memory.load_preferences(), Preferences());
  EXPECT_EQ(read_file("unreadable-settings.toml", 99), "what?");
}

/// A stand-in for a GPU, which takes steps too long by `excess`.
class PretendGpu final : public Engine {
 public:
  PretendGpu(double excess, int& calls) : excess_(excess), calls_(calls) {}
  [[nodiscard]] std::string name() const override { return "pretend"; }
  [[nodiscard]] std::string obstacle(const Kernel& kernel) const override {
    return kernel.single ? "" : "no doubles";
  }
  [[nodiscard]] std::size_t least_batch() const override { return 1; }
  void advance_coupled(const Kernel& kernel, Pendulums sites, const Coupling& coupling,
                       const Steps& steps) override {
    CpuEngine().advance_coupled(kernel, sites, coupling, steps);
  }
  void advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) override {
    ++calls_;
    CpuEngine().advance(kernel, pendulums,
                        {steps.taken, steps.dt, steps.h * (1 + excess_), steps.count});
  }

 private:
  double excess_;
  int& calls_;
};

EnginePool pool_with_gpu(double excess, int& calls) {
  return {[excess, &calls] {
            std::vector<EngineOffer> offers;
            offers.push_back(
                {EngineChoice::gl_fragment, std::make_unique<PretendGpu>(excess, calls), "card"});
            return offers;
          },
          "./engines.toml"};
}

TEST(EngineChoice, PassesOverAnEngineWithWrongAnswersUnlessItIsNamed) {
  const ScratchHome home;
  int calls = 0;
  EnginePool pool = pool_with_gpu(0.01, calls);
  EXPECT_THAT(pool.engine_for(plan_of("")).name(), HasSubstr("CPU"));
  EXPECT_THAT(pool.remark(), HasSubstr("known answers"));
  EXPECT_THROW(pool.engine_for(plan_of("engine=gl")), Failure);
}

TEST(EngineChoice, TakesTheFastestAsRememberedForTheDevice) {
  const ScratchHome home;
  write_file("engines.toml", "'pretend; card; single; swingmap " SWINGMAP_VERSION "' = 1e15\n");
  int calls = 0;
  EnginePool pool = pool_with_gpu(0, calls);
  EXPECT_EQ(pool.engine_for(plan_of("")).name(), "pretend");
  EXPECT_EQ(calls, 0);
  EXPECT_THAT(read_file("engines.toml", 999), HasSubstr("CPU"));
  EXPECT_THAT(pool.engine_for(plan_of("precision=double")).name(), HasSubstr("CPU"));
}

}  // namespace
}  // namespace swingmap::testing
