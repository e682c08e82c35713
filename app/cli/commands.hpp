#pragma once

// The commands that only the program has. They throw InputError, Failure or Cancelled.

#include "app/commands/request.hpp"

namespace swingmap::cli {

void explore(const commands::Request& request);
void info(const commands::Request& request);

}  // namespace swingmap::cli
