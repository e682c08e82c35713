#pragma once

#include <memory>

#include "app/gl/gpu.hpp"
#include "core/compute/choice/engine_pool.hpp"

namespace swingmap::gl {

/// The fragment engine, then the compute engine, in one context.
std::vector<EngineOffer> offer_engines(const std::shared_ptr<Context>& context);
std::vector<EngineOffer> offer_headless_engines();

}  // namespace swingmap::gl
