#pragma once

#include <string>
#include <string_view>

#include "core/compute/engines/engine.hpp"

namespace swingmap::gl {

enum class Path { fragment, compute };

/// A file from shaders/.
std::string shader_file(std::string_view name);

/// The whole shader that runs `kernel` on `lanes` pendulums at a time.
std::string step_shader(const Kernel& kernel, Path path, int lanes);

}  // namespace swingmap::gl
