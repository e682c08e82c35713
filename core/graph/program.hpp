#pragma once

#include <array>
#include <map>
#include <string>

#include "core/graph/lowering.hpp"

namespace swingmap {

/// A name for a value, for those who read the code. It changes no result.
struct Label {
  std::string name;
  Expr value;
  std::string comment = {};  ///< On the code that leads up to it.
};

/// What to compute in each lane. The first `carried` results replace as many lane inputs after
/// every step; with none carried, the results are computed once.
struct Graph {
  Exprs results;
  std::size_t carried = 0;
  std::vector<Label> labels = {};  ///< Their values are computed first, in this order.
};

/// How often a value has to be computed.
enum class Cadence : std::uint8_t { once, each_lane, each_step };

struct Instruction {
  Op op = Op::literal;
  Cadence cadence = Cadence::once;
  std::uint8_t arity = 0;
  std::array<std::uint32_t, Expr::most_operands> operands{};  ///< Earlier instructions.
  double detail = 0;                                          ///< See Expr::detail().
  std::uint32_t call = 0;  ///< The call of a subroutine that it is part of, or 0.

  [[nodiscard]] std::size_t input() const { return static_cast<std::size_t>(detail); }
  bool operator==(const Instruction&) const = default;
};

using Instructions = std::vector<Instruction>;

/// A graph as straight-line code, which is what the back ends read. Each value is computed once,
/// and unused ones not at all.
struct Program {
  Program(const Graph& graph, const Arithmetic& wanted);

  /// How many operations differ from lane to lane.
  [[nodiscard]] std::size_t operations() const;

  Arithmetic arithmetic;
  std::size_t carried;
  Instructions instructions;
  std::vector<std::uint32_t> results;
  std::map<std::size_t, std::string> names;  ///< From the labels, by instruction.
  std::map<std::size_t, std::string> comments;
};

}  // namespace swingmap
