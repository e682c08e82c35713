#include "core/base/number.hpp"

#include <cmath>
#include <initializer_list>
#include <optional>

#include "core/base/big.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

Big big_pi() { return mpfr::const_pi(big_bits); }

/// Reads [sign] [decimal] [*] [pi] [/ decimal] [deg | rad], with blanks allowed between the parts.
class NumberReader {
 public:
  explicit NumberReader(std::string_view text) : rest_(lower_case(trimmed(text))) {}

  std::optional<Big> read() {
    const bool negative = take({"-", "−"});
    if (!negative) take({"+"});
    const std::optional<Big> digits = take_decimal();
    const bool times = digits && take({"*"});
    const bool has_pi = take({"pi", "π"});
    if (!has_pi && (!digits || times)) return std::nullopt;
    Big value = digits.value_or(big(1));
    if (has_pi) value *= big_pi();
    if (take({"/"})) {
      const std::optional<Big> divisor = take_decimal();
      if (!divisor) return std::nullopt;
      value /= *divisor;
    }
    if (take({"degrees", "deg", "°"})) {
      value = value * big_pi() / 180;
    } else {
      take({"radians", "rad"});
    }
    if (!rest_.empty()) return std::nullopt;
    return negative ? -value : value;
  }

 private:
  void drop(std::size_t count) { rest_ = trimmed(std::string_view(rest_).substr(count)); }

  bool take(std::initializer_list<std::string_view> spellings) {
    const auto* found = std::find_if(spellings.begin(), spellings.end(),
                                     [&](std::string_view s) { return rest_.starts_with(s); });
    if (found != spellings.end()) drop(found->size());
    return found != spellings.end();
  }

  std::optional<Big> take_decimal() {
    if (rest_.find_first_of("0123456789.") != 0) return std::nullopt;
    Big value = big(0);
    char* end = nullptr;
    mpfr_strtofr(value.mpfr_ptr(), rest_.c_str(), &end, 10, MPFR_RNDN);
    if (end == rest_.c_str()) return std::nullopt;
    drop(static_cast<std::size_t>(end - rest_.c_str()));
    return value;
  }

  std::string rest_;
};

/// `value` as a fraction of π with a modest denominator, if it is one, by continued fractions.
std::optional<std::string> as_fraction_of_pi(const Big& value, const Big& tolerance) {
  constexpr double largest_term = 1e6;
  Big rest = abs(value) / big_pi();
  std::array<double, 2> tops{0, 1};
  std::array<double, 2> bottoms{1, 0};
  while (true) {
    const Big whole = floor(rest);
    tops = {tops[1], whole.toDouble() * tops[1] + tops[0]};
    bottoms = {bottoms[1], whole.toDouble() * bottoms[1] + bottoms[0]};
    if (!(std::max(tops[1], bottoms[1]) <= largest_term)) return std::nullopt;
    if (abs(big_pi() * tops[1] / bottoms[1] - abs(value)) <= tolerance) break;
    rest = 1 / (rest - whole);
  }
  return fmt::format("{}{}pi{}", value < 0 ? "-" : "",
                     tops[1] == 1 ? "" : fmt::format("{}", tops[1]),
                     bottoms[1] == 1 ? "" : fmt::format("/{}", bottoms[1]));
}

}  // namespace

Number::Number(double value) : text_(fmt::format("{}", value)), value_(value) {}

Number Number::parse(std::string_view text) {
  if (text.size() > most_characters) {
    throw InputError("{} is too long: a number may have {} characters.", in_quotes(text),
                     most_characters);
  }
  const std::optional<Big> value = NumberReader(text).read();
  if (!value) {
    throw InputError("{} is not a number. {}", in_quotes(text),
                     text.find(',') != std::string_view::npos
                         ? "Write decimals with a point, as in 9.81."
                         : "Write it like 9.81, 1e-3, 120deg or -2pi/3.");
  }
  Number number;
  number.text_ = trimmed(text);
  number.value_ = value->toDouble();
  if (!std::isfinite(number.value_)) {
    throw InputError("{} is not finite. Give a number below 1e308 in size.", in_quotes(text));
  }
  return number;
}

Big big(const Number& number) { return NumberReader(number.text()).read().value(); }

Number number_near(const Big& value, const Big& tolerance) {
  if (abs(value) <= tolerance) return {};
  const long digits = std::max(1L, ceil(log10(abs(value) / tolerance)).toLong() + 1);
  const std::string decimal = value.toString(fmt::format("%.{}RNg", digits));
  // A few digits match some fraction of π by chance; twenty do not.
  const bool long_decimal = decimal.size() > 20;
  return Number::parse(long_decimal ? as_fraction_of_pi(value, tolerance).value_or(decimal)
                                    : decimal);
}

}  // namespace swingmap
