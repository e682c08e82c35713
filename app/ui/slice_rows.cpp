#include "app/ui/panels.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap::ui {
namespace {

/// The least and greatest energies of the view's pendulums, before any speed is set.
glm::dvec2 energies_on(Scene scene) {
  constexpr int side = 12;
  scene.energy.reset();
  const Centre centre = centre_of(scene);
  glm::dvec2 range(never, -never);
  for (int i = 0; i <= side; ++i) {
    for (int j = 0; j <= side; ++j) {
      const auto along = [&](std::size_t axis, int k) {
        const Variable& variable = scene.axis(axis);
        return variable.middle.value_or(0) + variable.span * (static_cast<double>(k) / side - 0.5);
      };
      const Values values = centre.at({along(0, i), along(1, j)});
      const double energy = scene.model->energy(scene.model->constants(values), values.data());
      if (std::isfinite(energy)) range = {std::min(range.x, energy), std::max(range.y, energy)};
    }
  }
  return range.x < range.y ? range : glm::dvec2(0, 1);
}

}  // namespace

void draw_slice_rows(Session& session) {
  LiveMap& map = session.map;
  const Scene& scene = map.scene();
  if (!scene.model->has.energy || is_coupled(scene) || scene.volume) return;
  heading("One energy");
  bool is_slice = scene.energy.has_value();
  const auto set_energy = [&](double energy) { map.set("energy", fmt::format("{:.4g}", energy)); };
  if (checkbox("Give all the same energy", is_slice,
               "Each pendulum starts with just the push that brings it to one energy. This is the "
               "textbook view of islands")) {
    const glm::dvec2 range = energies_on(scene);
    return is_slice ? set_energy(std::lerp(range.x, range.y, 0.25))
                    : void(map.set("energy", "auto"));
  }
  if (!is_slice) return;
  const glm::dvec2 range = energies_on(scene);
  row("Energy");
  if (const auto moved = slider(
          "energy", scene.energy->value(),
          {std::lerp(range.x, range.y, 0.002), std::lerp(range.x, range.y, 4),
           SliderRange::Curve::cubic},
          fmt::format("{} {}", short_number(scene.energy->value()), scene.model->energy_unit()),
          "Grey is where no pendulum can have so little"))
    return set_energy(*moved);
  if (!return_to_slice(scene)) return;
  SliceOrbits& orbits = session.slice_orbits;
  if (orbits.is_busy()) {
    if (job_row("Following", orbits.progress(), "Stop###orbits", "Stop, and clear the dots"))
      orbits.clear();
    return;
  }
  const float half = share_of_line(2);
  if (button("Fill with orbits", "Islands show as rings, and chaos as dust", half))
    orbits.fill(map);
  ImGui::SameLine();
  if (button("Clear orbits", "Take the dots off the map", half)) orbits.clear();
  paragraph("Click the map to see, as dots, each return of that pendulum to this slice.");
}

}  // namespace swingmap::ui
