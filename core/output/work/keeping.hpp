#pragma once

#include "core/compute/choice/engine_pool.hpp"
#include "core/output/work/shard.hpp"
#include "core/output/work/work_folder.hpp"

namespace swingmap {

/// Whether and where a job keeps its parts.
struct Keeping {
  std::filesystem::path folder;  ///< Empty for nowhere.
  std::optional<Shard> shard;    ///< With one, no output is written. It needs a folder.
  SeamPolicy seams = {};
};

/// How much of a job there was, in pieces or frames, and how much of it had been done before.
struct Tally {
  long parts = 0;
  long kept = 0;
};

/// Whether a folder was begun before steps and colour ranges were chosen by trial.
bool predates_probes(const std::filesystem::path& folder);

/// Gives the scene the stepping that an earlier release's folder records, if it leaves them
/// automatic.
void go_on_as_begun(Scene& scene, const std::filesystem::path& folder);

/// The plan's engine. If that is automatic, it is the one that began the folder wherever that can
/// run, since the fastest may be another by now.
Engine& engine_to_go_on_with(const Keeping& keeping, const Plan& plan, const Workload& job,
                             EnginePool& engines);

/// The job's work folder, if it keeps one. Throws InputError if the job can't be kept that way.
std::optional<WorkFolder> open_work(const Keeping& keeping, const Plan& plan, Facts job,
                                    const EngineOffer& engine);

}  // namespace swingmap
