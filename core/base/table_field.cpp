#include "core/base/table_field.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/number.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

constexpr std::string_view digits = "0123456789";

std::size_t digits_after(std::string_view text, std::size_t place) {
  return std::min(text.find_first_not_of(digits, place + 1), text.size()) - place - 1;
}

/// 0 if it has no mark, or just one that could part thousands.
char decimal_mark_in(std::string_view text) {
  const std::size_t last = text.find_last_of(".,");
  if (last == std::string_view::npos) return 0;
  const char mark = text[last];
  if (text.find(mark) != last) return mark == '.' ? ',' : '.';
  const std::size_t first = text.find_first_of(digits);
  const bool could_group = first < last && text[first] != '0' && last - first <= 3 &&
                           last + 4 == text.size() && digits_after(text, last) == 3;
  return could_group ? '\0' : mark;
}

std::optional<FieldNumber> plain_number(std::string_view text, char decimal_mark) {
  FieldNumber number{0, {}, decimal_mark_in(text)};
  if (number.decimal_mark != 0) decimal_mark = number.decimal_mark;
  std::string plain;
  for (std::size_t i = text.starts_with('+') ? 1 : 0; i < text.size(); ++i) {
    const bool is_mark = text[i] == '.' || text[i] == ',';
    if (is_mark && (decimal_mark == 0 || text[i] == decimal_mark)) {
      plain += '.';
    } else if (!is_mark && text[i] != ' ' && text[i] != '\'') {
      plain += text[i];
    } else if (plain.empty() || plain.find('.') != std::string::npos ||
               digits_after(text, i) != 3) {
      return std::nullopt;
    }
  }
  const char* const end = plain.data() + plain.size();
  const auto read = std::from_chars(plain.data(), end, number.value);
  if (read.ptr != end || read.ec != std::errc()) return std::nullopt;
  if (!std::isfinite(number.value)) number.value = std::nan("");
  return number;
}

/// Such as 1:02.5, 2:07:57 PM or 2026-05-03T14:07:57.02Z. The date and the zone are passed over.
std::optional<FieldNumber> clock_time(std::string_view text) {
  const std::size_t colon = text.find(':');
  const std::size_t first = text.substr(0, colon).find_last_not_of(digits) + 1;
  const std::size_t end = std::min(text.find_first_not_of("0123456789:.,", colon), text.size());
  if (text.find_first_of(digits) != 0 ||
      (first > 0 && text[first - 1] != ' ' && text[first - 1] != 'T'))
    return std::nullopt;
  const std::string after = lower_case(trimmed(text.substr(end)));
  const bool has_halves = after == "am" || after == "pm";
  const bool is_zone = after == "z" || after == "utc" || after.find_first_of("+-") == 0;
  const std::vector<std::string> parts = split(text.substr(first, end - first), ":");
  if (parts.size() > 3 || !(after.empty() || has_halves || is_zone)) return std::nullopt;
  FieldNumber time{0, Unit{Unit::Of::time}, 0, true};
  for (const std::string& part : parts) {
    const std::optional<FieldNumber> number = plain_number(part, 0);
    if (!number) return std::nullopt;
    time.value = 60 * time.value + number->value;
  }
  constexpr double half_day = 12 * 3600;
  if (has_halves) time.value = std::fmod(time.value, half_day) + (after == "pm" ? half_day : 0);
  return time;
}

}  // namespace

std::optional<FieldNumber> number_in_field(std::string field, char decimal_mark) {
  constexpr std::array<std::string_view, 8> gaps{"",    "-",    "NA",   "N/A",
                                                 "n/a", "#N/A", "null", "None"};
  if (std::ranges::count(gaps, field) > 0) return FieldNumber{std::nan("")};
  if (const auto number = plain_number(field, decimal_mark)) return number;
  for (const auto& [sign, plain] : {std::pair("−", "-"),
                                    {"\u00a0", " "},
                                    {"\u202f", " "},
                                    {"\u2009", " "},
                                    {"\xA0", " "},
                                    {"’", "'"}})
    field = replaced(field, sign, plain);
  if (field.find(':') != std::string::npos) return clock_time(field);
  const std::size_t end = field.find_last_of(digits) + 1;
  if (auto number = plain_number(std::string_view(field).substr(0, end), decimal_mark)) {
    number->unit = unit_named(trimmed(field.substr(end)));
    if (number->unit || end == field.size()) return number;
  }
  const bool is_degrees = field.ends_with("deg");
  if (!is_degrees && field.find("pi") == std::string::npos && field.find("π") == std::string::npos)
    return std::nullopt;
  try {
    return FieldNumber{Number::parse(replaced(field, ",", ".")).value(),
                       is_degrees ? std::optional(Unit{Unit::Of::angle}) : std::nullopt};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace swingmap
