#pragma once

#include <functional>
#include <map>
#include <tuple>
#include <unordered_map>

#include "core/graph/expr.hpp"

namespace swingmap {

/// Every node that the results depend on, once, with operands before their users.
Exprs nodes_of(const Exprs& results);

/// The same graph with each input replaced by the entry of its number in `lanes` or `shared`.
Exprs substituted(const Exprs& results, const Exprs& lanes, const Exprs& shared);

/// Replaces each largest part that depends on no lane with a shared input, numbered from 0, and
/// returns those parts. A lone literal stays.
Exprs take_out_constants(Exprs& results);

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
