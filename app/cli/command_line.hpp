#pragma once

#include <string>
#include <vector>

namespace swingmap::cli {

/// Runs the command in `arguments`. Returns 0 if done, 2 for wrong input and 1 for other failures.
int run(std::vector<std::string> arguments);

}  // namespace swingmap::cli
