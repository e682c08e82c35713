#pragma once

#include "core/physics/systems/system.hpp"

namespace swingmap {

/// The model that a text defines. The same text gives the same model, for as long as anything holds
/// that, or it is among the last few asked for. Throws SystemError.
ModelRef typed_model(const SystemText& text);

}  // namespace swingmap
