#pragma once

#include <set>
#include <unordered_map>

#include "core/base/angles.hpp"
#include "core/graph/rewriting.hpp"
#include "core/physics/systems/outline.hpp"

namespace swingmap {

/// Limits that keep any text from holding up the compiler. See Expr::depth().
inline constexpr std::size_t deepest_graph = 1000;
inline constexpr std::size_t most_nodes_differentiated = 1'000'000;

/// Turns a system's formulas into graphs. Their lane inputs are the state and then the time. Their
/// shared inputs are the parameters, and then numbers(). Everything here throws SystemError.
class Translator {
 public:
  /// The outline must outlive it.
  explicit Translator(const Outline& outline);

  [[nodiscard]] const Exprs& state() const { return state_; }
  [[nodiscard]] const Expr& time() const { return time_; }
  /// Those in the formulas that a literal can't hold exactly.
  [[nodiscard]] const std::vector<Number>& numbers() const { return numbers_; }

  /// By the formulas so far.
  [[nodiscard]] const std::set<std::string>& used_names() const { return used_names_; }

  Expr number_of(const TypedFormula& formula);
  /// Positive where it holds.
  Expr condition_of(const TypedFormula& formula);
  /// Those of a formula that is one call.
  Exprs arguments_of(const TypedFormula& formula);

  /// Of a state variable. `asked_at` is blamed if that is not known yet.
  Expr slope_of(std::size_t variable, TextPlace asked_at);
  void set_slope(std::size_t variable, const Expr& slope) { slopes_.at(variable) = slope; }
  /// The derivative in time, along the motion.
  Expr rate_of(const Expr& x, TextPlace place);
  /// tangents(), within the limits.
  Exprs derivatives(const Exprs& results, const Exprs& variables, const Exprs& slopes,
                    TextPlace place);
  /// The lane inputs, after the time's, that stand for rates which are not yet solved for.
  [[nodiscard]] const Exprs& unknowns() const { return unknowns_; }
  /// Each of those rates' variables, in the same order.
  [[nodiscard]] const std::vector<std::size_t>& unsolved() const { return unsolved_; }
  /// Gives those rates, and forgets all that was made from their stand-ins.
  void solve(const Exprs& rates);
  /// Finds the faults in those that nothing uses.
  void check_helpers();

 private:
  struct Operand {
    enum class Kind { number, condition, group };
    Expr value;
    Kind kind = Kind::number;
    std::vector<Operand> members = {};
  };
  using Operands = std::vector<Operand>;
  /// A term, with the text that it came from.
  struct Site {
    const Passage& passage;
    const Term& term;
    [[nodiscard]] TextPlace place() const { return passage.place_of(term.column); }
  };

  Operand operand_of(const Passage& passage, const std::vector<Term>& terms);
  Operand applied(const Site& site, const Operands& operands);
  Expr literal(const Site& site);
  Operand named(const Site& site);
  Expr called(const Site& site, const Operands& operands);
  Expr own_function(const Site& site, const Outline::Helper& helper, const Exprs& values);
  Expr unknown_for(std::size_t variable);
  Expr sympy_derivative(const Site& site, const Operands& operands);
  Expr defined(std::optional<Expr>& value, const TypedFormula& formula, const std::string& name,
               TextPlace asked_at, std::map<std::string, Expr, std::less<>> arguments = {});
  [[nodiscard]] std::optional<SinCos<Expr>> sines_from_parts(const Expr& angle) const;
  static Expr value_in(const Operand& operand, Operand::Kind kind, TextPlace place);
  static Exprs values_in(const Operands& operands, Operand::Kind kind, TextPlace place);
  static Expr sympy_piecewise(const Site& site, const Operands& operands);

  const Outline& outline_;
  Exprs state_;
  Expr time_;
  Expr clock_;  ///< What t stands for: the time, plus any parameter of that name.
  Exprs parameters_;
  std::vector<Number> numbers_;
  std::map<std::string, Expr> known_numbers_;
  std::set<std::string> used_names_;
  std::vector<std::optional<Expr>> slopes_;  ///< Each is worked out when it is first needed.
  std::vector<std::optional<Expr>> helpers_;
  std::map<std::string, Expr, std::less<>> arguments_;  ///< Of the function being worked out.
  Exprs unknowns_;
  std::vector<std::size_t> unsolved_;
  std::size_t terms_read_ = 0;
  std::vector<std::string> begun_;  ///< The names being worked out, each for the one before it.
  std::unordered_map<const void*, std::pair<Expr, Expr>> rates_;
  Interner interned_;
  std::size_t nodes_differentiated_ = 0;
};

}  // namespace swingmap
