#include "core/graph/rewriting.hpp"

#include "core/graph/walk.hpp"

namespace swingmap {
namespace {

Parity parity_of_sum(Parity a, Parity b) {
  if (a == Parity::zero || b == Parity::zero) return a == Parity::zero ? b : a;
  return a == b ? a : Parity::neither;
}

Parity parity_of_node(const Expr& x, const std::vector<Parity>& of) {
  if (x.is(0)) return Parity::zero;
  if (std::ranges::count(of, Parity::neither) > 0) return Parity::neither;
  if (std::ranges::count(of, Parity::odd) == 0) return Parity::even;
  switch (x.op()) {
    case Op::neg:
    case Op::sin:
      return Parity::odd;
    case Op::abs:
    case Op::cos:
      return Parity::even;
    case Op::add:
    case Op::sub:
      return parity_of_sum(of[0], of[1]);
    case Op::mul:
    case Op::div:
      return of[0] == of[1] ? Parity::even : Parity::odd;
    case Op::if_positive:
      return of[0] == Parity::odd ? Parity::neither : parity_of_sum(of[1], of[2]);
    default:
      return Parity::neither;
  }
}

}  // namespace

Exprs nodes_of(const Exprs& results) {
  Exprs nodes;
  std::unordered_map<const void*, bool> seen;
  for (const Expr& result : results) {
    fill_in(seen, result, [&](const Expr& x) {
      nodes.push_back(x);
      return true;
    });
  }
  return nodes;
}

std::set<std::size_t> lanes_in(const Exprs& results) {
  std::set<std::size_t> lanes;
  for (const Expr& x : nodes_of(results)) {
    if (x.op() == Op::lane) lanes.insert(static_cast<std::size_t>(x.detail()));
  }
  return lanes;
}

Exprs substituted(const Exprs& results, const Exprs& lanes, const Exprs& shared) {
  return folded<Expr>(results, [&](const Expr& x, Exprs operands) {
    if (x.op() == Op::lane || x.op() == Op::shared)
      return (x.op() == Op::lane ? lanes : shared).at(static_cast<std::size_t>(x.detail()));
    return operands.empty() ? x : Expr::make(x.op(), std::move(operands), x.detail());
  });
}

Exprs take_out_constants(Exprs& results) {
  struct Part {
    Expr node;
    bool is_constant;
  };
  Exprs constants;
  std::unordered_map<const void*, Expr> stand_ins;
  const auto stand_in = [&](const Part& part) {
    const Expr& x = part.node;
    if (!part.is_constant || (x.operands().empty() && x.op() != Op::shared)) return x;
    const auto [entry, is_new] =
        stand_ins.try_emplace(x.identity(), inputs(Op::shared, constants.size(), 1).front());
    if (is_new) constants.push_back(x);
    return entry->second;
  };
  Interner interned;
  for (Expr& result : results) result = interned(result);
  const std::vector<Part> parts =
      folded<Part>(results, [&](const Expr& x, const std::vector<Part>& operands) -> Part {
        if (std::ranges::all_of(operands, &Part::is_constant)) return {x, x.op() != Op::lane};
        Exprs own(operands.size());
        std::ranges::transform(operands, own.begin(), stand_in);
        return {Expr::make(x.op(), own, x.detail()), false};
      });
  std::ranges::transform(parts, results.begin(), stand_in);
  return constants;
}

std::vector<Parity> parities(const Exprs& results, const Exprs& odd) {
  return folded<Parity>(results, [&](const Expr& x, const std::vector<Parity>& operands) {
    const bool is_odd =
        x.op() == Op::lane && std::ranges::count(odd, x.detail(), &Expr::detail) > 0;
    return is_odd ? Parity::odd : parity_of_node(x, operands);
  });
}

Expr Interner::operator()(const Expr& whole) {
  const auto with_its_one = [&](const Expr& x) {
    Exprs operands;
    std::vector<const void*> identities;
    for (const Expr& operand : x.operands())
      identities.push_back(operands.emplace_back(known_.at(operand.identity()).second).identity());
    const bool is_unchanged = std::ranges::equal(x.operands(), identities, {}, &Expr::identity);
    return std::pair(x,
                     by_shape_
                         .try_emplace({x.op(), x.detail(), identities},
                                      is_unchanged ? x : Expr::make(x.op(), operands, x.detail()))
                         .first->second);
  };
  return fill_in(known_, whole, with_its_one).second;
}

}  // namespace swingmap
