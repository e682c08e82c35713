#pragma once

#include <string>
#include <string_view>

#include "core/compute/engines/engine.hpp"

namespace swingmap::gl {

enum class Path { fragment, compute };

/// A formula, and how a shader is to run it.
struct Shading {
  const Formula* formula;
  Path path;
  int lanes = 1;         ///< Cells to an invocation.
  bool retires = false;  ///< See Kernel::retires().
  bool adapts = false;
  bool for_web = false;  ///< GLSL ES 3.00, whose table is a picture.

  // NOLINTNEXTLINE(modernize-use-nullptr): no pointer here
  auto operator<=>(const Shading&) const = default;
};

/// A file from shaders/.
std::string shader_file(std::string_view name);

std::string shader_source(const Shading& shading);

/// A kernel's step, or one stage of a coupled one, as a formula of Residents' records and own
/// constants. Its shared inputs are KernelInputs::clock, and then the constants if all share them.
const Formula& step_formula(const Kernel& kernel, Beyond edges = Beyond::nearest);

}  // namespace swingmap::gl
