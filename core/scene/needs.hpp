#pragma once

#include "core/scene/colour_scale.hpp"
#include "core/scene/masses.hpp"

/// What settings need of a scene to have an effect. Each is a Lack.
namespace swingmap::needs {

inline std::string_view nothing(const Scene& /*scene*/) { return ""; }

inline std::string_view pendulums(const Scene& scene) {
  if (scene.model->layout == Layout::pendulum) return "";
  return "on a chain, lattice or mesh, whose cells are its masses";
}

inline std::string_view flat_pendulums(const Scene& scene) {
  return scene.volume ? "on a volume" : pendulums(scene);
}

inline std::string_view separate_pendulums(const Scene& scene) {
  return is_coupled(scene) ? "on cells that are joined" : flat_pendulums(scene);
}

inline std::string_view energy(const Scene& scene) {
  return scene.model->has.energy ? flat_pendulums(scene) : "on a system with no energy";
}

inline std::string_view flip_energy(const Scene& scene) {
  return scene.model->may_run_away() ? "on a system whose energy is not known to bar a flip"
                                     : flat_pendulums(scene);
}

inline std::string_view state_colours(const Scene& scene) {
  return scene.map->is_state() ? pendulums(scene) : "without the state map";
}

inline std::string_view edges(const Scene& scene) {
  if (scene.model->layout == Layout::chain && !is_ring(scene))
    return "on a chain, whose end springs make its ends free or fixed";
  if (is_coupled(scene) && scene.model->layout != Layout::mesh) return "";
  return "without coupling or a lattice";
}

inline std::string_view volume(const Scene& scene) {
  return scene.volume ? "" : "without a volume";
}

inline std::string_view mesh(const Scene& scene) {
  return scene.model->layout == Layout::mesh ? "" : "without the mesh model";
}

inline std::string_view camera(const Scene& scene) {
  return scene.model->layout == Layout::mesh ? "" : volume(scene);
}

inline std::string_view map_picture(const Scene& scene) {
  return scene.model->layout == Layout::chain && scene.map->is_state() ? "on a drawing of a chain"
                                                                       : "";
}

inline std::string_view cell_picture(const Scene& scene) {
  return scene.model->layout == Layout::mesh ? "on a drawing of a mesh" : map_picture(scene);
}

inline std::string_view slice(const Scene& scene) {
  return scene.energy ? "" : "without an energy";
}

inline std::string_view transient(const Scene& scene) {
  if (scene.map->after_a_transient != nullptr || scene.map->has_labels() || scene.gathers())
    return "";
  return "without the lyapunov or attractor map";
}

inline std::string_view angle_axes(const Scene& scene) {
  return scene.show_axes ? "" : "on a picture with no axes";
}

inline std::string_view title(const Scene& scene) {
  if (scene.title.empty()) return "without a title";
  return scene.volume ? "on a volume" : angle_axes(scene);
}

inline std::string_view timeline(const Scene& scene) {
  if (scene.map->has_event() && !scene.range) return "";
  return "outside the window, unless it ends the colour range of an event's time";
}

inline std::string_view twin(const Scene& scene) {
  return scene.map->has(Part::nudged_twin) ? "" : "without the divergence map";
}

inline std::string_view range(const Scene& scene) {
  if (scene.map->has_labels()) return "on basins, which each have a colour";
  return is_on_a_range(scene) ? cell_picture(scene)
                              : "on a map that is coloured by two variables or their turns";
}

inline std::string_view fade(const Scene& scene) {
  if (scene.fade.value() == 0 || fades(scene)) return "";
  return "without a picture of the state map, with separate pendulums drawn as colours";
}

inline std::string_view fading(const Scene& scene) { return fades(scene) ? "" : "without fading"; }

inline std::string_view supersample(const Scene& scene) {
  return !has_miniatures(scene) || scene.volume ? "" : "where cells are drawn as pendulums";
}

inline std::string_view cells(const Scene& scene) {
  return scene.volume ? "on a volume" : cell_picture(scene);
}

}  // namespace swingmap::needs
