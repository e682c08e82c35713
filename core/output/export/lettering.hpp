#pragma once

#include <filesystem>

#include "core/output/draw/image_canvas.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// Whether a name ends with .svg or .pdf.
bool is_vector_name(const std::filesystem::path& path);
/// The same, or .png.
bool is_figure_name(const std::filesystem::path& path);

/// The scene, with what it leaves open settled to suit a file of that name.
Scene lettered_for(Scene scene, const std::filesystem::path& path);
/// The height in pixels of a line of the scene's text: `usual`, unless it has a size of its own.
float em_of(const Scene& scene, float usual);
Page page_of(const Scene& scene, glm::ivec2 size, float em);

}  // namespace swingmap
