#include "core/graph/schedule.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace swingmap {
namespace {

std::span<const std::uint32_t> operands_of(const Instruction& now) {
  return std::span(now.operands).first(now.arity);
}

/// For each call, those of its members that are used outside it.
std::map<std::uint32_t, std::set<std::uint32_t>> results_of_calls(const Program& program) {
  std::map<std::uint32_t, std::set<std::uint32_t>> results;
  const auto note_use = [&](std::uint32_t place, std::uint32_t user) {
    const std::uint32_t call = program.instructions[place].call;
    if (call != 0 && call != user) results[call].insert(place);
  };
  for (const Instruction& now : program.instructions) {
    for (const std::uint32_t operand : operands_of(now)) note_use(operand, now.call);
  }
  for (const std::uint32_t result : program.results) note_use(result, 0);
  return results;
}

/// Copies out the code that gives a call's results, and fills in the call's arguments.
Subroutine outlined(const Instructions& code, Call& call) {
  const std::uint32_t number = code[call.results.front()].call;
  Subroutine subroutine;
  std::map<std::uint32_t, std::uint32_t> copies;
  const auto copy_of = [&](const auto& self, std::uint32_t place) -> std::uint32_t {
    if (copies.contains(place)) return copies[place];
    Instruction copy = code[place];
    if (copy.call == number || (copy.cadence == Cadence::once && copy.op == Op::neg)) {
      for (std::size_t i = 0; i < copy.arity; ++i) copy.operands[i] = self(self, copy.operands[i]);
    } else if (copy.op != Op::literal) {
      copy = {Op::lane, copy.cadence, 0, {}, static_cast<double>(subroutine.arguments++)};
      call.arguments.push_back(place);
    }
    copy.call = 0;
    subroutine.code.push_back(copy);
    return copies[place] = static_cast<std::uint32_t>(subroutine.code.size() - 1);
  };
  for (const std::uint32_t result : call.results) {
    subroutine.results.push_back(copy_of(copy_of, result));
  }
  return subroutine;
}

/// No register outlives a call, so each value is computed just before the call that first needs it.
std::vector<std::size_t> order_of_calls(const Program& program,
                                        const std::map<std::uint32_t, Call>& calls) {
  std::vector<std::size_t> order;
  std::vector<bool> is_ready(program.instructions.size());
  const auto make_ready = [&](const auto& self, std::uint32_t place) -> void {
    const Instruction& now = program.instructions[place];
    if (now.call != 0) place = calls.at(now.call).results.front();
    if (is_ready[place]) return;
    is_ready[place] = true;
    for (const std::uint32_t needed :
         now.call != 0 ? std::span(calls.at(now.call).arguments) : operands_of(now)) {
      self(self, needed);
    }
    order.push_back(place);
  };
  for (const auto& [number, call] : calls) make_ready(make_ready, call.results.front());
  for (const std::uint32_t result : program.results) make_ready(make_ready, result);
  return order;
}

}  // namespace

Schedule::Schedule(const Program& program, bool is_interleaved) {
  for (const auto& [number, results] : results_of_calls(program)) {
    Call& call = calls[number];
    call.results.assign(results.begin(), results.end());
    const Subroutine subroutine = outlined(program.instructions, call);
    call.subroutine = std::ranges::find(subroutines, subroutine) - subroutines.begin();
    if (call.subroutine == subroutines.size()) subroutines.push_back(subroutine);
  }
  order = calls.empty() ? issue_order(program.instructions, is_interleaved)
                        : order_of_calls(program, calls);
}

// List scheduling, from the last instruction back, with one issued in each slot.
std::vector<std::size_t> issue_order(const Instructions& code, bool is_interleaved) {
  const std::size_t usual_latency = is_interleaved ? 3 : 12;  // In slots, as measured on AVX2.
  const auto latency = [&](std::size_t i) -> std::size_t {
    const Instruction& now = code[i];
    if (now.cadence == Cadence::once || now.arity == 0 || now.op == Op::neg) return 0;
    return usual_latency * (now.op == Op::div || now.op == Op::sqrt ? 3 : 1);
  };
  std::vector<std::size_t> users_left(code.size());
  for (const Instruction& now : code) {
    for (const std::uint32_t operand : operands_of(now)) ++users_left[operand];
  }
  std::vector<std::size_t> candidates;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (users_left[i] == 0) candidates.push_back(i);
  }
  std::vector<std::size_t> earliest(code.size());
  std::vector<std::size_t> order;
  for (std::size_t slot = 0; !candidates.empty();) {
    const auto best = std::ranges::min_element(candidates, {}, [&](std::size_t i) {
      return std::tuple(latency(i) > 0, std::max(earliest[i], slot), code.size() - i);
    });
    const std::size_t i = order.emplace_back(*best);
    candidates.erase(best);
    if (latency(i) > 0) slot = (earliest[i] = std::max(earliest[i], slot)) + 1;
    for (const std::uint32_t operand : operands_of(code[i])) {
      earliest[operand] = std::max(earliest[operand], earliest[i] + latency(operand));
      if (--users_left[operand] == 0) candidates.push_back(operand);
    }
  }
  std::reverse(order.begin(), order.end());
  return order;
}

}  // namespace swingmap
