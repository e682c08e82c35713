#pragma once

#include "core/compute/fitting/contest.hpp"

namespace swingmap {

/// Finds the free swing, and fits it in each way that the file and the user leave open. `spare`
/// parameters may be freed as well to choose among those. Throws InputError if two fit about
/// equally well, and disagree.
FittedRecording best_fit(const Recording& recording, const RecordingOrder& order,
                         const FitQuestion& given, const std::vector<std::size_t>& spare,
                         Remarks& remarks, const Progress& progress);

}  // namespace swingmap
