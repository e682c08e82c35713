#include "core/physics/systems/guards.hpp"

#include <cmath>

#include "core/base/angles.hpp"
#include "core/graph/rewriting.hpp"

namespace swingmap {
namespace {

/// Whether `guard` is a positive multiple of the wall's rate, and the reset leaves it at 0 where
/// the motion turns round inside the wall.
bool is_idle_guard(const Expr& guard, const Expr& wall, const Exprs& reset, const System& system,
                   Translator& translator) {
  Constants shared;
  while (shared.size() < system.outline.parameters.size())
    shared.push_back(golden_share(shared.size() + 1));
  for (const Number& number : translator.numbers()) shared.push_back(number.value());
  const auto at = [&](const Exprs& results, const Exprs& state) {
    return substituted(results, joined(state, {translator.time()}),
                       inputs(Op::shared, 0, shared.size()));
  };
  const Expr share = guard / (guard - at({guard}, reset).front());
  Exprs turning = translator.state();
  for (std::size_t i = 0; i < turning.size(); ++i)
    turning[i] = turning[i] + share * (reset[i] - turning[i]);
  const StateGraph ratios({guard / translator.rate_of(wall, {SystemText::equations}),
                           at({guard}, at(reset, turning)).front() / guard},
                          turning.size(), shared.size());

  const auto ratios_at = [&](int number) {
    return ratios(shared, system.ordinary_state(number).data(), golden_share(number + 1));
  };
  const double multiple = ratios_at(0)[0];
  return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int number) {
    const Values found = ratios_at(number);
    return std::abs(found[0] - multiple) < 1e-9 * multiple && std::abs(found[1]) < 1e-9;
  });
}

}  // namespace

Exprs without_guards(Exprs events, const System& system, Translator& translator) {
  const std::size_t n = system.state_size;
  for (std::size_t first = 0; first < events.size(); first += n + 1) {
    if (events[first].op() != Op::min) continue;
    const Exprs parts = events[first].operands();
    for (const std::size_t wall : {0U, 1U}) {
      if (is_idle_guard(parts[1 - wall], parts[wall], slice(events, first + 1, n), system,
                        translator))
        events[first] = parts[wall];
    }
  }
  return events;
}

}  // namespace swingmap
