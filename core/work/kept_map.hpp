#pragma once

#include "core/engine/compute_map.hpp"
#include "core/work/work_folder.hpp"

namespace swingmap {

/// How much of a job there was, in pieces or frames, and how much of it had been done before.
struct Tally {
  long parts = 0;
  long kept = 0;
};

/// compute_map() for the shard's pieces, taking those that `work` has and leaving the rest there.
MapSummary compute_kept_map(const Sampling& sampling, Engine& engine, WorkFolder& work, Shard shard,
                            const PieceSink& sink, Tally& tally, const Progress& whole);

}  // namespace swingmap
