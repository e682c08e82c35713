#include "core/graph/schedule.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "core/graph/walk.hpp"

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
  const auto is_inside = [&](const Instruction& now) {
    return now.call == number || (now.cadence == Cadence::once && now.op == Op::neg);
  };
  const auto needs = [&](std::uint32_t place, const auto& add) {
    if (is_inside(code[place])) std::ranges::for_each(operands_of(code[place]), add);
  };
  const auto copy_out = [&](std::uint32_t place) {
    Instruction copy = code[place];
    if (is_inside(copy)) {
      for (std::size_t i = 0; i < copy.arity; ++i) copy.operands[i] = copies.at(copy.operands[i]);
    } else if (copy.op != Op::literal) {
      copy = {Op::lane, copy.cadence, 0, {}, static_cast<double>(subroutine.arguments++)};
      call.arguments.push_back(place);
    }
    copy.call = 0;
    copies[place] = static_cast<std::uint32_t>(subroutine.code.size());
    subroutine.code.push_back(copy);
  };
  for (const std::uint32_t result : call.results) {
    depth_first(
        result, needs, [&](std::uint32_t place) { return copies.contains(place); }, copy_out);
    subroutine.results.push_back(copies.at(result));
  }
  return subroutine;
}

/// No register outlives a call, so each value is computed just before the call that first needs it.
std::vector<std::size_t> order_of_calls(const Program& program,
                                        const std::map<std::uint32_t, Call>& calls) {
  std::vector<std::size_t> order;
  std::vector<bool> is_ready(program.instructions.size());
  // A call's first result stands for all of them.
  const auto leader = [&](std::uint32_t place) {
    const std::uint32_t call = program.instructions[place].call;
    return call != 0 ? calls.at(call).results.front() : place;
  };
  const auto needs = [&](std::uint32_t place, const auto& add) {
    const Instruction& now = program.instructions[place];
    for (const std::uint32_t needed :
         now.call != 0 ? std::span(calls.at(now.call).arguments) : operands_of(now)) {
      add(leader(needed));
    }
  };
  const auto make_ready = [&](std::uint32_t wanted) {
    depth_first(
        leader(wanted), needs, [&](std::uint32_t place) -> bool { return is_ready[place]; },
        [&](std::uint32_t place) {
          is_ready[place] = true;
          order.push_back(place);
        });
  };
  for (const auto& [number, call] : calls) make_ready(call.results.front());
  for (const std::uint32_t result : program.results) make_ready(result);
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
    stop_if_asked();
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
