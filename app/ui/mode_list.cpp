#include <fmt/format.h>

#include "app/ui/panels.hpp"
#include "core/base/error.hpp"
#include "core/compute/linear/modes.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap::ui {
namespace {

/// In radians or metres.
constexpr double played_size = 0.15;

/// The modes of the scene that was last asked about.
struct Known {
  std::optional<Scene> scene;
  Modes modes;
  std::string why_none;

  void update(const Scene& now) {
    if (scene == now) return;
    *this = {now, {}, {}};
    try {
      modes = modes_of(now);
    } catch (const InputError& error) {
      why_none = error.what();
    }
  }
};

void play(Session& session, Assignments start) {
  const Model& model = *session.map.scene().model;
  if (model.layout == Layout::chain) {
    session.map.edit([&](Scene& scene) {
      std::erase_if(scene.values,
                    [](const auto& entry) { return place_in_chain(entry.first).has_value(); });
      for (const char* name : {"x", "v", "drive", "base"}) scene.values.erase(name);
      scene.values.merge(start);
    });
    return session.map.playback.restart();
  }
  for (const Variable& variable : model.variables.first(model.state_size))
    start.try_emplace(std::string(variable.name));
  // The modes are those of the view's centre.
  for (std::size_t axis = 0; axis < 2; ++axis)
    start.try_emplace(session.map.scene().axes.at(axis), centre_along(session.map.scene(), axis));
  session.map.holds_source = false;
  session.pins.is_open = false;
  session.launch.start(std::move(start));
}

}  // namespace

void draw_mode_list(Session& session) {
  static Known known;
  known.update(session.map.scene());
  if (!known.why_none.empty()) return paragraph(known.why_none, ink::warning);
  for (std::size_t i = 0; i < known.modes.modes.size(); ++i) {
    const double hertz = known.modes.modes[i].frequency;
    const std::string label = fmt::format("{}.  {} Hz,  {} rad/s", i + 1, short_number(hertz),
                                          short_number(two_pi * hertz));
    const bool clicked = ImGui::Selectable(label.c_str());
    describe(fmt::format("mode/{}", i + 1), "Play this natural vibration");
    if (clicked) play(session, known.modes.start_of(i, played_size));
  }
}

}  // namespace swingmap::ui
