#pragma once

#include "core/physics/systems/system.hpp"

namespace swingmap {

/// The model that a text defines. The same text gives the same model, which lives as long as the
/// program. Throws SystemError.
const Model& typed_model(const SystemText& text);

}  // namespace swingmap
