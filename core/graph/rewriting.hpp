#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>

#include <set>
#include "core/graph/expr.hpp"

namespace swingmap {

/// Every node that the results depend on, once, with operands before their users.
Exprs nodes_of(const Exprs& results);

/// The numbers of the lane inputs that they depend on.
std::set<std::size_t> lanes_in(const Exprs& results);

/// The same graph with each input replaced by the entry of its number in `lanes` or `shared`.
Exprs substituted(const Exprs& results, const Exprs& lanes, const Exprs& shared);

/// Replaces each largest part that depends on no lane with a shared input, numbered from 0, and
/// returns those parts. A lone literal stays.
Exprs take_out_constants(Exprs& results);

/// The same results, multiplied out in the `speeds` and in sines and cosines, with like terms
/// gathered and sin² + cos² = 1, and then factored again. Other sums are never opened: (x − y)²
/// would lose its digits where x is near y. Empty if multiplying out gives too many terms.
std::optional<Exprs> simplified(const Exprs& results, const Exprs& speeds);

/// Whether negating all the `odd` inputs negates a result, or leaves it as it is, bit for bit.
enum class Parity { zero, even, odd, neither };
std::vector<Parity> parities(const Exprs& results, const Exprs& odd);

/// Gives one node for all that are built alike, so that they can be told by their identity.
class Interner {
 public:
  Expr operator()(const Expr& whole);

 private:
  /// Each holds its key's node too, so that the address is not used again.
  std::unordered_map<const void*, std::pair<Expr, Expr>> known_;
  std::map<std::tuple<Op, double, std::vector<const void*>>, Expr> by_shape_;
};

}  // namespace swingmap
