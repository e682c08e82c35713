#include "core/physics/systems/guards.hpp"

#include <cmath>

#include "core/base/angles.hpp"

namespace swingmap {

Expr without_guard(const Expr& level, const System& system, Translator& translator) {
  if (level.op() != Op::min) return level;
  for (const std::size_t place : {0U, 1U}) {
    // A guard is a positive multiple of the wall's rate.
    const Expr& wall = level.operands()[place];
    const Expr ratio =
        level.operands()[1 - place] / translator.rate_of(wall, {SystemText::equations});
    Constants shared;
    while (shared.size() < system.outline.parameters.size())
      shared.push_back(golden_share(shared.size() + 1));
    for (const Number& number : translator.numbers()) shared.push_back(number.value());
    const StateGraph graph({ratio}, system.state_size, shared.size());
    const auto ratio_at = [&](int number) {
      return graph(shared, system.ordinary_state(number).data(), golden_share(number + 1))[0];
    };
    const auto agrees = [&, first = ratio_at(0)](int number) {
      return std::abs(ratio_at(number) - first) < 1e-9 * first;
    };
    if (std::ranges::all_of(std::array{1, 2, 3}, agrees)) return wall;
  }
  return level;
}

}  // namespace swingmap
