#pragma once

#include <functional>
#include <string>

#include "core/graph/program.hpp"

namespace swingmap {

/// Two functions over a type `real`: set_up(), for the values that stay the same from step to step,
/// and take_step(), which leaves its results in the array `record`. `input` spells each input.
std::string glsl_functions(const Program& program,
                           const std::function<std::string(const Instruction&)>& input);

}  // namespace swingmap
