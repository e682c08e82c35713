#include <fmt/format.h>
#include "app/ui/panels.hpp"

namespace swingmap::ui {
namespace {

/// A list, or the start of one of a chain's masses.
void text_row(LiveMap& map, const std::string& name, std::string_view label,
              const std::string& current, std::string_view tooltip, const std::string& hint,
              std::string_view unit) {
  row(label);
  ImGui::SetNextItemWidth(-3.4F * em());
  const auto typed = field(name, current, tooltip, hint);
  ImGui::SameLine();
  text(unit, ink::dim);
  if (!typed) return;
  map.edit([&](Scene& scene) {
    const std::size_t before = list_of(scene, "masses").size();
    scene.lists.erase(name);
    scene.values.erase(name);
    if (!typed->empty()) assign(scene, name, *typed);
    // The other lists can't be typed at the same moment, so they grow or shrink to fit.
    const std::size_t count = list_of(scene, "masses").size();
    for (auto& [other, list] : scene.lists) {
      if (other != name) list.resize(list.size() + count - before, Number(list.back()));
    }
    std::erase_if(scene.values, [&](const auto& entry) {
      return place_in_chain(entry.first).value_or(0) >= 2 * count;
    });
  });
}

}  // namespace

void draw_mass_rows(Session& session) {
  LiveMap& map = session.map;
  const Scene scene = map.scene();
  const Model& model = *scene.model;
  for (const Variable& list : model.lists) {
    const auto given = scene.lists.find(list.name);
    text_row(map, std::string(list.name), plain_name(model, list),
             given != scene.lists.end() ? joined_text(given->second) : "",
             fmt::format("{}. In {}, with commas between.", list.help, list.unit),
             std::string(list.default_text), list.unit);
  }
  const bool is_chain = model.layout == Layout::chain;
  if (bool ring = is_ring(scene); is_chain) {
    row("");
    if (checkbox("Ring", ring, "Join the last mass to the first, with no walls")) {
      map.edit([&](Scene& changed) {
        // A chain with walls needs one more of each.
        for (auto& [name, list] : changed.lists) {
          if (name == "masses" || list.size() != list_of(scene, "masses").size()) continue;
          list.insert(list.begin(), Number(list.back()));
        }
        changed.edges = ring ? Edges::periodic : Edges::free;
      });
    }
  }
  // Those of a long chain take seconds to find.
  if (is_chain) draw_mode_list(session, list_of(scene, "masses").size() <= 50);
  heading("Forces");
  for (std::size_t i = model.state_size + scene.axes.size(); i < model.variables.size(); ++i)
    draw_variable(session, i);
  heading("Start");
  for (std::size_t i = 0; !is_chain && i < model.state_size; ++i) draw_variable(session, i);
  constexpr std::size_t most_rows = 16;
  for (std::size_t i = 0; is_chain && i < std::min(most_rows, 2 * list_of(scene, "masses").size());
       ++i) {
    const std::string name = name_in_chain(i);
    const auto given = scene.values.find(name);
    text_row(map, name, fmt::format("{} {}", i % 2 == 0 ? "Place" : "Speed", i / 2 + 1),
             given != scene.values.end() ? given->second.text() : "",
             i % 2 == 0 ? "Start displacement, in m" : "Start speed, in m/s",
             value_of(scene, i % 2).text(), model.variables[i % 2].unit);
  }
}

}  // namespace swingmap::ui
