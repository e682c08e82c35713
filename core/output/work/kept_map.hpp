#pragma once

#include "core/compute/runs/compute_map.hpp"
#include "core/output/work/keeping.hpp"

namespace swingmap {

/// compute_map() for the shard's pieces, taking those that `work` has and leaving the rest there.
MapSummary compute_kept_map(const Sampling& sampling, Engine& engine, WorkFolder& work, Shard shard,
                            const PieceSink& sink, Tally& tally, const Progress& whole);

}  // namespace swingmap
