// Writing and reopening pages. tests/python/test_page.py plays them in a browser.

#include "core/output/formats/scene_file.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

using ::testing::HasSubstr;
using Pages = ProgramTest;
using WindowPages = ProgramTest;

TEST_F(Pages, ReopenAsTheSceneThatWasAskedFor) {
  const std::string scene = "--center 2,1 --width 0.5 --time 2 --size 16x16 --integrator adaptive";
  expect(0, "a page takes fixed steps", "render -o a.html " + scene);
  expect(0, "Wrote", "render -o direct.png " + scene);
  expect(0, "Wrote", "render a.html -o again.png");
  expect_same_bytes("direct.png", "again.png");
  EXPECT_EQ(load_scene(SWINGMAP_SOURCE "/tests/samples/page-v1.html").title, "<b> & </b>");
}

TEST_F(Pages, RefuseWhatTheyCannotPlay) {
  for (const auto& [options, reason] : std::vector<std::pair<std::string, std::string>>{
           {"--center 2,2 --width 1e-9", "single precision"},
           {"--model triple --volume 8", "this is a volume"},
           {"--model chain", "this is a chain"},
           {"--coupling 1", "this is a coupled field"},
           {"--map energy-error", "needs double precision"},
           {"--map attractor --set b=1", "attractors"},
           {"--map divergence --nudge 1e-9", "nudge"},
           {"--map flip --time 200 --dt 1e-5 --size 1x1", "can't count past"},
           {"--sweep g=1:2", "one scene"},
           {"--work w", "Leave out --work"}}) {
    expect(2, reason, "render -o a.html " + options);
    EXPECT_FALSE(std::filesystem::exists("a.html"));
  }
  write_file("fast.toml",
             "energy = 3\naxes = ['x', 'k']\n[system]\ncoordinates = ['x']\n"
             "lagrangian = \"x'^2 + x'^4 - k*x^2\"\n[system.parameters]\nk = 1");
  expect(2, "only if it is quadratic in x_dot", "render fast.toml -o a.html");
}

TEST_F(Pages, SayHowTheyDiffer) {
  expect(0, "single precision, not double", "render -o a.html --precision double");
  expect(0, "a shore for only 130 s", "render -o a.html --map survival --time 200 --size 4x4");
  expect(0, "does not draw the axes", "render -o a.html --show-axes");
  expect(0, "--engine does nothing on a page", "render -o a.html --engine cpu");
  expect(0, "the page's run drifts", "render -o a.html --dt 0.05");
  EXPECT_THAT(bytes_of("a.html"), HasSubstr("data-drift=\"By t = 10 s"));
}

TEST_F(Pages, ThatAreForeignDamagedOrNewerAreRefused) {
  expect(0, "Wrote", "render -o a.html");
  const std::string page = bytes_of("a.html");
  const std::size_t version = page.find("data-version=\"1") + 14;
  write_file("a.html", "<!DOCTYPE html><p>Hello");
  expect(2, "carries no scene", "render a.html -o a.png");
  write_file("a.html", page.substr(0, version + 40));
  expect(2, "cut short", "render a.html -o a.png");
  write_file("a.html", std::string(page).replace(version, 1, "2"));
  expect(2, "newer swingmap", "render a.html -o a.png");
}

TEST_F(WindowPages, AreSavedByAButton) {
  Driver driver(scene_of("center=2,1 width=0.5 time=1 size=100x100"));
  driver.click("tab/Save");
  driver.click("Web page to share");
  driver.settle();
  const std::filesystem::path saved = driver.session.snapshots.last_saved();
  EXPECT_EQ(saved.extension(), ".html");
  EXPECT_NEAR(View(load_scene(saved)).region.span.x, driver.session.map.navigator.frame().span.x,
              1e-9);
}

}  // namespace
}  // namespace swingmap::testing
