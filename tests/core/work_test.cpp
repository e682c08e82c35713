#include <gmock/gmock.h>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/engine/cpu_engine.hpp"
#include "core/work/kept_map.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

namespace fs = std::filesystem;

class WorkFolders : public ::testing::Test {
 protected:
  static WorkFolder folder_for(const char* release) {
    return {"w", {{}, {}, {{"swingmap", release}}}, ""};
  }
  /// Another gravity under the same facts stands for a release that rounds differently.
  static Tally run(WorkFolder work, const std::string& gravity, Shard shard) {
    CpuEngine engine;
    Tally tally;
    compute_kept_map(
        {plan_of("size=130x70 time=1 g=" + gravity)}, engine, work, shard,
        [](Cell, const Field&) {}, tally, ignore_progress);
    return tally;
  }

 private:
  ScratchHome home_;
};

TEST_F(WorkFolders, LetAnotherReleaseGoOnOnlyIfItGivesTheSameBits) {
  run(folder_for("old"), "9.81", {1, 2});
  EXPECT_THROW(run(folder_for("new"), "9.81001", {}), InputError);
  EXPECT_EQ(run(folder_for("new"), "9.81", {}).kept, 2);
  EXPECT_EQ(run(folder_for("newer"), "9.81001", {}).kept, 3);
}

TEST_F(WorkFolders, NeverMixReleasesThatStartedTogether) {
  const WorkFolder slow = folder_for("old");
  run(folder_for("new"), "9.81001", {2, 2});
  run(slow, "9.81", {1, 2});
  EXPECT_EQ(run(folder_for("new"), "9.81001", {}).kept, 1);
}

TEST_F(WorkFolders, ALeftoverGoesButALiveFileStays) {
  OutputFile live("a.npy");
  const fs::path dead = live.working_path().string() + ".part";
  fs::copy_file(live.working_path(), dead);
  remove_leftovers("b.npy");
  EXPECT_TRUE(fs::exists(dead));
  remove_leftovers("a.npy");
  EXPECT_FALSE(fs::exists(dead));
  EXPECT_NO_THROW(live.commit());
}

}  // namespace
}  // namespace swingmap::testing
