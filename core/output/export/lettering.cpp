#include "core/output/export/lettering.hpp"

#include "core/base/files.hpp"

namespace swingmap {
namespace {
double dpi_of(const Scene& scene) { return scene.dpi ? scene.dpi->value() : Page{}.dpi; }
}  // namespace

bool is_vector_name(const std::filesystem::path& path) {
  return extension_of(path) == ".svg" || extension_of(path) == ".pdf";
}

bool is_figure_name(const std::filesystem::path& path) {
  return is_vector_name(path) || extension_of(path) == ".png";
}

Scene lettered_for(Scene scene, const std::filesystem::path& path) {
  if (!is_vector_name(path)) return scene;
  if (scene.background == Background::automatic) scene.background = Background::white;
  scene.show_axes = true;
  scene.show_title = true;
  return scene;
}

float em_of(const Scene& scene, float usual) {
  return scene.text_size
             ? static_cast<float>(scene.text_size->value() * dpi_of(scene) / 72 / letter_share)
             : usual;
}

Page page_of(const Scene& scene, glm::ivec2 size, float em) {
  return {size, em, scene.background == Background::white, dpi_of(scene)};
}

}  // namespace swingmap
