#include "core/base/expression.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <tuple>
#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, bool is_formula, bool dt_is_a_name = true)
      : text_(text), is_formula_(is_formula), dt_is_a_name_(dt_is_a_name) {
    skip(0);
  }

  std::vector<Term> parse() {
    whole();
    if (const std::size_t column = column_; is_formula_ && take({"="})) {
      whole();
      add(Kind::equals, column, 2);
    }
    if (at_ != text_.size()) refuse_rest();
    return std::move(terms_);
  }

 private:
  using Kind = Term::Kind;

  [[noreturn]] void refuse_rest() const {
    if (is_formula_ && rest().starts_with('='))
      fail("this = is one too many",
           "Give each equation a line of its own, and compare with < or >");
    if (is_formula_ && rest().starts_with(';'))
      fail("there is a semicolon", "Give each equation a line of its own");
    if (is_formula_ && rest().starts_with('.'))
      fail("there is a dot after a name or bracket", "Write sin(x), not np.sin(x), and * for .*");
    if (rest().starts_with(','))
      fail("there is a comma", "Write decimals with a point, as in 9.81");
    if (rest().starts_with(')')) fail("a bracket closes that was not open", "Remove it");
    fail(fmt::format("{} follows a value", in_quotes(rest())),
         is_formula_ ? "Put * between them, or write a function like sin(x) or sin(x)^2"
                     : "Put *, /, + or - between them");
  }

  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  void skip(std::size_t bytes) {
    constexpr std::string_view hard_space = "\u00a0";
    std::size_t next = at_ + bytes;
    while (true) {
      next = std::min(text_.find_first_not_of(" \t\r\n", next), text_.size());
      if (!text_.substr(next).starts_with(hard_space)) break;
      next += hard_space.size();
    }
    for (; at_ < next; ++at_) column_ += (text_[at_] & 0xc0) != 0x80 ? 1 : 0;
  }
  [[noreturn]] void fail(std::string_view what, std::string_view remedy) const {
    throw ExpressionError(column_, what, remedy);
  }

  bool take(std::initializer_list<std::string_view> spellings) {
    const auto* const found = std::ranges::find_if(
        spellings, [&](std::string_view one) { return rest().starts_with(one); });
    if (found != spellings.end()) skip(found->size());
    return found != spellings.end();
  }

  /// The bytes of the letter, digit or underscore at a place; 0 for anything else.
  [[nodiscard]] std::size_t letter_length(std::size_t place) const {
    const auto byte = [&](std::size_t i) {
      return place + i < text_.size() ? static_cast<unsigned char>(text_[place + i]) : 0;
    };
    if (byte(0) < 0x80) return std::isalnum(byte(0)) != 0 || byte(0) == '_' ? 1 : 0;
    const bool is_greek = (byte(0) == 0xce && byte(1) >= 0x91 && byte(1) <= 0xbf) ||
                          (byte(0) == 0xcf && byte(1) >= 0x80 && byte(1) <= 0xb5);
    const bool is_subscript =
        byte(0) == 0xe2 && byte(1) == 0x82 && byte(2) >= 0x80 && byte(2) <= 0x89;
    if (!is_formula_) return 0;
    return is_greek ? 2 : (is_subscript ? 3 : 0);
  }

  /// The name that comes next, if one does.
  [[nodiscard]] std::string_view word() const {
    if (rest().starts_with("π")) return "π";
    std::size_t end = at_;
    while (letter_length(end) > 0) end += letter_length(end);
    const std::string_view all = text_.substr(at_, end - at_);
    const std::string lower = lower_case(all);
    if (lower == "pirad" || lower == "pideg" || lower == "piradians" || lower == "pidegrees")
      return all.substr(0, 2);
    return digits_end(at_) == at_ ? all : "";
  }
  bool take_word(std::initializer_list<std::string_view> spellings) {
    const bool is_there = std::ranges::count(spellings, lower_case(word())) > 0;
    if (is_there) skip(word().size());
    return is_there;
  }

  [[nodiscard]] std::size_t digits_end(std::size_t from) const {
    return std::min(text_.find_first_not_of("0123456789", from), text_.size());
  }
  [[nodiscard]] std::string_view decimal() const {
    const auto has = [&](std::size_t place, std::string_view any) {
      return place < text_.size() && any.find(text_[place]) != std::string_view::npos;
    };
    std::size_t end = digits_end(at_);
    if (has(end, ".")) end = digits_end(end + 1);
    if (end == at_ || text_.substr(at_, end - at_) == ".") return "";
    const std::size_t exponent = end + (has(end + 1, "+-") ? 2 : 1);
    if (has(end, "eE") && digits_end(exponent) > exponent) end = digits_end(exponent);
    return text_.substr(at_, end - at_);
  }

  void add(Kind kind, std::size_t column, std::size_t arity, std::string_view text = {}) {
    terms_.push_back({kind, std::string(text), column, arity});
  }

  void whole() { is_formula_ ? alternatives() : sum(); }

  void alternatives() {
    requirements();
    for (std::size_t column = column_; take({"||", "|"}) || take_word({"or"}); column = column_) {
      requirements();
      add(Kind::either, column, 2);
    }
  }

  void requirements() {
    comparison();
    for (std::size_t column = column_; take({"&&", "&"}) || take_word({"and"}); column = column_) {
      comparison();
      add(Kind::both, column, 2);
    }
  }

  void comparison() {
    static constexpr std::array<std::pair<std::string_view, Kind>, 6> signs{{{">=", Kind::at_least},
                                                                             {"≥", Kind::at_least},
                                                                             {"<=", Kind::at_most},
                                                                             {"≤", Kind::at_most},
                                                                             {">", Kind::above},
                                                                             {"<", Kind::below}}};
    sum();
    const std::size_t column = column_;
    for (const auto& [spelling, kind] : signs) {
      if (!take({spelling})) continue;
      sum();
      if (take({"<", ">", "≤", "≥"}))
        throw ExpressionError(column, "two comparisons run together",
                              "Write them like 0 < x and x < 1");
      return add(kind, column, 2);
    }
  }

  void sum() {
    product();
    for (std::size_t column = column_;; column = column_) {
      const bool adds = take({"+"});
      if (!adds && !take({"-", "−"})) return;
      product();
      add(adds ? Kind::add : Kind::subtract, column, 2);
    }
  }

  void product() {
    signed_power();
    for (bool has_divided = false;;) {
      const std::size_t column = column_;
      const bool ends_in_digits =
          terms_.back().kind == Kind::digits || terms_.back().kind == Kind::negate || has_divided;
      const bool pi_follows = ends_in_digits && (word() == "π" || lower_case(word()) == "pi");
      if (pi_follows && has_divided)
        fail("pi could be above or below the line", "Write it like pi/2 or 1/(2pi)");
      has_divided = take({"/", "÷"});
      if (has_divided || pi_follows || take({"*", "×", "·"})) {
        signed_power();
        add(has_divided ? Kind::divide : Kind::multiply, column, 2);
      } else if (take({"°"}) || take_word({"deg", "degrees"})) {
        add(Kind::degrees, column, 1);
      } else if (!take_word({"rad", "radians"})) {
        return;
      }
    }
  }

  void signed_power() {
    if (++depth_ > deepest_nesting)
      fail(fmt::format("it is nested more than {} deep", deepest_nesting), "Write it more simply");
    const std::size_t column = column_;
    const bool is_negative = take({"-", "−"});
    if (!is_negative) take({"+"});
    value();
    if (is_formula_) marks();
    if (const std::size_t raised = column_; take({"^", "**"})) {
      signed_power();
      add(Kind::power, raised, 2);
    }
    if (is_negative) add(Kind::negate, column, 1);
    --depth_;
  }

  /// Primes and raised digits, which word processors also write in ways of their own.
  void marks() {
    for (std::size_t column = column_;; column = column_) {
      if (take({"″", "”", "\""})) {
        add(Kind::prime, column, 1);
        add(Kind::prime, column, 1);
      } else if (take({"'", "′", "’"})) {
        add(Kind::prime, column, 1);
      } else if (const bool is_square = take({"²"}); is_square || take({"³"})) {
        add(Kind::digits, column, 0, is_square ? "2" : "3");
        add(Kind::power, column, 2);
      } else {
        return;
      }
    }
  }

  /// What stands in brackets that opened at a column. Returns how many values that is.
  std::size_t listed(std::size_t opened, bool takes_commas) {
    std::size_t count = 0;
    do {
      whole();
      ++count;
    } while (takes_commas && take({","}));
    if (take({")"})) return count;
    if (!is_formula_)
      fail(fmt::format("the bracket from column {} is still open", opened), "Close it");
    if (!rest().empty() && !rest().starts_with('=')) refuse_rest();
    throw ExpressionError(opened, "this bracket is still open at the end",
                          "Add the ) that closes it");
  }

  /// The order in d^2, d2 or d², which is 1 if there is none.
  std::size_t take_order() {
    if (const bool is_second = take({"²"}); is_second || take({"³"})) return is_second ? 2 : 3;
    const auto before = std::pair(at_, column_);
    take({"^"});
    if (digits_end(at_) == at_ + 1) {
      const std::size_t order = text_[at_] - '0';
      skip(1);
      return order;
    }
    std::tie(at_, column_) = before;
    return 1;
  }

  bool take_leibniz() {
    const auto before = std::pair(at_, column_);
    const std::size_t order = !dt_is_a_name_ && take({"d"}) ? take_order() : 0;
    const std::string_view name = word();
    skip(name.size());
    if (order > 0 && !name.empty() && take({"/"}) && take({"dt"}) &&
        (order == 1 ? text_[at_ - 1] != 't' || letter_length(at_) == 0 : take_order() == order)) {
      add(Kind::name, before.second, 0, name);
      for (std::size_t i = 0; i < order; ++i) add(Kind::prime, before.second, 1);
      return true;
    }
    std::tie(at_, column_) = before;
    return false;
  }

  void value() {
    if (take_leibniz()) return;
    const std::size_t column = column_;
    if (take({"("})) {
      if (const std::size_t count = listed(column, is_formula_); count > 1)
        add(Kind::group, column, count);
      return;
    }
    if (is_formula_ && take({"½"})) return add(Kind::digits, column, 0, "0.5");
    if (is_formula_ && rest().starts_with('[')) fail("there is a square bracket", "Use round ones");
    if (const std::string_view digits = decimal(); !digits.empty()) {
      skip(digits.size());
      return add(Kind::digits, column, 0, digits);
    }
    const std::string_view name = word();
    if (name.empty() && is_formula_ && !rest().empty() && (rest()[0] & 0x80) != 0)
      fail("this character is not known",
           "Write a derivative like x', and names in Latin or Greek letters");
    if (name.empty() && is_formula_)
      fail("a value is missing", "Put a number, a name or a bracket there");
    if (name.empty()) fail("a value is missing", "Write it like 9.81, 120deg, -2pi/3 or sqrt(2)/2");
    skip(name.size());
    const std::size_t opened = column_;
    if (!take({"("})) return add(Kind::name, column, 0, name == "π" ? "pi" : name);
    add(Kind::call, column, listed(opened, true), name);
  }

  std::string_view text_;
  bool is_formula_;
  bool dt_is_a_name_;
  std::size_t at_ = 0;
  std::size_t column_ = 1;
  std::size_t depth_ = 0;
  std::vector<Term> terms_;
};

}  // namespace

std::vector<Term> parse_expression(std::string_view text) {
  return ExpressionParser(text, false).parse();
}

std::vector<Term> parse_formula(std::string_view text, bool dt_is_a_name) {
  return ExpressionParser(text, true, dt_is_a_name).parse();
}

}  // namespace swingmap
