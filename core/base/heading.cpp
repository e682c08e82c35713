#include "core/base/heading.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <map>

#include "core/base/angles.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

std::optional<Unit> simple_unit(const std::string& name) {
  static const std::map<std::string, Unit> units = [] {
    using enum Unit::Of;
    // Excel on Windows saves ° and µ as the single bytes B0 and B5.
    const std::vector<std::pair<std::string_view, Unit>> spellings{
        {"s sec secs second seconds", {time}},
        {"ms msec millis millisecond milliseconds", {time, 1e-3}},
        {"us \u00b5s \u03bcs \xB5s usec \u00b5sec micros microsecond microseconds", {time, 1e-6}},
        {"ns nanosecond nanoseconds", {time, 1e-9}},
        {"min mins minute minutes", {time, 60}},
        {"h hr hour hours", {time, 3600}},
        {"day days", {time, 86400}},
        {"m metre metres meter meters", {length}},
        {"km", {length, 1e3}},
        {"cm", {length, 1e-2}},
        {"mm", {length, 1e-3}},
        {"um \u00b5m \u03bcm \xB5m", {length, 1e-6}},
        {"nm", {length, 1e-9}},
        {"in inch inches", {length, 0.0254}},
        {"ft foot feet", {length, 0.3048}},
        {"px pixel pixels", {pixels}},
        {"rad rads radian radians", {angle}},
        {"mrad", {angle, 1e-3}},
        {"deg degs degree degrees ° º \xB0", {angle, pi / 180}},
        {"rev revs revolution revolutions turn turns rot rotations cycles", {angle, two_pi}},
        {"rpm", {angle, two_pi / 60, 1}},
        {"rps", {angle, two_pi, 1}},
        {"dps", {angle, pi / 180, 1}},
        {"kg", {mass}},
        {"g", {mass, 1e-3}}};
    std::map<std::string, Unit> all;
    for (const auto& [names, unit] : spellings) {
      for (const std::string& one : split(names, " ")) all.emplace(one, unit);
    }
    return all;
  }();
  const auto found = units.find(name);
  return found == units.end() ? std::nullopt : std::optional(found->second);
}

/// From any of "speed/deg/s", "t_ms", "Time in s", or R's "Time..s.".
void take_unit_from_name(Heading& heading) {
  constexpr std::string_view gaps = " _/,.";
  const auto is_gap = [&](char c) { return gaps.find(c) != std::string_view::npos; };
  const std::string name = heading.name;
  for (std::size_t at = 1; at < name.size() && !heading.unit; ++at) {
    if (!is_gap(name[at])) continue;
    heading.unit = unit_named(replaced(boost::trim_copy_if(name.substr(at), is_gap), "_", "/"));
    if (heading.unit) heading.name = boost::trim_copy_if(name.substr(0, at), is_gap);
  }
  if (heading.unit && heading.name.ends_with(" in")) heading.name.resize(heading.name.size() - 3);
  if (!heading.unit && (name.size() > 1 || name == "s")) heading.unit = unit_named(name);
  heading.has_unit_in_name = heading.unit.has_value();
}

}  // namespace

std::optional<Unit> unit_named(std::string_view text) {
  constexpr std::size_t longest = 40;
  if (text.size() > longest) return std::nullopt;
  std::string plain = lower_case(text);
  std::erase_if(
      plain, [](char c) { return std::string_view("()[]{}^").find(c) != std::string_view::npos; });
  for (const auto& [power, digits] :
       {std::pair("²", "2"), {"\xB2", "2"}, {"¹", "1"}, {"⁻", "-"}, {"−", "-"}, {"·", " "}})
    plain = replaced(plain, power, digits);
  for (const auto& [power, quotient] : {std::pair(" s-1", "/s"), {" s-2", "/s2"}})
    plain = replaced(plain, power, quotient);
  const std::vector<std::string> parts = split(plain, "/");
  std::optional<Unit> unit = simple_unit(parts[0]);
  for (const std::string& part : std::span(parts).subspan(1)) {
    const int power = part.ends_with('2') ? 2 : 1;
    const std::optional<Unit> below = simple_unit(part.substr(0, part.size() - (power - 1)));
    if (!unit || !below || below->of != Unit::Of::time) return std::nullopt;
    unit->size /= power == 2 ? below->size * below->size : below->size;
    unit->per_time += power;
  }
  return unit;
}

Heading::Heading(std::string_view its_text) : text(trimmed(its_text)) {
  const std::vector<std::string> parts = split(text, "()[]");
  const std::vector<std::string> before = split(parts[0], ":");
  name = before.back();
  run = before.size() > 1 ? before[0] : (parts.size() > 2 ? parts.back() : "");
  for (std::size_t i = 1; i < parts.size() && !unit; i += 2) unit = unit_named(parts[i]);
  if (!unit) take_unit_from_name(*this);
}

}  // namespace swingmap
