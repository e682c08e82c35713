// Pendulums that stay on a GL device: what crosses to the host, and what happens when they are
// lost.

#include <gmock/gmock.h>

#include "app/gl/gl_engine.hpp"
#include "app/live/history_field.hpp"
#include "app/ui/window_loop.hpp"
#include "core/base/error.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/gl_hook.hpp"
#include "tests/support/gl_meter.hpp"
#include "tests/support/live.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

TEST(Residence, PlayingMovesAlmostNothingBetweenHostAndDevice) {
  for (const EngineOffer& offer : gl::offer_headless_engines()) {
    for (const char* words :
         {"", "map=flip", "fade=1", "axes=l2,theta1", "coupling=3", "cell-size=20"}) {
      const Plan plan = Plan(scene_of(fmt::format("size=160x100 {}", words))).to_draw();
      Presentation presentation = in_colour(plan);
      if (plan.scene.cell_size > 1) presentation.miniatures = {plan.view.region, {320, 200}};
      LiveField separate(*offer.engine);
      HistoryField coupled(*offer.engine);
      MovingField& field = plan.kernel.coupled ? static_cast<MovingField&>(coupled) : separate;
      field.show(std::make_shared<const Plan>(plan), presentation);
      complete(field);
      field.picture(false);
      const GlMeter meter;
      constexpr int frames = 10;
      for (int frame = 1; frame <= frames; ++frame) {
        play(field, frame / 30.0);
        field.picture(false);
        EXPECT_TRUE(field.values_of({80, 20}).is_exact);
      }
      // The state alone is 128 kB or more.
      EXPECT_LT(meter.bytes / frames, 16e3) << offer.engine->name() << " " << words;
      const double before = meter.bytes;
      EXPECT_TRUE(has_numbers(field.values()));
      EXPECT_GE(meter.bytes - before, 128e3) << "the meter sees a readback";
    }
  }
}

TEST(Residence, APanAndACheckpointAreCopiesOnTheDevice) {
  const std::vector<EngineOffer> offers = gl::offer_headless_engines();
  Navigator navigator;
  navigator.set_area({400, 300});
  navigator.set_scene(scene_of("size=400x300 time=1"));
  LiveField live(*offers[0].engine);
  show(live, Plan(navigator.filled()));
  complete(live);
  play(live, 1);
  const GlMeter meter;
  navigator.pan({10, 10});
  show(live, Plan(navigator.filled()));
  complete(live);
  live.jump_to(0.9);
  complete(live);
  EXPECT_LT(meter.bytes, 400 * 300 * 16 / 5);
  Scene scene = navigator.filled();
  scene.time = Number(0.9);
  EXPECT_TRUE(same_numbers(live.values(), compute_field(Plan(scene), *offers[0].engine)));
}

/// From a chosen draw on, the device draws nothing, and all that is read from it is zero, until an
/// engine makes its objects afresh.
class Mishap {
 public:
  /// A reset is announced by the driver, and a purge may not be.
  Mishap(int draws_before, bool is_announced)
      : draws_left_(draws_before), is_announced_(is_announced) {}
  [[nodiscard]] bool has_come() const { return draws_left_ < 0; }
  bool comes_again = false;

 private:
  [[nodiscard]] GLenum status() const {
    return is_lost_ && is_announced_ ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR;
  }

  std::atomic<int> draws_left_;
  bool is_announced_;
  static inline thread_local bool is_lost_ = false;
  GlHook<glDrawArrays> draw_{[this](auto real, auto... arguments) {
    if (draws_left_-- == 0 || (comes_again && has_come())) is_lost_ = true;
    if (!is_lost_) real(arguments...);
  }};
  GlHook<glReadPixels> read_{[](auto real, int x, int y, int width, int height, GLenum channels,
                                GLenum type, void* pixels) {
    real(x, y, width, height, channels, type, pixels);
    if (is_lost_)
      std::memset(pixels, 0, Size{width, height}.count() * (type == GL_UNSIGNED_BYTE ? 4 : 16));
  }};
  GlHook<glGenFramebuffers> renewal_{[](auto real, auto... arguments) {
    is_lost_ = false;
    real(arguments...);
  }};
  GlHook<glGetGraphicsResetStatus> status_{[this](auto /*real*/) { return status(); }};
  GlHook<glGetGraphicsResetStatusARB> older_status_{[this](auto /*real*/) { return status(); }};
};

TEST(Residence, ARenderComputesAgainWhatAResetOrAPurgeHasLost) {
  const std::vector<EngineOffer> offers = gl::offer_headless_engines();
  Engine& engine = *offers[0].engine;
  for (const char* words : {"", "map=flip", "coupling=3"}) {
    const Plan plan = plan_of(fmt::format("size=30x20 center=2,1 time=1.5012 {}", words));
    const Image undisturbed = draw_image(plan, engine);
    for (const bool is_announced : {true, false}) {
      const Mishap mishap(1, is_announced);
      EXPECT_EQ(largest_difference(draw_image(plan, engine), undisturbed), 0) << words;
      EXPECT_TRUE(mishap.has_come());
    }
  }
}

TEST(Residence, AGpuThatKeepsFailingEndsTheRenderWithARemedy) {
  const std::vector<EngineOffer> offers = gl::offer_headless_engines();
  Mishap mishap(0, true);
  mishap.comes_again = true;
  EXPECT_THAT([&] { draw_image(plan_of("size=8x8 time=1"), *offers[0].engine); },
              ::testing::ThrowsMessage<GpuReset>(::testing::HasSubstr("use the cpu engine")));
  offers[0].engine->recover();
  compute_field(plan_of("size=1x1 time=0"), *offers[0].engine);
}

TEST(WindowResidence, TheMapIsComputedAgainAfterAPurge) {
  const ScratchHome home;
  // GL's functions are loaded with the first context.
  gl::offer_headless_engines();
  const Mishap mishap(30, false);
  Driver driver(scene_of("time=0 end-time=2 size=40x40 engine=gl"));
  LiveMap& map = driver.session.map;
  map.playback.play();
  driver.until([&] { return !map.playback.is_playing() && map.is_settled(); });
  ASSERT_TRUE(mishap.has_come());
  EXPECT_EQ(map.error(), "");
  const Field shown = driver.values();
  const Field right = field_of(Plan(map.timed(map.plan().scene)));
  for (const Cell cell : cells_of(shown.size))
    ASSERT_NEAR(std::cos(*shown.at(cell)), std::cos(*right.at(cell)), 0.05);
}

TEST(WindowResidence, TheWindowOpensAgainWithItsSceneAfterAReset) {
  const ScratchHome home;
  gl::offer_headless_engines();
  static thread_local bool is_lost = false;
  const auto status = [](auto /*real*/) -> GLenum {
    return std::exchange(is_lost, false) ? GL_INNOCENT_CONTEXT_RESET : GL_NO_ERROR;
  };
  const GlHook<glGetGraphicsResetStatus> hook(status);
  const GlHook<glGetGraphicsResetStatusARB> older_hook(status);
  bool was_lost = false;
  ui::run_window(
      [](Session& session) { session.open(scene_of("g=3 time=2 size=40x40 engine=gl"), false); },
      [&](Session& session) {
        if (!session.map.is_settled()) return true;
        if (!was_lost) return was_lost = is_lost = true;
        EXPECT_THAT(session.notices.shown.at(0).text, ::testing::HasSubstr("was reset"));
        EXPECT_EQ(session.map.scene().values.at("g").value(), 3);
        EXPECT_EQ(session.map.shown()->time(), 2);
        return false;
      });
  EXPECT_TRUE(was_lost);
}

}  // namespace
}  // namespace swingmap::testing
