#include "core/graph/schedule.hpp"

#include <algorithm>
#include <numeric>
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

std::vector<std::size_t> issue_order(const Instructions& code, bool is_interleaved) {
  std::vector<std::size_t> slots;
  std::size_t issued = 0;
  for (const Instruction& now : code) {
    std::size_t slot = is_interleaved && now.cadence != Cadence::once ? ++issued : 0;
    for (std::size_t i = 0; i < now.arity; ++i) {
      const Instruction& needed = code[now.operands[i]];
      const bool is_free = needed.arity == 0 || needed.op == Op::neg;
      const bool is_slow = needed.op == Op::div || needed.op == Op::sqrt;
      slot = std::max(slot, slots[now.operands[i]] + (is_free ? 0 : is_slow ? 6 : 2));
    }
    slots.push_back(slot);
  }
  // An input that is read no sooner than it is needed takes no register meanwhile.
  std::vector<std::size_t> first_use(slots.size(), SIZE_MAX);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Instruction& now = code[i];
    for (const std::uint32_t operand : operands_of(now)) {
      first_use[operand] = std::min(first_use[operand], slots[i]);
    }
  }
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (code[i].op == Op::lane) slots[i] = first_use[i];
  }
  std::vector<std::size_t> order(slots.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return slots[a] < slots[b]; });
  return order;
}

}  // namespace swingmap
