#include "app/gl/context.hpp"
#include "app/gl/shader_source.hpp"
#include "tests/support/program_test.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Drivers, ThatOnlyImitateDoublesAreKnownByName) {
  for (const char* name :
       {"Mesa Intel(R) Xe Graphics (TGL GT2)", "Mesa Intel(R) Graphics (ADL GT2)",
        "Intel(R) Iris(R) Xe Graphics", "Apple M2"})
    EXPECT_TRUE((gl::Device{name, ""}.emulates_doubles())) << name;
  for (const char* name :
       {"Mesa Intel(R) UHD Graphics 620 (KBL GT2)", "AMD Radeon RX 6800 (radeonsi, navi21)",
        "llvmpipe (LLVM 15.0.6, 256 bits)"})
    EXPECT_FALSE((gl::Device{name, ""}.emulates_doubles())) << name;
}

TEST(Drivers, AreGivenOnlyAscii) {
  const Plan plan(scene_of(system_of("θ'' = -sin(θ)"), "size=2x2"));
  const std::string source =
      gl::shader_source({.formula = &gl::step_formula(plan.kernel), .path = gl::Path::fragment});
  EXPECT_TRUE(std::ranges::all_of(source, [](unsigned char byte) { return byte < 128; }));
}

class Devices : public ProgramTest {
 protected:
  static inline const std::string job = "render -o a.npy --size 8x6 --time 0.1 ";

  /// Variables under which EGL has a second vendor, and so further devices. It alone can be made to
  /// fail.
  static std::string with_a_second_vendor() {
    expect_success(
        R"sh(cp "$(/sbin/ldconfig -p | sed -n '/libEGL_mesa.so.0 /{s/.*=> //p;q}')" mesa-copy.so)sh");
    for (const auto& [name, library] :
         {std::pair{"first.json", "libEGL_mesa.so.0"}, {"second.json", SWINGMAP_SECOND_VENDOR}}) {
      write_file(name, fmt::format(
                           R"({{"file_format_version": "1.0.0", "ICD": {{"library_path": "{}"}}}})",
                           library));
    }
    return "__EGL_VENDOR_LIBRARY_FILENAMES=first.json:second.json ";
  }
  /// The number of the last device that info lists.
  static std::string last_device(const std::string& variables) {
    return trimmed(
        run_swingmap("info | awk '/^  [0-9]+ / { n = $1 } END { print n }'", variables).output);
  }
};

TEST_F(Devices, AreListedAndCanBeNamed) {
  EXPECT_THAT(expect(0, "numbers them:\n  1 ", "info --device 1"), HasSubstr("\nGL device       "));
  EXPECT_THAT(expect(0, "GL ", job + "--engine gl --device 1"), Not(HasSubstr("--device")));
}

TEST_F(Devices, TheOneNamedIsTheOneOpened) {
  const std::string two = with_a_second_vendor();
  const std::string last = last_device(two);
  ASSERT_NE(last, "1");
  expect(0, "GL ", job + "--engine gl --device " + last, two);

  const std::string last_broken = two + "SECOND_VENDOR_FAILS=1";
  expect(0, fmt::format("  {:12}no OpenGL 3.3", last), "info", last_broken);
  expect(0, "GL ", job + "--engine gl --device 1", last_broken);
  expect(1, "does not offer OpenGL 3.3", job + "--device " + last, last_broken);
}

TEST_F(Devices, AWrongNumberIsRefusedWithARemedy) {
  for (const char* number : {"0", "-1", "1.5", "gpu", "''", "999"}) {
    EXPECT_THAT(expect(2, "--device: ", job + "--work w --device " + number),
                HasSubstr("swingmap info lists"));
  }
  expect(2, "there is no device 999", "info --device 999");
  EXPECT_FALSE(std::filesystem::exists("w"));
}

TEST_F(Devices, SayWhenTheCpuRanInstead) {
  expect(0, "--device does nothing with the cpu engine", job + "--engine cpu --device 1 --quiet");
  // Mesa lists its software renderer last, and auto never takes that.
  const std::string two = with_a_second_vendor();
  expect(0, "--device had no effect", job + "--quiet --device " + last_device(two), two);
}

}  // namespace
}  // namespace swingmap::testing
