#include <gmock/gmock.h>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/work/kept_map.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

namespace fs = std::filesystem;

class WorkFolders : public ::testing::Test {
 protected:
  WorkFolder folder_with(Manifest manifest, bool allows_seams = false) {
    return {"w", std::move(manifest), "", {allows_seams, [this](const std::string& warning) {
                                             warnings_.push_back(warning);
                                           }}};
  }
  WorkFolder folder_for(const char* release) {
    return folder_with({{}, {}, {{"swingmap", release}}});
  }
  /// The names differ only at their far end, as after an update of the kernel.
  WorkFolder folder_on(const std::string& kernel, bool allows_seams = false) {
    const std::string renderer =
        "AMD Radeon RX 6800 XT (radeonsi, navi21, LLVM 15.0.6, DRM 3.49, " + kernel + ")";
    return folder_with({{}, {{renderer_fact, renderer}}, {}}, allows_seams);
  }
  std::size_t take_warnings() { return std::exchange(warnings_, {}).size(); }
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
  std::vector<std::string> warnings_;
};

TEST_F(WorkFolders, LetAnotherReleaseGoOnSilentlyIfItGivesTheSameBits) {
  run(folder_for("old"), "9.81", {1, 2});
  EXPECT_EQ(run(folder_for("new"), "9.81", {}).kept, 2);
  EXPECT_EQ(run(folder_for("newer"), "9.81001", {}).kept, 3);
  EXPECT_EQ(take_warnings(), 0U);
}

TEST_F(WorkFolders, WarnOfAReleaseThatRoundsDifferentlyAndRememberIt) {
  run(folder_for("old"), "9.81", {1, 2});
  EXPECT_EQ(run(folder_for("new"), "9.81001", {}).kept, 2);
  EXPECT_EQ(take_warnings(), 1U);
  EXPECT_EQ(run(folder_for("old"), "9.81", {}).kept, 3);
  EXPECT_EQ(take_warnings(), 1U);
}

TEST_F(WorkFolders, WarnOfAnotherArithmeticThoughTheKeptPartsAgree) {
  run(folder_with({}), "9.81", {1, 2});
  EXPECT_EQ(run(folder_with({{}, {}, {{arithmetic_fact, "2"}}}), "9.81", {}).kept, 2);
  EXPECT_EQ(take_warnings(), 1U);
}

TEST_F(WorkFolders, TakeAnUnlikeMachineOnlyIfSeamsAreAllowed) {
  run(folder_with({{}, {{"fma", "yes"}}, {}}), "9.81", {1, 2});
  const Manifest unlike{{}, {{"fma", "no"}}, {}};
  EXPECT_THROW(run(folder_with(unlike), "9.81", {}), UnlikeMachine);
  folder_with(unlike, true).require_same("fma");
  EXPECT_EQ(take_warnings(), 1U);
  EXPECT_FALSE(fs::exists("w/swingmap-seams.txt"));
  EXPECT_EQ(run(folder_with(unlike, true), "9.81", {}).kept, 2);
  EXPECT_EQ(take_warnings(), 1U);
  EXPECT_THAT(read_file("w/swingmap-seams.txt", 1000), ::testing::HasSubstr("'fma'"));
}

TEST_F(WorkFolders, LetAnotherRendererGoOnSilentlyIfItGivesTheSameBits) {
  run(folder_on("6.1.0-17"), "9.81", {1, 2});
  EXPECT_EQ(run(folder_on("6.1.0-18"), "9.81", {}).kept, 2);
  EXPECT_EQ(run(folder_on("6.1.0-17"), "9.81", {}).kept, 3);
  EXPECT_EQ(take_warnings(), 0U);
}

TEST_F(WorkFolders, TakeARendererThatRoundsDifferentlyOnlyIfSeamsAreAllowed) {
  using ::testing::HasSubstr;
  run(folder_on("6.1.0-17"), "9.81", {1, 2});
  EXPECT_THAT([&] { run(folder_on("6.1.0-18"), "9.81001", {}); },
              ::testing::ThrowsMessage<UnlikeMachine>(
                  ::testing::AllOf(HasSubstr("6.1.0-17)' there"), HasSubstr("6.1.0-18)' here"))));
  EXPECT_EQ(run(folder_on("6.1.0-18", true), "9.81001", {}).kept, 2);
  EXPECT_EQ(take_warnings(), 1U);
  EXPECT_THAT(read_file("w/swingmap-seams.txt", 1000), HasSubstr("6.1.0-18"));
}

TEST_F(WorkFolders, NeverTakeADamagedPartForAgreement) {
  run(folder_on("old"), "9.81", {1, 2});
  fs::resize_file("w/parts/tile-000000", 50);
  EXPECT_THROW(run(folder_on("new"), "9.81001", {}), UnlikeMachine);
  fs::resize_file("w/parts/tile-000002", 50);
  EXPECT_EQ(run(folder_on("new"), "9.81001", {1, 2}).kept, 0);
  EXPECT_THROW(run(folder_on("old"), "9.81", {}), UnlikeMachine);
}

TEST_F(WorkFolders, LetRenderersThatStartedTogetherJoinIfTheyAgree) {
  const auto started = [&](const char* kernel) {
    WorkFolder work = folder_on(kernel);
    work.admit("tile", [](long /*number*/) { return std::nullopt; });
    return work;
  };
  const WorkFolder early = started("a");
  const WorkFolder alike = started("b");
  const WorkFolder unlike = started("c");
  const WorkFolder last = started("d");
  run(early, "9.81001", {3, 3});
  run(last, "9.81", {1, 3});
  EXPECT_THROW(run(unlike, "9.81001", {2, 3}), UnlikeMachine);
  run(alike, "9.81", {2, 3});
  EXPECT_EQ(run(folder_on("d"), "9.81", {}).kept, 2);
  EXPECT_EQ(take_warnings(), 0U);
}

TEST(Quotes, OfTwoLongTextsShowWhereTheyDiffer) {
  for (const std::size_t shared : {0, 39, 40, 41, 59, 60, 61, 500}) {
    const std::string start(shared, 'x');
    const std::string one = start + "one" + std::string(100, 'y');
    EXPECT_THAT(in_quotes_against(one, start + "two"), ::testing::HasSubstr("one"));
    EXPECT_THAT(in_quotes_against(start + "two", one), ::testing::HasSubstr("two"));
    EXPECT_NE(in_quotes_against(start, one), in_quotes_against(one, start));
    EXPECT_LT(in_quotes_against(one, start).size(), 70U);
  }
  EXPECT_EQ(in_quotes_against("0.01", "0.005"), "'0.01'");
}

TEST_F(WorkFolders, KeepTheirPartsOnceTheLoaderHasDroppedTheInstructions) {
  run(folder_with({{}, {{"instructions", "AVX2"}}, {}}), "9.81", {1, 2});
  EXPECT_EQ(run(folder_with({}), "9.81", {}).kept, 2);
  EXPECT_EQ(take_warnings(), 0U);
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
