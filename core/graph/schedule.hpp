#pragma once

#include <map>

#include "core/graph/program.hpp"

namespace swingmap {

/// A subroutine's code. Its inputs, of Op::lane, are its arguments.
struct Subroutine {
  Instructions code;
  std::size_t arguments = 0;
  std::vector<std::uint32_t> results;

  bool operator==(const Subroutine&) const = default;
};

struct Call {
  std::size_t subroutine = 0;
  std::vector<std::uint32_t> arguments;  ///< Places in the program, as are the results.
  std::vector<std::uint32_t> results;
};

/// The shape of a program's machine code. It changes no value.
struct Schedule {
  /// `is_interleaved` says that each value is several vectors.
  Schedule(const Program& program, bool is_interleaved);

  /// Places in the program. One member of each call stands for it all.
  std::vector<std::size_t> order;
  std::map<std::uint32_t, Call> calls;  ///< By Instruction::call.
  std::vector<Subroutine> subroutines;  ///< No two alike.
};

/// The graph's order, which needs few registers, but with each value begun early enough to be ready
/// for its use. Interleaved vectors overlap anyway, so they need less of a lead.
std::vector<std::size_t> issue_order(const Instructions& code, bool is_interleaved);

}  // namespace swingmap
