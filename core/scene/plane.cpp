#include "core/scene/plane.hpp"

#include "core/scene/view.hpp"

namespace swingmap {
namespace {

constexpr std::array<const char*, 2> pivot{"pivot_x", "pivot_y"};
constexpr std::array<const char*, 2> source_names{"source_x", "source_y"};

}  // namespace

bool has_source(const Model& model) {
  return model.source(Values(model.variables.size())).has_value();
}

bool is_on_plane(const Scene& scene) {
  return scene.axes[0] == pivot[0] && scene.axes[1] == pivot[1];
}

void stand_on_plane(Scene& scene) {
  set_axes(scene, pivot[0], pivot[1]);
  scene.values.try_emplace("b", Number(0.5));
}

glm::dvec2 source_place(const Scene& scene) {
  const Values values = centre_of(scene).values;
  return {values[scene.model->index_of(source_names[0])],
          values[scene.model->index_of(source_names[1])]};
}

void put_source(Scene& scene, glm::dvec2 place) {
  for (int axis = 0; axis < 2; ++axis) {
    scene.values[source_names.at(axis)] =
        number_near(big(place[axis]), big(View(scene).cell[axis] / 100));
  }
}

void put_source(const Model& model, Values& values, glm::dvec2 from_pivot) {
  for (int axis = 0; axis < 2; ++axis) {
    values[model.index_of(source_names.at(axis))] =
        values[model.index_of(pivot.at(axis))] + from_pivot[axis];
  }
}

}  // namespace swingmap
