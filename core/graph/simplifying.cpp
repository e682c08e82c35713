#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>

#include "core/graph/portable.hpp"
#include "core/graph/rewriting.hpp"
#include "core/graph/walk.hpp"

namespace swingmap {
namespace {

constexpr std::size_t most_terms = 2000;
constexpr std::size_t most_factors = 64;
/// This many take about a tenth of a second.
constexpr std::size_t most_terms_handled = 400'000;

/// The numbers of its atoms, in order, and repeated for a power.
using Monomial = std::vector<std::uint32_t>;
using Polynomial = std::map<Monomial, double>;

struct Unwieldy : std::exception {};

Monomial merged(const Monomial& a, const Monomial& b) {
  Monomial both;
  std::ranges::merge(a, b, std::back_inserter(both));
  return both;
}

Monomial without(const Monomial& all, const Monomial& part) {
  Monomial rest;
  std::ranges::set_difference(all, part, std::back_inserter(rest));
  return rest;
}

class Simplifier {
 public:
  Simplifier(const Exprs& results, const Exprs& speeds) {
    for (const Expr& result : results) results_.push_back(interned_(result));
    for (const Expr& node : nodes_of(results_)) {
      const bool is_speed =
          node.op() == Op::lane && std::ranges::count(speeds, node.detail(), &Expr::detail) > 0;
      kinds_[node.identity()] = is_speed ? Kind::lively : kind_of(node);
    }
  }

  Exprs run() {
    Exprs all;
    for (const Expr& result : results_) all.push_back(gathered(expanded(result)));
    return all;
  }

 private:
  /// A sum is opened only if it is lively: a polynomial that holds a speed, sine or cosine.
  enum class Kind { constant, varying, lively };

  struct Atom {
    Expr value;
    bool is_constant;
  };

  [[nodiscard]] Kind kind_of(const Expr& x) const {
    Kind kind = x.op() == Op::lane ? Kind::varying : Kind::constant;
    for (const Expr& operand : x.operands()) kind = std::max(kind, kinds_.at(operand.identity()));
    if (kind == Kind::constant) return kind;
    if (x.op() == Op::sin || x.op() == Op::cos) return Kind::lively;
    if (x.op() == Op::div) return std::max(Kind::varying, kinds_.at(x.operands()[0].identity()));
    const bool is_arithmetic =
        x.op() == Op::neg || x.op() == Op::add || x.op() == Op::sub || x.op() == Op::mul;
    return is_arithmetic ? kind : Kind::varying;
  }

  std::uint32_t atom_of(const Expr& value, bool is_constant) {
    const Expr one = interned_(value);
    const auto [entry, is_new] =
        numbers_.try_emplace(one.identity(), static_cast<std::uint32_t>(atoms_.size()));
    if (is_new) atoms_.push_back({one, is_constant});
    return entry->second;
  }

  /// Coefficients have to stay exact, since a deep zoom reads them with every digit.
  void add_term(Polynomial& sum, const Monomial& term, double coefficient) {
    if (++handled_ > most_terms_handled || term.size() > most_factors) throw Unwieldy();
    const auto square = std::ranges::adjacent_find(term, [&](std::uint32_t a, std::uint32_t b) {
      return a == b && atoms_[a].value.op() == Op::cos && !atoms_[a].is_constant;
    });
    if (square != term.end()) {
      const Monomial rest = without(term, {*square, *square});
      const std::uint32_t sine = atom_of(sin(atoms_[*square].value.operands()[0]), false);
      add_term(sum, rest, coefficient);
      return add_term(sum, merged(rest, {sine, sine}), -coefficient);
    }
    const double before = sum[term];
    const double after = sum[term] = before + coefficient;
    if (after - before != coefficient || after - coefficient != before || sum.size() > most_terms)
      throw Unwieldy();
    if (after == 0) sum.erase(term);
  }

  Polynomial product_of(const Polynomial& a, const Polynomial& b) {
    Polynomial product;
    for (const auto& [first, p] : a) {
      for (const auto& [second, q] : b) {
        if (portable::fma(p, q, -(p * q)) != 0) throw Unwieldy();
        add_term(product, merged(first, second), p * q);
      }
    }
    return product;
  }

  [[nodiscard]] bool is_opened_sum(const Expr& x) const {
    return (x.op() == Op::add || x.op() == Op::sub) && kinds_.at(x.identity()) == Kind::lively;
  }

  const Polynomial& expanded(const Expr& whole) {
    const auto needs = [&](const Expr& x, const auto& add) {
      const bool needs_all = x.op() == Op::neg || x.op() == Op::mul || is_opened_sum(x);
      if (needs_all) std::ranges::for_each(x.operands(), add);
      if (x.op() == Op::div) add(x.operands()[0]);
    };
    depth_first(
        whole, needs, [&](const Expr& x) { return known_.contains(x.identity()); },
        [&](const Expr& x) { known_[x.identity()] = expansion_of(x); });
    return known_.at(whole.identity());
  }

  Polynomial expansion_of(const Expr& x) {
    const Exprs& a = x.operands();
    const auto kind = [&](const Expr& node) { return kinds_.at(node.identity()); };
    if (x.op() == Op::literal) return x.is(0) ? Polynomial() : Polynomial{{{}, x.detail()}};
    if (x.op() == Op::neg) return product_of(expanded(a[0]), {{{}, -1}});
    if (x.op() == Op::mul || x.op() == Op::div) {
      const Polynomial& first = expanded(a[0]);
      if (x.op() == Op::mul) return product_of(first, expanded(a[1]));
      int doublings = 0;
      if (a[1].op() == Op::literal && std::frexp(a[1].detail(), &doublings) == 0.5)
        return product_of(first, {{{}, 1 / a[1].detail()}});
      return product_of(first, {{{atom_of(1 / a[1], kind(a[1]) == Kind::constant)}, 1}});
    }
    if (!is_opened_sum(x)) return {{{atom_of(x, kind(x) == Kind::constant)}, 1}};
    Polynomial sum = expanded(a[0]);
    handled_ += sum.size();
    for (const auto& [term, coefficient] : expanded(a[1]))
      add_term(sum, term, x.op() == Op::add ? coefficient : -coefficient);
    return sum;
  }

  /// All that is constant in front of like terms becomes one atom, which is computed only once.
  Expr gathered(const Polynomial& polynomial) {
    std::map<Monomial, Polynomial> alike;
    for (const auto& [term, coefficient] : polynomial) {
      Monomial constant;
      std::ranges::copy_if(term, std::back_inserter(constant),
                           [&](std::uint32_t atom) { return atoms_[atom].is_constant; });
      alike[without(term, constant)][constant] = coefficient;
    }
    Polynomial terms;
    for (const auto& [term, constants] : alike) {
      const double sign = std::copysign(1.0, constants.begin()->second);
      Expr factor;
      for (const auto& [atoms, coefficient] : constants)
        factor = factor + sign * coefficient * product_of(atoms);
      terms[factor.is(1) ? term : merged(term, {atom_of(factor, true)})] = sign;
    }
    return factored(terms);
  }

  [[nodiscard]] Expr product_of(const Monomial& term) const {
    Expr product = 1;
    for (auto first = term.begin(); first != term.end();) {
      const auto last = std::upper_bound(first, term.end(), *first);
      product = product * whole_power(atoms_[*first].value, static_cast<int>(last - first));
      first = last;
    }
    return product;
  }

  /// The atom that most terms hold, and among equals a constant.
  [[nodiscard]] std::optional<std::uint32_t> commonest_atom(const Polynomial& terms) const {
    std::map<std::uint32_t, int> counts;
    for (const auto& [term, sign] : terms) {
      for (std::size_t i = 0; i < term.size(); ++i)
        counts[term[i]] += i == 0 || term[i] != term[i - 1] ? 1 : 0;
    }
    const auto best = std::ranges::max_element(counts, {}, [&](const auto& entry) {
      return std::pair(entry.second, atoms_[entry.first].is_constant);
    });
    return best == counts.end() || best->second < 2 ? std::nullopt : std::optional(best->first);
  }

  /// Horner's scheme in many variables, for coefficients of ±1. A sum and its negation come out as
  /// one node.
  [[nodiscard]] Expr factored(Polynomial terms) const {
    const double lead = terms.empty() ? 1 : terms.begin()->second;
    for (auto& [term, sign] : terms) sign *= lead;
    Expr sum;
    while (const auto atom = commonest_atom(terms)) {
      const auto holds_it = [&](const auto& entry) {
        return std::ranges::binary_search(entry.first, *atom);
      };
      Monomial common = std::ranges::find_if(terms, holds_it)->first;
      for (const auto& entry : terms) {
        if (holds_it(entry)) common = without(common, without(common, entry.first));
      }
      Polynomial inner;
      for (const auto& entry : terms) {
        if (holds_it(entry)) inner[without(entry.first, common)] = entry.second;
      }
      std::erase_if(terms, holds_it);
      sum = product_of(common) * factored(std::move(inner)) + sum;
    }
    for (const auto& [term, sign] : terms)
      sum = sign > 0 ? sum + product_of(term) : sum - product_of(term);
    return lead > 0 ? sum : -sum;
  }

  Interner interned_;
  Exprs results_;
  std::unordered_map<const void*, Kind> kinds_;
  std::unordered_map<const void*, Polynomial> known_;
  std::unordered_map<const void*, std::uint32_t> numbers_;
  std::vector<Atom> atoms_;
  std::size_t handled_ = 0;
};

}  // namespace

std::optional<Exprs> simplified(const Exprs& results, const Exprs& speeds) {
  try {
    return Simplifier(results, speeds).run();
  } catch (const Unwieldy&) {
    return std::nullopt;
  }
}

}  // namespace swingmap
