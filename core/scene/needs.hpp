#pragma once

#include "core/scene/scene.hpp"

/// What settings need of a scene to have an effect. Each is a Lack.
namespace swingmap::needs {

std::string_view nothing(const Scene& scene);
std::string_view pendulums(const Scene& scene);
std::string_view flat_pendulums(const Scene& scene);
std::string_view energy(const Scene& scene);
std::string_view flip_energy(const Scene& scene);
std::string_view state_colours(const Scene& scene);
std::string_view edges(const Scene& scene);
std::string_view volume(const Scene& scene);
std::string_view mesh(const Scene& scene);
std::string_view camera(const Scene& scene);
std::string_view cell_picture(const Scene& scene);
std::string_view slice(const Scene& scene);
std::string_view transient(const Scene& scene);
std::string_view title(const Scene& scene);
std::string_view timeline(const Scene& scene);

std::string_view twin(const Scene& scene);
std::string_view map_picture(const Scene& scene);
std::string_view range(const Scene& scene);
std::string_view fade(const Scene& scene);
std::string_view supersample(const Scene& scene);
std::string_view cells(const Scene& scene);
std::string_view angle_axes(const Scene& scene);

}  // namespace swingmap::needs
