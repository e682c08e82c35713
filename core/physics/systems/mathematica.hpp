#pragma once

#include <string>

namespace swingmap {

/// The formula that is meant by one in Mathematica's spelling, such as x''[t] == -g Sin[x[t]].
/// Empty if it has no square brackets, is too long to suggest, or would still not be read.
std::string from_mathematica(const std::string& typed);

}  // namespace swingmap
