#pragma once

#include "app/commands/request.hpp"

namespace swingmap::commands {

struct Starts {
  std::span<const double> numbers;  ///< Row after row.
  std::size_t columns;
  std::vector<std::string> names = {};  ///< Without any, the columns are the state in its order.
};
/// Puts each start's state at the scene's time at the front of `ends`, which is as long as the
/// starts' numbers. It prints the state's names.
void evolve(const Request& request, Starts starts, std::span<double> ends);

}  // namespace swingmap::commands
