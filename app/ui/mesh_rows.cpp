#include <fmt/format.h>

#include "app/ui/panels.hpp"
#include "core/physics/models/mesh_model.hpp"

namespace swingmap::ui {
namespace {

void shape_rows(LiveMap& map) {
  static const std::vector<Choice> shapes{
      {"Sheet", "A square of cloth", "sheet"},
      {"Ball", "A hollow ball, which can hold pressure", "ball"}};
  const std::string& shape = map.scene().mesh;
  row("Shape");
  if (const auto chosen =
          combo("mesh", shape == "sheet" ? "Sheet" : (shape == "ball" ? "Ball" : "From a file"),
                shapes, "For a shape of your own, open an OBJ file or drop it on the window")) {
    map.edit([&](Scene& scene) {
      scene.mesh = shapes[*chosen].key;
      scene.lists.clear();
      // Those of one shape seldom suit another.
      for (const char* name : {"pressure", "tension", "sphere", "y", "floor_y", "span"})
        scene.values.erase(name);
      if (scene.mesh == "ball") scene.values["pressure"] = Number(10.0);
    });
  }
  const auto pinned = map.scene().lists.find("pinned");
  row("Pinned");
  if (const auto typed =
          field("pinned", pinned != map.scene().lists.end() ? joined_text(pinned->second) : "",
                "The numbers of the points that are held still, with commas between. Rest the "
                "cursor on a point to see its number.",
                "none")) {
    map.edit([&](Scene& scene) { assign(scene, "pinned", typed->empty() ? "0" : *typed); });
  }
}

}  // namespace

void draw_mesh_rows(Session& session) {
  const auto rows = [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i <= last; ++i) draw_variable(session, i);
  };
  shape_rows(session.map);
  rows(MeshModel::across, MeshModel::width);
  if (fold("Material", "Its mass, springs and pressure", true))
    rows(MeshModel::mass, MeshModel::firmness);
  if (fold("Surroundings", "Gravity, the floor and the sphere"))
    rows(MeshModel::g, MeshModel::hardness);
  if (!fold("Start", "Where it starts, and how fast")) return;
  rows(0, session.map.scene().model->state_size - 1);
  rows(MeshModel::tilt, MeshModel::spin);
}

}  // namespace swingmap::ui
