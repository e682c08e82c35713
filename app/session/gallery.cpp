#include "app/session/gallery.hpp"

#include <glm/glm.hpp>
#include "core/base/embedded.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/scene/view.hpp"

namespace swingmap {
namespace {

/// By the first digit of a scene's file name.
constexpr std::array<std::string_view, 9> exhibit_groups{
    "Start here",         "Named orbits of two rods", "Islands of point masses",
    "Deep zooms",         "Other pendulums",          "Pendulums joined by springs",
    "Masses and springs", "Waves in a lattice",       "Typed as equations"};

bool shows_the_same(const Scene& scene, const Scene& exhibit) {
  if (scene.model != exhibit.model || scene.axes != exhibit.axes || scene.map != exhibit.map ||
      scene.lists != exhibit.lists || scene.coupling != exhibit.coupling ||
      centre_of(scene).off_axes() != centre_of(exhibit).off_axes())
    return false;
  // A window of another shape shows more along one axis.
  const Region own = View(scene).region;
  const Region given = View(exhibit).region;
  return glm::length(given.share_of(own.centre) - 0.5) < 0.01 &&
         glm::any(glm::lessThan(glm::abs(own.span / given.span - 1.0), glm::dvec2(0.02)));
}

}  // namespace

std::span<const Exhibit> gallery() {
  static const std::vector<Exhibit> exhibits = [] {
    std::vector<Exhibit> all;
    for (const EmbeddedFile& file : embedded_scenes())
      all.push_back({exhibit_groups.at(file.name.front() - '0'),
                     parse_scene(file.bytes, std::string(file.name))});
    return all;
  }();
  return exhibits;
}

bool has_left_its_exhibit(const Scene& scene) {
  return !scene.title.empty() && std::ranges::any_of(gallery(), [&](const Exhibit& exhibit) {
    return scene.title == exhibit.scene.title && !shows_the_same(scene, exhibit.scene);
  });
}

}  // namespace swingmap
