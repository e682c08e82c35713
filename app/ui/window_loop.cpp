#include "app/ui/window_loop.hpp"

#include "app/gl/context.hpp"
#include "app/ui/explorer.hpp"
#include "core/base/error.hpp"

namespace swingmap::ui {
namespace {

using Opening = std::function<void(Session&)>;

/// What brings another session to where this one is.
Opening resumption_of(const Session& lost) {
  const LiveMap& map = lost.map;
  return [scene = map.as_it_stands(), is_automatic = map.navigator.prefers_automatic(),
          was_playing = map.playback.is_playing(),
          was_exporting = lost.exporter.is_exporting()](Session& session) {
    session.open(scene, false, is_automatic);
    if (was_playing) session.map.playback.play();
    session.notices.say("The graphics card was reset, so the window has opened again.");
    if (was_exporting) session.notices.error("The reset stopped your export. Start it again.");
  };
}

}  // namespace

void run_window(const Opening& begin, const std::function<bool(Session&)>& goes_on) {
  // A signal can't end the wait, so it is cut short now and then.
  constexpr double longest_sleep = 0.5;
  constexpr int most_quick_resets = 3;
  Opening open = begin;
  for (int quick_resets = 0; quick_resets <= most_quick_resets;) {
    const Stopwatch lifetime;
    Explorer explorer;
    Session& session = explorer.session();
    open(session);
    while (!gl::was_reset()) {
      if (explorer.should_close() || !goes_on(session)) return session.close();
      if (explorer.wait(longest_sleep)) explorer.frame();
    }
    open = resumption_of(session);

    session.snapshots.cancel();
    session.close();
    quick_resets = lifetime.seconds() < 60 ? quick_resets + 1 : 0;
  }
  throw Failure("the GPU keeps being reset. Your scene is saved; start again with --engine cpu.");
}

}  // namespace swingmap::ui
