#include "core/output/draw/ticks.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "core/base/angles.hpp"

namespace swingmap {
namespace {

std::string typeset(std::string text) {
  for (const auto& [from, to] :
       {std::pair{"e+0", "e"}, {"e+", "e"}, {"e-0", "e-"}, {"-", "−"}, {"pi", "π"}}) {
    text = replaced(text, from, to);
  }
  return text;
}

template <class Label>
std::vector<Tick> ticks_every(double spacing, double low, double high, const Label& label) {
  std::vector<Tick> ticks;
  const double first = std::ceil(low / spacing - 1e-9);
  for (int i = 0; i < 200 && (first + i) * spacing <= high + 1e-9 * spacing; ++i) {
    const double index = first + i + 0.0;  // Adding zero turns −0 into 0.
    ticks.push_back({static_cast<float>((index * spacing - low) / (high - low)), label(index)});
  }
  return ticks;
}

std::string fraction_of_pi(std::int64_t top, std::int64_t bottom) {
  if (top == 0) return "0";
  const std::int64_t common = std::gcd(top, bottom);
  const std::int64_t count = std::abs(top) / common;
  return fmt::format("{}{}π{}", top < 0 ? "−" : "", count == 1 ? "" : std::to_string(count),
                     bottom == common ? "" : fmt::format("/{}", bottom / common));
}

/// Wide angle axes read best in parts of a half turn.
std::vector<Tick> half_turn_ticks(double low, double high, double least, bool degrees) {
  std::int64_t parts = degrees ? 12 : 8;
  while (parts > 1 && pi / static_cast<double>(parts) < least) parts = parts == 6 ? 4 : parts / 2;
  const std::int64_t multiple = least > pi ? std::llround(round_spacing(least / pi)) : 1;
  return ticks_every(pi * static_cast<double>(multiple) / static_cast<double>(parts), low, high,
                     [&](double index) {
                       const std::int64_t top = std::llround(index) * multiple;
                       return degrees ? typeset(fmt::format("{}°", top * 180 / parts))
                                      : fraction_of_pi(top, parts);
                     });
}

std::string decimal(const Big& value, double resolution) {
  const int places = std::max(0, static_cast<int>(std::ceil(-std::log10(resolution) - 1e-6)));
  return typeset(
      (abs(value) < resolution / 2 ? big(0) : value).text(fmt::format("%.{}RNf", places)));
}

Big in_degrees(const Big& radians) { return radians * 180 / Big::pi(big_bits); }

}  // namespace

std::string_view shown_unit(const Variable& variable, AngleUnit unit) {
  return !is_in_degrees(variable, unit) ? variable.unit : (variable.is_angle() ? "°" : "°/s");
}

double shown_per_unit(const Variable& variable, AngleUnit unit) {
  return is_in_degrees(variable, unit) ? 180 / pi : 1;
}

double round_spacing(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= least) return factor * decade;
  }
  return 10 * decade;
}

std::string short_number(double value, int digits) {
  return typeset(fmt::format("{:.{}g}", value + 0.0, digits));
}

std::vector<Tick> plain_ticks(double low, double high, double wanted, bool log) {
  if (!(high > low) || !std::isfinite(high - low)) return {};
  if (!log) {
    double spacing = round_spacing((high - low) / std::max(wanted, 1.5));
    // One tick alone gives no scale.
    if (std::floor(high / spacing) <= std::ceil(low / spacing))
      spacing = round_spacing(0.39 * spacing);
    return ticks_every(spacing, low, high, [&](double i) { return short_number(i * spacing, 6); });
  }
  const double from = std::log10(low);
  const double to = std::log10(high);
  if (to - from < 0.7) {
    // Too narrow for 1, 2 and 5 to fall in it twice.
    std::vector<Tick> ticks = plain_ticks(low, high, wanted);
    for (Tick& tick : ticks) {
      tick.share =
          static_cast<float>((std::log10(low + tick.share * (high - low)) - from) / (to - from));
    }
    return ticks;
  }
  // Over few decades, 2 and 5 get ticks too.
  const bool thirds = 3 * (to - from) <= wanted + 1;
  const double spacing = thirds ? 1.0 / 3 : std::ceil((to - from) / std::max(wanted, 1.5));
  std::vector<Tick> ticks;
  for (int i = static_cast<int>(std::floor(from / spacing)); i * spacing <= to + 0.1; ++i) {
    const double value = round_spacing(0.9 * std::pow(10, i * spacing));
    const double share = (std::log10(value) - from) / (to - from);
    if (share >= -1e-6 && share <= 1 + 1e-6) {
      ticks.push_back({static_cast<float>(share), short_number(value, 5)});
    }
  }
  return ticks;
}

AxisTicks axis_ticks(const Variable& variable, AngleUnit unit, const Big& centre, double span,
                     double wanted) {
  const bool degrees = is_in_degrees(variable, unit);
  const std::string_view unit_name = shown_unit(variable, unit);
  AxisTicks axis{{}, titled(variable.label, unit_name)};
  wanted = std::max(wanted, 1.5);
  if (variable.is_angle() && span / wanted > pi / 14 && abs(centre) < 1e3 * span) {
    const double low = centre.to_double() - span / 2;
    axis.ticks = half_turn_ticks(low, low + span, span / wanted, degrees);
    return axis;
  }

  const Big middle = degrees ? in_degrees(centre) : centre;
  const double width = degrees ? span * 180 / pi : span;
  const double spacing = round_spacing(width / wanted);
  Big origin = big(0);
  if (abs(middle) > 1e5 * spacing) {
    // Once a round origin nearby has too many digits to read, the centre itself does as well.
    const Big coarse = pow(big(10), static_cast<int>(std::ceil(std::log10(width))));
    origin = abs(middle) > 1e9 * width ? middle : round(middle / coarse) * coarse;
    const std::string digits = number_near(abs(origin), big(width) / 100).text();
    axis.title = fmt::format("{} {} {} ({})", variable.label, origin < 0 ? "+" : "−",
                             typeset(abridged(digits)), unit_name);
  }
  const double low = (middle - origin).to_double() - width / 2;
  axis.ticks = ticks_every(spacing, low, low + width, [&](double index) {
    return short_number(index * spacing, 7) + (degrees && variable.is_angle() ? "°" : "");
  });
  return axis;
}

std::string abridged(const std::string& number, std::size_t kept) {
  if (number.size() <= 2 * kept + 2) return number;
  return number.substr(0, kept) + "…" + number.substr(number.size() - kept);
}

std::string as_editable(const Variable& variable, AngleUnit unit, const Number& value,
                        double resolution) {
  const bool degrees = is_in_degrees(variable, unit);
  std::string text = degrees ? decimal(in_degrees(big(value)), resolution * 180 / pi)
                             : decimal(big(value), resolution);
  if (text.find('.') != std::string::npos) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return degrees && variable.is_angle() ? text + "°" : text;
}

Number as_entered(const Variable& variable, AngleUnit unit, const std::string& text) {
  Number number = Number::parse(text);
  const std::string lower = lower_case(text);
  const bool has_unit =
      std::ranges::any_of(std::array{"deg", "°", "rad", "pi", "π", "asin", "acos", "atan"},
                          [&](const char* word) { return lower.find(word) != std::string::npos; });
  if (!is_in_degrees(variable, unit) || has_unit) return number;
  const bool is_sum = number.text().find_first_of("+-^*", 1) != std::string::npos;
  return Number::parse(fmt::format(fmt::runtime(is_sum ? "({})deg" : "{}deg"), number.text()));
}

std::string offset_with_unit(const Variable& variable, AngleUnit unit, double offset) {
  return fmt::format("{} {}{}{}", offset < 0 ? "−" : "+",
                     short_number(std::abs(offset) * shown_per_unit(variable, unit)),
                     is_in_degrees(variable, unit) ? "" : " ", shown_unit(variable, unit));
}

std::string with_unit(const Variable& variable, AngleUnit unit, const Big& value,
                      double resolution) {
  if (is_in_degrees(variable, unit)) {
    return decimal(in_degrees(value), resolution * 180 / pi).append(shown_unit(variable, unit));
  }
  return fmt::format("{} {}", decimal(value, resolution), variable.unit);
}

std::string titled(std::string_view label, std::string_view unit) {
  return unit.empty() ? std::string(label) : fmt::format("{} ({})", label, unit);
}

}  // namespace swingmap
