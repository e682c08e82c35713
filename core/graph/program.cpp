#include "core/graph/program.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <tuple>

#include "core/graph/walk.hpp"

namespace swingmap {
namespace {

class Flattener {
 public:
  struct Value {
    std::uint32_t place;
    std::uint32_t call;  ///< The call that whatever uses this value is part of.
  };

  explicit Flattener(Program& program) : program_(program) {}

  Value value_of(const Expr& whole) {
    depth_first(
        whole, [&](const Expr& x, const auto& add) { for_each_needed(x, add); },
        [&](const Expr& x) { return known_.contains(x.identity()); },
        [&](const Expr& x) { known_[x.identity()] = emit_node(x); });
    return known_.at(whole.identity());
  }

 private:
  using Operands = std::vector<Value>;

  /// Which operand of a sum is a product to fuse it with. It does so whoever else uses that
  /// product, so that a formula rounds the same way in every graph that holds it.
  [[nodiscard]] std::optional<std::size_t> fused_side(const Expr& x) const {
    const bool is_sum = x.op() == Op::add || x.op() == Op::sub;
    for (std::size_t side = 0; program_.arithmetic.fuses && is_sum && side < 2; ++side) {
      if (x.operands()[side].op() == Op::mul) return side;
    }
    return std::nullopt;
  }

  template <class Take>
  void for_each_needed(const Expr& x, const Take& take) const {
    const std::optional<std::size_t> side = fused_side(x);
    std::ranges::for_each((side ? x.operands()[*side] : x).operands(), take);
    if (side) take(x.operands()[1 - *side]);
  }

  Value emit_node(const Expr& x) {
    Operands operands;
    for_each_needed(x,
                    [&](const Expr& needed) { operands.push_back(known_.at(needed.identity())); });
    if (x.op() == Op::result) return {operands[0].place, 0};
    if (x.op() == Op::argument) return {operands[0].place, static_cast<std::uint32_t>(x.detail())};
    const std::optional<std::size_t> side = fused_side(x);
    if (side && x.op() == Op::sub) {
      Value& taken_away = operands[*side == 0 ? 2 : 0];
      taken_away = emit(Op::neg, {taken_away}, 0);
    }
    return emit(side ? Op::fma : x.op(), operands, x.detail());
  }

  Value emit(Op op, const Operands& operands, double detail) {
    Instruction next{op, Cadence::once, static_cast<std::uint8_t>(operands.size()), {}, detail};
    if (op == Op::lane) next.cadence = Cadence::each_lane;
    if (op == Op::step || (op == Op::lane && next.input() < program_.carried)) {
      next.cadence = Cadence::each_step;
    }
    for (std::size_t i = 0; i < operands.size(); ++i) {
      next.operands.at(i) = operands[i].place;
      next.cadence = std::max(next.cadence, program_.instructions[operands[i].place].cadence);
      next.call = std::max(next.call, operands[i].call);
    }
    if (next.cadence != Cadence::each_step) next.call = 0;

    auto in_order = next.operands;
    const bool commutes = op == Op::mul || op == Op::add || op == Op::fma;
    if (commutes && in_order[0] > in_order[1]) std::swap(in_order[0], in_order[1]);
    const auto [entry, is_new] =
        seen_.try_emplace({op, in_order, std::bit_cast<std::uint64_t>(detail), next.call},
                          static_cast<std::uint32_t>(program_.instructions.size()));
    if (is_new) program_.instructions.push_back(next);
    return {entry->second, next.call};
  }

  using Key = std::tuple<Op, decltype(Instruction::operands), std::uint64_t, std::uint32_t>;
  Program& program_;
  std::unordered_map<const void*, Value> known_;
  std::map<Key, std::uint32_t> seen_;
};

}  // namespace

Program::Program(const Graph& graph, const Arithmetic& wanted)
    : arithmetic(wanted), carried(graph.carried) {
  Exprs all;
  for (const Label& label : graph.labels) all.push_back(label.value);
  const Exprs plain = lowered(joined(all, graph.results), arithmetic);
  Flattener flattener(*this);
  for (std::size_t i = 0; const Label& label : graph.labels) {
    if (!label.comment.empty()) comments[instructions.size()] = label.comment;
    const std::uint32_t place = flattener.value_of(plain[i++]).place;
    // The sums that use a negated value take it away, and so never compute it.
    const bool is_negated = instructions[place].op == Op::neg;
    names.try_emplace(is_negated ? instructions[place].operands[0] : place,
                      (is_negated ? "minus_" : "") + label.name);
  }
  for (const Expr& result : std::span(plain).subspan(all.size()))
    results.push_back(flattener.value_of(result).place);
}

std::size_t Program::operations() const {
  return std::ranges::count_if(instructions, [](const Instruction& now) {
    return now.arity > 0 && now.op != Op::neg && now.cadence != Cadence::once;
  });
}

}  // namespace swingmap
