#pragma once

#include <algorithm>
#include <unordered_map>

#include "core/base/progress.hpp"
#include "core/graph/expr.hpp"

namespace swingmap {

/// Calls `finish` on the root and all that it needs, depth first, leaving out what `is_done`.
/// needs(node, add) calls add() for each node that must be finished first, and `finish` must make
/// `is_done` true. Graphs can be 100,000 nodes deep, and a thread's stack as small as 512 KB, so no
/// walk may recurse. It may throw Cancelled.
template <class Node, class Needs, class IsDone, class Finish>
void depth_first(const Node& root, const Needs& needs, const IsDone& is_done,
                 const Finish& finish) {
  if (is_done(root)) return;
  struct Visit {
    Node node;
    bool is_open;
  };
  std::vector<Visit> stack{{root, false}};
  for (std::size_t visits = 1; !stack.empty(); ++visits) {
    if (visits % 4096 == 0) stop_if_asked();
    const Visit visit = std::move(stack.back());
    stack.pop_back();
    if (visit.is_open) {
      finish(visit.node);
    } else if (!is_done(visit.node)) {
      stack.push_back({visit.node, true});
      const auto first = std::ssize(stack);
      needs(visit.node, [&](const Node& needed) { stack.push_back({needed, false}); });
      std::reverse(stack.begin() + first, stack.end());
    }
  }
}

/// Enters value(node) in `known`, by the node's identity, for `x` and all that it depends on, with
/// operands before their users. Returns the entry for `x`.
template <class Known, class Value>
const auto& fill_in(Known& known, const Expr& x, const Value& value) {
  depth_first(
      x, [](const Expr& node, const auto& add) { std::ranges::for_each(node.operands(), add); },
      [&](const Expr& node) { return known.contains(node.identity()); },
      [&](const Expr& node) { known.emplace(node.identity(), value(node)); });
  return known.at(x.identity());
}

/// Folds the graph from its leaves with rule(node, what its operands gave), except where that is
/// `known` already.
template <class T, class Rule>
std::vector<T> folded(const Exprs& results, const Rule& rule,
                      std::unordered_map<const void*, T> known = {}) {
  std::vector<T> found;
  found.reserve(results.size());
  for (const Expr& result : results) {
    found.push_back(fill_in(known, result, [&](const Expr& x) -> T {
      std::vector<T> operands;
      for (const Expr& operand : x.operands()) operands.push_back(known.at(operand.identity()));
      return rule(x, std::move(operands));
    }));
  }
  return found;
}

}  // namespace swingmap
