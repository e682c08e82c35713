#include <cstring>
#include "app/cli/known_answers.hpp"
#include "app/gl/context.hpp"
#include "app/gl/gl_engine.hpp"
#include "app/gl/shader_source.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/export/export_map.hpp"
#include "tests/support/gl_hook.hpp"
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

TEST(Drivers, AreGivenNoDoublesForAJobInFloats) {
  const ScratchHome home;
  EnginePool engines(gl::offer_headless_engines);
  engines.offers();
  std::map<bool, int> shaders;  // By whether they have doubles.
  const GlHook<glShaderSource> hook(
      [&](auto real, GLuint name, GLsizei count, const GLchar* const* texts, const GLint* sizes) {
        ++shaders[std::string_view(*texts, sizes != nullptr ? *sizes : std::strlen(*texts))
                      .find("#define DOUBLES 1") != std::string_view::npos];
        real(name, count, texts, sizes);
      });
  for (const char* words : {"", "fade=1", "map=flip"})
    export_map(plan_of(fmt::format("size=20x20 time=1 engine=gl {}", words)), engines, "a.png",
               ignore_progress, {});
  EXPECT_GT(shaders[false], 3);
  EXPECT_EQ(shaders[true], 0);
  export_map(plan_of("size=20x20 time=1 engine=gl precision=double"), engines, "a.png",
             ignore_progress, {});
  EXPECT_GT(shaders[true], 0);
}

// As nouveau does when it has too few registers for a shader that it has linked.
TEST(Drivers, ThatDropAShaderWithoutAWordArePassedOver) {
  EnginePool engines(
      [] {
        std::vector<EngineOffer> offers = gl::offer_headless_engines();
        for (EngineOffer& offer : offers) offer.emulated = false;
        return offers;
      },
      {});
  for (const EngineOffer& offer : engines.offers())
    ASSERT_EQ(engines.trial_of(offer, true).fault, "");
  const auto drop = [](auto... /*arguments*/) {};
  const GlHook<glDispatchCompute> no_compute(drop);
  EXPECT_EQ(engines.engine_for(plan_of("map=flip engine=gl")).name(), "GL fragment");
  const auto complaint = HasSubstr("could not compile these equations");
  EXPECT_THAT([&] { engines.engine_for(plan_of("map=flip engine=gl-compute")); },
              ::testing::ThrowsMessage<Failure>(complaint));
  EXPECT_THAT(
      [&] { compute_field(plan_of("map=lyapunov size=2x2"), *engines.offers().back().engine); },
      ::testing::ThrowsMessage<Failure>(complaint));

  const GlHook<glDrawArrays> no_fragments(drop);
  EXPECT_EQ(&engines.engine_for(plan_of("map=lyapunov engine=auto size=2000x2000 time=10")),
            engines.offers().front().engine.get());
  EXPECT_THAT(engines.remark(), complaint);
}

// As on AMD's cards, whose roots have only a float's digits.
TEST(Drivers, ThatDivideAndTakeRootsRoughlyStillGiveEveryDigit) {
  const std::vector<EngineOffer> offers = gl::offer_headless_engines();
  int spoilt = 0;
  const GlHook<glShaderSource> hook([&](auto real, GLuint name, GLsizei /*count*/,
                                        const GLchar* const* texts, const GLint* sizes) {
    const std::string given(*texts, sizes != nullptr ? *sizes : std::strlen(*texts));
    const std::string rough =
        replaced(replaced(given, "y = sqrt(x);", "y = sqrt(x) * 1.0000001LF;"), "y = a / b;",
                 "y = a / b * 1.0000001LF;");
    spoilt += rough != given ? 1 : 0;
    const char* const start = rough.c_str();
    real(name, 1, &start, nullptr);
  });
  EXPECT_LT(cli::error_share(cli::known_answers().back(), *offers[0].engine, false).value_or(never),
            1);
  EXPECT_GT(spoilt, 0);
}

TEST(KnownAnswers, CoverEveryMapAndCatchAWrongEngine) {
  for (const std::string_view map : map_names())
    EXPECT_GT(std::ranges::count(cli::known_answers(), map, &cli::KnownAnswer::name), 0) << map;
  struct Idle final : CpuEngine {
    double advance(const Kernel& /*kernel*/, Pendulums /*pendulums*/,
                   const Steps& /*steps*/) override {
      return 0;
    }
  } idle;
  for (const cli::KnownAnswer& known : cli::known_answers()) {
    // Energy stays as it starts, and these two starts lie on their attractors.
    if (known.name != "energy" && known.name != "attractor") {
      EXPECT_GT(cli::error_share(known, idle, false).value_or(0), 1) << known.name;
    }
  }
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

TEST_F(Devices, AllGiveTheKnownAnswers) {
  EXPECT_THAT(expect(0, "Every answer is right", "info --check"), HasSubstr("gl-compute"));
}

TEST_F(Devices, TheOneNamedIsTheOneOpened) {
  const std::string two = with_a_second_vendor();
  const std::string last = last_device(two);
  ASSERT_NE(last, "1");
  expect(0, "GL ", job + "--engine gl --device " + last, two);

  const std::string last_broken = two + "SECOND_VENDOR_FAILS=1";
  expect(0, fmt::format("  {:14}no OpenGL 3.3", last), "info", last_broken);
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
