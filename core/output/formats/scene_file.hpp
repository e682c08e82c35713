#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/plan/plan.hpp"

namespace swingmap {

/// Version 2 adds the [system] table. From version 3, fading goes by `fade-cells`.
inline constexpr int scene_version = 3;

/// These throw InputError; `source` names the text in its message.
Scene parse_scene(std::string_view toml, const std::string& source);
/// From a TOML file, or a PNG, TIFF or page that carries a scene.
Scene load_scene(const std::filesystem::path& path);

std::string to_toml(const Scene& scene);
/// The scene for an export: it also records the step and precision that were used.
std::string to_toml(const Plan& plan);

/// Whether a file of this name can carry a scene.
bool is_scene_name(const std::filesystem::path& path);

}  // namespace swingmap
