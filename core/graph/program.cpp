#include "core/graph/program.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>
#include <unordered_map>

namespace swingmap {
namespace {

class Flattener {
 public:
  explicit Flattener(Program& program) : program_(program) {}

  std::uint32_t place_of(const Expr& x) {
    if (const auto found = places_.find(x.identity()); found != places_.end()) return found->second;
    const std::uint32_t place = emit_node(x);
    return places_[x.identity()] = place;
  }

 private:
  using Places = std::vector<std::uint32_t>;

  std::uint32_t emit_node(const Expr& x) {
    const Exprs& a = x.operands();
    // A sum fuses with a product whoever else uses that, so that a formula rounds the same way in
    // every graph that holds it.
    const bool is_sum = x.op() == Op::add || x.op() == Op::sub;
    for (std::size_t side = 0; program_.arithmetic.fuses && is_sum && side < 2; ++side) {
      if (a[side].op() != Op::mul) continue;
      Places three{place_of(a[side].operands()[0]), place_of(a[side].operands()[1]),
                   place_of(a[1 - side])};
      if (x.op() == Op::sub) {
        std::uint32_t& taken_away = three[side == 0 ? 2 : 0];
        taken_away = emit(Op::neg, {taken_away}, 0);
      }
      return emit(Op::fma, three, 0);
    }
    Places operands;
    for (const Expr& operand : a) operands.push_back(place_of(operand));
    return emit(x.op(), operands, x.detail());
  }

  std::uint32_t emit(Op op, const Places& operands, double detail) {
    Instruction next{op, Cadence::once, static_cast<std::uint8_t>(operands.size()), {}, detail};
    std::copy(operands.begin(), operands.end(), next.operands.begin());
    if (op == Op::mul || op == Op::add || op == Op::fma) {
      if (next.operands[0] > next.operands[1]) std::swap(next.operands[0], next.operands[1]);
    }
    if (op == Op::lane) next.cadence = Cadence::each_lane;
    if (op == Op::step || (op == Op::lane && next.input() < program_.carried)) {
      next.cadence = Cadence::each_step;
    }
    for (const std::uint32_t operand : operands) {
      next.cadence = std::max(next.cadence, program_.instructions[operand].cadence);
    }
    const auto [entry, is_new] =
        seen_.try_emplace({op, next.operands, std::bit_cast<std::uint64_t>(detail)},
                          static_cast<std::uint32_t>(program_.instructions.size()));
    if (is_new) program_.instructions.push_back(next);
    return entry->second;
  }

  Program& program_;
  std::unordered_map<const void*, std::uint32_t> places_;
  std::map<std::tuple<Op, decltype(Instruction::operands), std::uint64_t>, std::uint32_t> seen_;
};

}  // namespace

Program::Program(const Graph& graph, const Arithmetic& wanted)
    : arithmetic(wanted), carried(graph.carried) {
  const Exprs plain = lowered(graph.results, arithmetic);
  Flattener flattener(*this);
  for (const Expr& result : plain) results.push_back(flattener.place_of(result));
}

}  // namespace swingmap
