#pragma once

#include "core/compute/engines/formula.hpp"

namespace swingmap {

/// Engine::apply() for one of cpu_targets().
void apply_on_cpu(const Pass& pass, const Area& area, Planes& target, std::size_t cpu_target);

}  // namespace swingmap
