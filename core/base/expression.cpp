#include "core/base/expression.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

class ExpressionParser {
 public:
  explicit ExpressionParser(std::string_view text) : text_(text) { skip(0); }

  std::vector<Term> parse() {
    sum();
    if (at_ == text_.size()) return std::move(terms_);
    if (rest().starts_with(','))
      fail("there is a comma", "Write decimals with a point, as in 9.81");
    if (rest().starts_with(')')) fail("a bracket closes that was not open", "Remove it");
    fail(fmt::format("{} follows a value", in_quotes(rest())), "Put *, /, + or - between them");
  }

 private:
  using Kind = Term::Kind;

  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  void skip(std::size_t bytes) {
    const std::size_t next =
        std::min(text_.find_first_not_of(" \t\r\n", at_ + bytes), text_.size());
    for (; at_ < next; ++at_) column_ += (text_[at_] & 0xc0) != 0x80 ? 1 : 0;
  }
  [[noreturn]] void fail(std::string_view what, std::string_view remedy) const {
    throw InputError("at column {}, {}. {}.", column_, what, remedy);
  }

  bool take(std::initializer_list<std::string_view> spellings) {
    const auto* const found = std::ranges::find_if(
        spellings, [&](std::string_view one) { return rest().starts_with(one); });
    if (found != spellings.end()) skip(found->size());
    return found != spellings.end();
  }

  /// The name that comes next, if one does.
  [[nodiscard]] std::string_view word() const {
    if (rest().starts_with("π")) return "π";
    const auto is_part = [](unsigned char c) {
      return c < 0x80 && (std::isalnum(c) != 0 || c == '_');
    };
    const std::string_view all(rest().begin(), std::ranges::find_if_not(rest(), is_part));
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

  void sum() {
    product();
    while (true) {
      const std::size_t column = column_;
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
    if (const std::size_t raised = column_; take({"^", "**"})) {
      signed_power();
      add(Kind::power, raised, 2);
    }
    if (is_negative) add(Kind::negate, column, 1);
    --depth_;
  }

  void value() {
    const std::size_t column = column_;
    if (take({"("})) {
      sum();
      return close(column);
    }
    if (const std::string_view digits = decimal(); !digits.empty()) {
      skip(digits.size());
      return add(Kind::digits, column, 0, digits);
    }
    const std::string_view name = word();
    if (name.empty()) fail("a value is missing", "Write it like 9.81, 120deg, -2pi/3 or sqrt(2)/2");
    skip(name.size());
    const std::size_t opened = column_;
    if (!take({"("})) return add(Kind::name, column, 0, name == "π" ? "pi" : name);
    std::size_t arity = 0;
    do {
      sum();
      ++arity;
    } while (take({","}));
    close(opened);
    add(Kind::call, column, arity, name);
  }

  void close(std::size_t opened) {
    if (!take({")"}))
      fail(fmt::format("the bracket from column {} is still open", opened), "Close it");
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t column_ = 1;
  std::size_t depth_ = 0;
  std::vector<Term> terms_;
};

}  // namespace

std::vector<Term> parse_expression(std::string_view text) { return ExpressionParser(text).parse(); }

}  // namespace swingmap
