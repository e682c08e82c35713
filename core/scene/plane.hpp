#pragma once

// A model with a source can be laid out as a plane of pendulums, each standing at its cell.

#include "core/scene/scene.hpp"

namespace swingmap {

bool has_source(const Model& model);
/// Whether the scene's axes are the pivot's place.
bool is_on_plane(const Scene& scene);
/// Makes them so, and adds some drag, unless it is set, so that the pendulums settle.
void stand_on_plane(Scene& scene);

/// In metres on that plane.
glm::dvec2 source_place(const Scene& scene);
void put_source(Scene& scene, glm::dvec2 place);
/// The same for one pendulum, in metres from its pivot.
void put_source(const Model& model, Values& values, glm::dvec2 from_pivot);

}  // namespace swingmap
