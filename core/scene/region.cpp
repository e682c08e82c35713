#include "core/scene/region.hpp"

#include "core/scene/view.hpp"

namespace swingmap {

Region region_of(const Scene& scene) {
  const auto middle = [&](std::size_t axis) {
    return big(value_of(scene, scene.model->index_of(scene.axes.at(axis))));
  };
  const std::array<Number, 2> spans = spans_of(scene);
  return {{middle(0), middle(1)}, {spans[0].value(), spans[1].value()}};
}

}  // namespace swingmap
