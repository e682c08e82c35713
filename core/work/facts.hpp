#pragma once

#include "core/engine/engine_pool.hpp"
#include "core/engine/pieces.hpp"
#include "core/work/work_folder.hpp"

namespace swingmap {

/// All that decides a sampling's values, spelt the same however it was typed. What is at its
/// default is left out, so that folders outlive new settings.
Facts simulation_facts(const Sampling& sampling);
/// All that then decides the picture.
Facts picture_facts(const Scene& scene);

/// The job's work folder, if it keeps one. Throws InputError if the job can't be kept that way.
std::optional<WorkFolder> open_work(const Keeping& keeping, const Plan& plan, Facts job,
                                    const EngineOffer& engine);

}  // namespace swingmap
