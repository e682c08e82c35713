#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "app/ui/window_loop.hpp"
#include "core/scene/plane.hpp"

namespace swingmap::cli {
namespace {

void open_first(Session& session, const commands::Request& request, const Scene& asked) {
  const bool bare =
      request.scene_file.empty() && request.settings.empty() && request.variables.empty();
  const std::optional<Scene> last = bare ? session.memory.last_scene() : std::nullopt;
  // A stored scene opens at its time; options alone describe something to watch unfold.
  const bool stored = last || !request.scene_file.empty() || request.until_detail;
  const Scene scene = last.value_or(bare ? opening_scene() : asked);
  std::optional<bool> automatic = last ? session.preferences.automatic_resolution : std::nullopt;
  if (request.names("size")) automatic = false;
  session.open(scene, !stored || (!last && scene.time.value() == 0), automatic);
  if (last && !session.preferences.compare_open) session.pins.is_open = false;
  if (!request.scene_file.empty()) session.preferences.note_file(request.scene_file);
  if (bare && session.memory.is_first_run()) session.intro.begin(session.map);
  if (last)
    session.notices.say("This is where you left off. H goes home, and R plays from the start.");
}

}  // namespace

void explore(const commands::Request& request) {
  // Wrong input is refused before any window opens.
  Scene asked = Plan(request.scene()).to_draw().scene;
  // A look that has no effect yet may have one after a click.
  request.warn_of_idle({&asked, 1}, {"", Reader::every_topic(), {Topic::look, Topic::unit}});
  const bool names_a_view = !request.scene_file.empty() || request.names("axes") ||
                            request.names("center") || request.names("width") ||
                            request.names("map");
  if (has_source(*asked.model) && !names_a_view) stand_on_plane(asked);
  // Wayland's clipboard goes down a pipe, to a program that may have stopped waiting for it.
  ignore_broken_pipes();
  ui::run_window([&](Session& session) { open_first(session, request, asked); },
                 [](Session& session) {
                   if (interrupted()) session.snapshots.cancel();
                   return !interrupted();
                 });
}

}  // namespace swingmap::cli
