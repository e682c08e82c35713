#include "core/scene/masses.hpp"

#include "core/base/error.hpp"
#include "core/base/per_thread.hpp"
#include "core/physics/models/mass_models.hpp"
#include "core/physics/models/mesh_model.hpp"
#include "core/scene/obj_text.hpp"
#include "core/scene/view.hpp"

namespace swingmap {
namespace {

constexpr std::size_t most_in_a_lattice_cell = 64;
constexpr std::size_t most_points_along = 1000;

}  // namespace

bool is_coupled(const Scene& scene) {
  return scene.model->layout != Layout::pendulum || scene.coupling.value() > 0;
}

std::vector<double> list_of(const Scene& scene, std::string_view name, std::size_t count) {
  std::vector<double> values;
  if (const auto given = scene.lists.find(name); given != scene.lists.end()) {
    for (const Number& number : given->second) values.push_back(number.value());
    return values;
  }
  const Variable& list = scene.model->lists[find_named("list", name, scene.model->lists)];
  if (list.derived) return list_of(scene, list.default_text, count);
  for (const std::string& text : split(list.default_text, ","))
    values.push_back(Number::parse(text).value());
  if (values.size() == 1) values.resize(count, values.front());
  return values;
}

std::vector<double> list_of(const Scene& scene, std::string_view name, std::size_t count,
                            std::string_view rule) {
  std::vector<double> values = list_of(scene, name, count);
  if (values.size() != count) {
    throw InputError("{} lists {}, and masses lists {}. Give {}: {}.", name, values.size(),
                     list_of(scene, "masses").size(), count, rule);
  }
  return values;
}

int whole_value(const Scene& scene, std::size_t variable, std::size_t least, std::size_t most) {
  const Number number = value_of(scene, variable);
  if (number.value() != std::floor(number.value()) || number.value() < static_cast<double>(least) ||
      number.value() > static_cast<double>(most)) {
    throw InputError("{} is {}. Give a whole number from {} to {}.",
                     scene.model->variables[variable].name, in_quotes(number.text()), least, most);
  }
  return static_cast<int>(number.value());
}

bool is_ring(const Scene& scene) {
  return scene.model->layout == Layout::chain && scene.edges == Edges::periodic;
}

std::vector<double> links_of(const Scene& scene, std::string_view name) {
  const std::size_t count = list_of(scene, "masses").size();
  if (!is_ring(scene)) {
    return list_of(scene, name, count + 1,
                   name == "springs" ? "they run from wall to wall, with 0 for a free end"
                                     : "one goes beside each spring");
  }
  std::vector<double> links = list_of(scene, name, count);
  if (links.size() != count + 1) {
    links = list_of(scene, name, count, "in a ring, one joins each mass to the next");
    links.insert(links.begin(), 0);
  }
  links.front() = links.back();
  return links;
}

UnitCell::UnitCell(const Scene& scene) : masses(list_of(scene, "masses")) {
  const std::size_t count = masses.size();
  const bool is_lattice = scene.model->layout == Layout::lattice;
  size.rows = is_lattice ? whole_value(scene, Lattice::cell_rows, 1, count) : 1;
  size.columns = static_cast<int>(count) / size.rows;
  if (size.count() != count)
    throw InputError("{} masses don't fill {} equal rows. Change masses or cell_rows.", count,
                     size.rows);
  if (is_lattice && count > most_in_a_lattice_cell) {
    throw InputError("a lattice's cell may have {} masses, not {}.", most_in_a_lattice_cell, count);
  }
  across = list_of(scene, "springs", count, "in a repeating cell, one joins each mass to the next");
  down = is_lattice ? list_of(scene, "springs_down", count, "one joins each mass to the one below")
                    : std::vector<double>(count);
}

Surface surface_of(const Scene& scene) {
  if (scene.mesh != "sheet" && scene.mesh != "ball") {
    static const PerThread<std::pair<std::string, Surface>> kept;
    auto& last = *kept;
    if (last.first != scene.mesh) last = {scene.mesh, surface_of_obj(scene.mesh)};
    return last.second;
  }
  const int across = whole_value(scene, MeshModel::across, 2, most_points_along);
  const int down = whole_value(scene, MeshModel::down, 2, most_points_along);
  const int parts = (across + 4) / 5;
  const auto count =
      static_cast<std::size_t>(scene.mesh == "ball" ? 10 * parts * parts + 2 : across * down);
  if (count > most_mesh_points)
    throw InputError("the mesh would have {} points, and the limit is {}. Lower across.", count,
                     most_mesh_points);
  const double width = value_of(scene, MeshModel::width).value();
  return scene.mesh == "ball" ? Surface::ball(parts, width) : Surface::sheet(across, down, width);
}

void put_floor_below(Scene& scene, bool only_if_inside) {
  const auto [low, high] =
      std::ranges::minmax(surface_of(scene).points, {}, [](glm::dvec3 point) { return point.y; });
  const double bottom = low.y + value_of(scene, scene.model->index_of("y")).value();
  if (only_if_inside && bottom > value_of(scene, MeshModel::floor_y).value() - deepest_start)
    return;
  assign(scene, "floor_y", fmt::format("{:.6g}", bottom - 0.3 * std::max(high.y - low.y, 1.0)));
}

}  // namespace swingmap
