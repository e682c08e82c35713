#include <regex>

#include "core/compute/engines/cpu_engine.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

namespace fs = std::filesystem;

class LongJobs : public ProgramTest {
 protected:
  static inline const std::string poster =
      "render --size 200x131 --time 2 --supersample 2 --show-axes --engine cpu ";
  static inline const std::string zoom =
      "render --size 33x21 --center 2,1 --time 2 --sweep width=3:1e-4 --duration 0.4 ";

  /// Signals the job once a file's name starts with `part`.
  static Outcome stop_at(const std::string& part, const char* signal,
                         const std::string& arguments) {
    return signal_when(fmt::format("ls w/parts/{}*", part), signal, arguments);
  }
  static double number_before(const std::string& words, const std::string& output) {
    std::smatch found;
    return std::regex_search(output, found, std::regex("([-+.e\\d]+) " + words))
               ? std::stod(found[1])
               : -1;
  }
  /// Copies a sample folder to w, as if its release had run on a CPU with those instructions.
  static void copy_sample(const std::string& sample, const std::string& instructions) {
    fs::remove_all("w");
    fs::copy(SWINGMAP_SOURCE "/tests/samples/" + sample, "w", fs::copy_options::recursive);
    std::string text = bytes_of("w/swingmap-work.toml");
    text = std::regex_replace(text, std::regex("AVX2"), instructions);
    if (!CpuEngine().fuses()) text = std::regex_replace(text, std::regex("yes"), "no");
    write_file("w/swingmap-work.toml", text);
    std::string facts;
    const std::regex fact("\"(.*)\" = \"(.*)\"");
    for (std::sregex_iterator it(text.begin(), text.end(), fact), end; it != end; ++it)
      facts += it->format("$1=$2\n");
    const std::size_t mark_at = std::string_view("swingmap part 1 ").size();
    for (const fs::path& part : std::vector<fs::path>(fs::directory_iterator("w/parts"), {}))
      write_file(part, bytes_of(part.string()).replace(mark_at, 8, checksum_text(facts)));
  }
  struct HalfDone {
    std::string sample;
    std::string job;
    std::string undo;  ///< A shell command that leaves work to do.
    std::string kept;
  };
  static inline const std::vector<HalfDone> half_done{
      {"work-v1", "render w/swingmap-scene.toml --work w -o a.npy ",
       "truncate -s 50 w/parts/tile-000000", "0 of 1 tiles"},
      {"movie-work-v1", "render --size 8x6 --time 0.5 --fps 6 --work w -o a.png ",
       "rm w/parts/frame-000002", "2 of 3 frames"}};
};

TEST_F(LongJobs, GoOnAfterCtrlCOrAKillAndGiveTheSameBytes) {
  const std::string job = "render --size 260x256 --center 1,2 --time 20 --engine cpu --threads 1 ";
  expect(0, "Wrote", job + "-o whole.tif");
  const Outcome interrupted = stop_at("tile-000001", "INT", job + "-o a.tif --work w");
  EXPECT_EQ(interrupted.status, 1);
  EXPECT_THAT(interrupted.output, ::testing::HasSubstr("goes on from there"));
  EXPECT_NE(stop_at("tile-000006", "KILL", job + "-o a.tif --work w").status, 0);
  EXPECT_FALSE(fs::exists("a.tif"));
  const double kept = number_before("of 20 tiles", expect(0, "Wrote", job + "-o a.tif --work w"));
  EXPECT_THAT(kept, ::testing::AllOf(::testing::Ge(7), ::testing::Lt(20)));
  expect_same_bytes("a.tif", "whole.tif");
  EXPECT_EQ(run_shell("find . -name '*.part'").output, "");
}

TEST_F(LongJobs, AMovieOfTimePassingGoesOnFromItsLastState) {
  const std::string job =
      "render --size 100x100 --center 1,2 --time 300 --duration 2 --engine cpu --threads 1 ";
  const double all_steps = number_before("steps", expect(0, "Wrote", job + "-o whole.mp4"));
  EXPECT_NE(stop_at("records-", "KILL", job + "-o a.mp4 --work w").status, 0);
  EXPECT_LT(number_before("steps", expect(0, "Wrote", job + "-o a.mp4 --work w")),
            0.99 * all_steps);
  expect_same_bytes("a.mp4", "whole.mp4");
  EXPECT_EQ(run_shell("ls w/parts | grep state").output, "");
}

TEST_F(LongJobs, AFullDiskOrADamagedTileCostsOnlyThatTile) {
  const std::string job = "render --size 200x131 --center 1,1 --time 1 --engine cpu ";
  expect(0, "Wrote", job + "-o whole.npy");
  expect(1, "Free some space", job + "-o a.npy --work w", "ulimit -f 20;");
  expect(1, "Free some space", job + "-o a.npy --work w", "ulimit -f 900;");
  EXPECT_GT(number_before("of 12 tiles", expect(0, "Wrote", job + "-o a.npy --work w")), 0);
  expect_same_bytes("a.npy", "whole.npy");

  fs::resize_file("w/parts/tile-000000", 3000);
  write_file("w/parts/tile-000001", bytes_of("w/parts/tile-000001").replace(4000, 4, "oops"));
  fs::copy_file("w/parts/tile-000004", "w/parts/tile-000005", fs::copy_options::overwrite_existing);
  expect(0, "9 of 12 tiles", job + "-o b.npy --work w");
  expect_same_bytes("b.npy", "whole.npy");
  expect(1, "Free some space", job + "-o a.tif", "ulimit -f 20;");
  // All of so short a movie is written as it ends.
  expect(1, "Free some space", job + "-o a.webm --duration 0.1", "ulimit -f 1;");
  EXPECT_FALSE(fs::exists("a.webm"));
}

TEST_F(LongJobs, ShardsRunAtOnceTwiceAndInAnyOrder) {
  for (const auto& [job, output] :
       {std::pair{poster, "png"}, {zoom, "webm"}, {poster + "--duration 0.4 ", "gif"}}) {
    fs::remove_all("w");
    expect(0, "Wrote", fmt::format("{}-o whole.{}", job, output));
    const std::string kept = fmt::format("{}-o a.{} --work w", job, output);
    const Outcome shards =
        run_shell(fmt::format("HOME=. parallel --will-cite -j4 '{}' {} --shard {{}}/4 ::: 4 2 2 1",
                              SWINGMAP_PROGRAM, kept));
    EXPECT_EQ(shards.status, 0) << shards.output;
    EXPECT_FALSE(fs::exists(fmt::format("a.{}", output)));
    const std::string last = expect(0, "Wrote", kept);
    const double parts = number_before("(tiles|frames) were", last);
    EXPECT_NEAR(number_before("of \\d+ \\w+ were", last), 0.75 * parts, 1) << last;
    expect_same_bytes(fmt::format("a.{}", output), fmt::format("whole.{}", output));
  }
}

TEST_F(LongJobs, APosterIsRecolouredWithoutComputing) {
  expect(0, "Wrote", poster + "-o a.png --work w --set theta2=0 --set g=9.810");
  const std::string look = "--palette ember --cell-size 2 --energy-contours ";
  expect(0, "; 0 steps", "render w/swingmap-scene.toml -o b.tif --work w " + look);
  expect(0, "; 0 steps", poster + look + "-o b.png --work w");
  expect(0, "Wrote", poster + look + "-o whole.png");
  expect_same_bytes("b.png", "whole.png");
}

TEST_F(LongJobs, TilesServeOnlyWhatTheirShortcutsAllow) {
  const std::string job = "render --size 90x70 --center 1.7,1.1 --width 3 --time 8 ";
  expect(0, "Wrote", job + "-o a.png --work plain");
  expect(2, "'shortcuts'", job + "-o a.npy --work plain");
  expect(0, "Wrote", job + "-o a.png --work dark --fade 1");
  expect(2, "those of fade 1", job + "-o a.png --work dark --fade 0.5");
  // A release that took no shortcuts left such a folder.
  expect(0, "Wrote", job + "-o a.png --work whole --fade 1 --exact");
  expect(0, "; 0 steps", job + "-o b.png --work whole --fade 0.5");
  expect(0, "Wrote", job + "-o c.png --fade 0.5 --exact");
  python("assert Image.open('b.png').tobytes() == Image.open('c.png').tobytes()");
}

TEST_F(LongJobs, AFolderOfAnotherSimulationIsRefusedAndLeftAlone) {
  const std::string job = "render -o a.png --size 70x70 --work w ";
  expect(0, "Wrote", job);
  const std::string before = run_shell("cat w/*.toml w/parts/* | cksum").output;
  for (const char* other :
       {"--set g=9.8", "--time 9", "--dt 0.01", "--map flip", "--precision double", "--width 1",
        "--center 0,1e-40", "--supersample 2", "--integrator dop853", "--model compound",
        "--coupling 1", "--fps 1"}) {
    expect(2, "another simulation", job + other);
  }
  expect(2, "'engine' is 'cpu' there", job + "--engine gl");
  EXPECT_EQ(run_shell("cat w/*.toml w/parts/* | cksum").output, before);
  expect(0, "Wrote", zoom + "-o a.gif --work m");
  expect(2, "palette", zoom + "-o a.gif --work m --palette ink");
  const std::string cube =
      "render -o a.gif --model triple --volume 4 --time 0.1 --palette ink --work c --size ";
  expect(0, "Wrote", cube + "32x24");
  expect(2, "size", cube + "24x32");
  expect(2, "map", cube + "32x24 --map lyapunov");
  write_file("c/swingmap-work.toml", "version = 2");
  expect(2, "Update", cube + "32x24");
}

TEST_F(LongJobs, AFolderOutlivesADriverUpdate) {
  const std::string job = "render -o a.png --size 130x70 --time 0.1 --work w --engine gl ";
  expect(0, "Shard 1/2", job + "--shard 1/2");
  for (const char* fact : {"swingmap = ", "fma = ", "llvmpipe", "\"single\"", "gl-fragment"})
    EXPECT_THAT(std::regex_replace(bytes_of("w/swingmap-work.toml"), std::regex("\" ="), " ="),
                ::testing::HasSubstr(fact));
  const std::string updated = "MESA_GL_VERSION_OVERRIDE=4.1";
  EXPECT_THAT(expect(0, "Shard 2/2", job + "--shard 2/2", updated),
              ::testing::Not(::testing::HasSubstr("seams")));
  expect(0, "; 0 steps", job);
  expect(0, "Wrote", "render -o whole.png --size 130x70 --time 0.1 --engine gl");
  expect_same_bytes("a.png", "whole.png");

  const std::string movie = zoom + "--engine gl -o a.png --work m ";
  expect(0, "Shard 1/2", movie + "--shard 1/2");
  EXPECT_THAT(expect(0, "5 of 10 frames", movie, updated),
              ::testing::Not(::testing::HasSubstr("seams")));
}

TEST_F(LongJobs, WrongShardsAreRefused) {
  for (const char* shard : {"0/4", "5/4", "1", "1/0", "a/b"})
    expect(2, "--shard", fmt::format("render -o a.png --work w --shard {}", shard));
  expect(2, "work folder", "render -o a.png --shard 1/2");
  expect(2, "coupled", "render -o a.png --work w --shard 1/2 --coupling 1");
  expect(2, "coupled", "render -o a.mp4 --work w --shard 1/2 --model lattice");
  EXPECT_FALSE(fs::exists("w"));
}

TEST_F(LongJobs, ShowTheTimeLeftInPlainLines) {
  const std::string output =
      expect_interrupted("grep left .said", "render -o a.png --time 30000 --engine cpu");
  EXPECT_THAT(output, ::testing::ContainsRegex("Rendering: [0-9]+%, [0-9]+ [a-z 0-9]+ left\n"));
  EXPECT_EQ(output.find_first_of("\r\x1b"), std::string::npos);
}

TEST_F(LongJobs, FoldersOfVersion1StillOpen) {
  fs::copy(SWINGMAP_SOURCE "/tests/samples", ".", fs::copy_options::recursive);
  expect(0, "; 0 steps", "render work-v1/swingmap-scene.toml --work work-v1 -o kept.npy");
  expect(0, "Wrote", "render work-v1/swingmap-scene.toml -o fresh.npy");
  EXPECT_EQ(python("print(abs(np.load('kept.npy') - np.load('fresh.npy')).max() < 1e-5)"),
            "True\n");
  expect(0, "3 of 3 frames",
         "render --size 8x6 --time 0.5 --fps 6 --work movie-work-v1 -o kept.png");
  expect(0, "Wrote", "render --size 8x6 --time 0.5 -o fresh.png");
  EXPECT_EQ(python("print(abs(np.asarray(Image.open('kept-0003.png'), int) - "
                   "Image.open('fresh.png')).max() <= 1)"),
            "True\n");
}

TEST_F(LongJobs, AHalfDoneFolderOfVersion1GoesOnWithAWarning) {
  for (const HalfDone& old : half_done) {
    copy_sample(old.sample, "ABACUS");
    EXPECT_THAT(expect(0, "; 0 steps", old.job), ::testing::Not(::testing::HasSubstr("seams")));
    run_shell(old.undo);
    EXPECT_THAT(expect(0, old.kept, old.job),
                ::testing::HasSubstr("by a build that rounds differently"));
    EXPECT_THAT(expect(0, "; 0 steps", old.job), ::testing::HasSubstr("may have seams"));
  }
}

TEST_F(LongJobs, AFolderKeepsItsEngineUnlessSeamsAreAllowed) {
  const std::string job = "render -o a.png --size 130x70 --time 0.1 --work w ";
  expect(0, "Shard 1/3", job + "--engine gl --shard 1/3");
  EXPECT_THAT(expect(0, "Shard 2/3", job + "--shard 2/3"),
              ::testing::Not(::testing::HasSubstr("seams")));
  expect(2, "add --allow-seams", job + "--engine cpu");
  expect(0, "may have seams", job + "--engine cpu --allow-seams");
  expect(0, "--allow-seams does nothing", "render --size 8x6 --time 0.1 -o a.png --allow-seams");
}

TEST_F(LongJobs, ANewFolderNamesItsArithmeticAndNotItsInstructions) {
  expect(0, "Wrote", "render -o a.png --size 8x6 --time 0.1 --engine cpu --work w");
  EXPECT_THAT(bytes_of("w/swingmap-work.toml"),
              ::testing::AllOf(::testing::HasSubstr("\"arithmetic\" = "),
                               ::testing::Not(::testing::HasSubstr("instructions"))));
}

}  // namespace
}  // namespace swingmap::testing
