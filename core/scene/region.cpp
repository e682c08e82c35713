#include "core/scene/region.hpp"

#include "core/scene/view.hpp"

namespace swingmap {

Region region_of(const Scene& scene) {
  const std::array<Number, 2> spans = spans_of(scene);
  return {{big(centre_along(scene, 0)), big(centre_along(scene, 1))},
          {spans[0].value(), spans[1].value()}};
}

}  // namespace swingmap
