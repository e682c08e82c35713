#include <GLFW/glfw3.h>

#include "app/gl/functions.hpp"
#include "app/ui/widgets.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

using ::testing::HasSubstr;

class WindowExports : public ProgramTest {
 protected:
  static void choose(Driver& driver, const std::string& combo, const std::string& item) {
    driver.click(combo);
    driver.click(combo + "/" + item);
  }
  static std::string exported(Driver& driver) {
    driver.until([&] { return driver.session.exporter.estimate().has_value(); });
    driver.click("Export");
    driver.until([&] { return !driver.session.exporter.is_exporting(); });
    return driver.session.snapshots.last_saved().string();
  }
};

TEST_F(WindowExports, APosterKeepsTheFramingAndMatchesItsCommand) {
  Driver driver(scene_of("center=2,1 width=0.5 time=1 size=100x100"));
  driver.send("key x");
  choose(driver, "export/format", "TIFF");
  driver.type_into("export/width", "700");
  const std::string poster = exported(driver);
  const Scene saved = load_scene(poster);
  EXPECT_EQ(saved.size.columns, 700);
  for (const double corner : {0, 1}) {
    const glm::dvec2 share =
        View(saved).region.share_of(driver.session.map.navigator.frame().at({corner, corner}));
    EXPECT_NEAR(share.x, corner, 1e-9);
    EXPECT_NEAR(share.y, corner, 0.5 / saved.size.rows);
  }
  driver.click("Copy as a command");
  const std::string command = glfwGetClipboardString(nullptr);
  std::filesystem::rename(poster, "poster.tif");
  expect(0, "Wrote", command.substr(command.find(' ')));
  expect_same_bytes(command.substr(command.rfind(' ') + 1), "poster.tif");
}

TEST_F(WindowExports, SayWhenKeptWorkWasRoundedDifferently) {
  Driver driver(scene_of("time=0.1 size=100x100 engine=cpu"));
  driver.session.exporter.keeps_work = true;
  driver.send("key x");
  driver.type_into("export/width", "200");
  const std::string folder = std::filesystem::path(exported(driver)).parent_path().string();
  const auto notice_after = [&](const std::string& edit) {
    const std::string command = fmt::format(
        "cd '{}'/swingmap-work-* && rm parts/tile-000001 && sed -i '{}' swingmap-work.toml", folder,
        edit);
    EXPECT_EQ(run_shell(command).status, 0);
    driver.session.notices.shown.clear();
    exported(driver);
    driver.settle();
    const std::vector<Notice>& shown = driver.session.notices.shown;
    return !shown.empty() && shown.back().is_error ? shown.back().text : "";
  };
  EXPECT_THAT(notice_after("/arithmetic/d"), HasSubstr("may have seams"));
  EXPECT_THAT(notice_after(R"(s/"fma" = .*/"fma" = "other"/)"), HasSubstr("on a like machine"));
}

TEST_F(WindowExports, KeyframesSetInTheWindowMakeAMovie) {
  Driver driver(scene_of("time=1 size=100x100"));
  const Region first = driver.session.map.navigator.frame();
  driver.send("key k plus plus plus plus k x");
  choose(driver, "export/format", "Numbered PNGs");
  driver.type_into("export/width", "64");
  driver.type_into("export/seconds", "50000");
  EXPECT_THAT(driver.session.exporter.problem(), HasSubstr("limit"));
  driver.type_into("export/seconds", "0.2");
  const std::string folder = exported(driver);
  for (int frame = 1; frame <= 5; ++frame) {
    const Scene scene = load_scene(fmt::format("{}/frame-000{}.png", folder, frame));
    EXPECT_NEAR(View(scene).region.span.y / first.span.y * (1 << (frame - 1)), 1, 1e-3);
  }
  choose(driver, "export/subject", "Movie: a sweep");
  choose(driver, "export/format", "MP4");
  EXPECT_EQ(
      run_shell("ffprobe -v error -count_frames -of csv=p=0 -show_entries stream=nb_read_frames " +
                exported(driver))
          .output,
      "5\n");
}

TEST_F(WindowExports, RunInTheBackgroundAndCanBeCancelled) {
  Driver driver(scene_of("time=1 size=100x100"));
  Exporter& exporter = driver.session.exporter;
  driver.send("key x");
  driver.type_into("export/width", "100000");
  driver.until([&] { return !exporter.problem().empty(); });
  EXPECT_THAT(exporter.problem(), HasSubstr(".tif"));
  choose(driver, "export/format", "TIFF");
  driver.until([&] { return exporter.estimate().has_value(); });
  driver.click("Export");
  driver.until([&] { return exporter.progress() > 0; });
  driver.send("key Escape plus ctrl+q");
  EXPECT_FALSE(driver.explorer.should_close());
  driver.settle();
  EXPECT_TRUE(exporter.is_exporting());
  driver.click("Cancel###export");
  driver.until([&] { return !exporter.is_exporting(); });
  EXPECT_EQ(run_shell("ls -A | grep -e tif -e part").output, "");
  driver.send("key ctrl+q");
  EXPECT_TRUE(driver.explorer.should_close());
}

/// While it lasts, the driver has no room for a texture past a set number of texels.
class SmallGpu {
 public:
  static constexpr int ample = 1 << 30;
  static inline std::atomic<int> most_in_a_picture = ample;
  static inline std::atomic<int> most_in_an_engine = ample;

  /// No other thread may be using GL as it begins or ends.
  SmallGpu() {
    real_2d = std::exchange(glad_glTexImage2D, [](GLenum target, GLint level, GLint inner,
                                                  GLsizei width, GLsizei height, GLint border,
                                                  GLenum format, GLenum type, const void* data) {
      // Dear ImGui's font comes with its data.
      if (data == nullptr && width * height > most_in_a_picture)
        return void(error = GL_OUT_OF_MEMORY);
      real_2d(target, level, inner, width, height, border, format, type, data);
    });
    real_3d =
        std::exchange(glad_glTexImage3D, [](GLenum target, GLint level, GLint inner, GLsizei width,
                                            GLsizei height, GLsizei depth, GLint border,
                                            GLenum format, GLenum type, const void* data) {
          if (width * height > most_in_an_engine) return void(error = GL_OUT_OF_MEMORY);
          real_3d(target, level, inner, width, height, depth, border, format, type, data);
        });
    real_error = std::exchange(glad_glGetError, []() -> GLenum {
      return error != GL_NO_ERROR ? std::exchange(error, GL_NO_ERROR) : real_error();
    });
  }
  SmallGpu(const SmallGpu&) = delete;
  SmallGpu& operator=(const SmallGpu&) = delete;
  ~SmallGpu() {
    glad_glTexImage2D = real_2d;
    glad_glTexImage3D = real_3d;
    glad_glGetError = real_error;
  }

 private:
  static inline thread_local GLenum error = GL_NO_ERROR;
  static inline PFNGLTEXIMAGE2DPROC real_2d = nullptr;
  static inline PFNGLTEXIMAGE3DPROC real_3d = nullptr;
  static inline PFNGLGETERRORPROC real_error = nullptr;
};

using WindowMemory = ProgramTest;

TEST_F(WindowMemory, AFailedAllocationLowersTheResolutionAndSaysSo) {
  std::optional<SmallGpu> gpu;
  Driver driver(scene_of("time=0.02 size=20x20 engine=cpu"));
  gpu.emplace();
  LiveMap& map = driver.session.map;
  map.set("engine", "gl");
  map.request();
  driver.settle();
  const auto expect_lowered_to = [&](int across) {
    driver.until([&] {
      // A coupled field starts again at each new size, and asks nothing of the GPU until it runs.
      if (map.has_history()) map.playback.play();
      map.request();
      return map.navigator.resolution() <= across;
    });
    map.playback.pause();
    map.request();
    driver.settle();
    EXPECT_EQ(map.navigator.resolution(), across);
    EXPECT_EQ(map.error(), "");
    EXPECT_THAT(driver.session.notices.shown.back().text,
                HasSubstr(fmt::format("resolution is now {}", across)));
  };
  SmallGpu::most_in_a_picture = 20'000;
  map.navigator.set_resolution(400);
  expect_lowered_to(100);
  SmallGpu::most_in_a_picture = SmallGpu::ample;
  SmallGpu::most_in_an_engine = 3'000;
  driver.session.open(scene_of("time=0.01 size=160x160 model=triple coupling=1 engine=gl"), false);
  expect_lowered_to(40);
}

}  // namespace
}  // namespace swingmap::testing
