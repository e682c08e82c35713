#pragma once

// From a cell's values to its colour. It is written once, for the host's doubles and for the graphs
// that engines run.

#include <array>
#include <optional>

#include "core/base/angles.hpp"
#include "core/scene/colour_scale.hpp"

namespace swingmap::shading {

using namespace generic;

/// A palette is sampled into a table of packed colours: a ramp, or a torus whose first row and
/// column come again at its far edges.
inline constexpr std::size_t ramp_length = 4096;
inline constexpr std::size_t torus_side = 256;
inline constexpr std::size_t torus_pitch = torus_side + 1;

/// The colours of a winding map repeat after this many turns.
inline constexpr double turns_round = 9;

/// An island's colours repeat each time that the logarithm of a nudge's growth rises by this.
inline constexpr double calm_period = 3;
/// A variable that is no angle goes this share of the way round, so that its two ends differ.
inline constexpr double share_of_torus = 0.72;

/// What decides the code.
struct Rule {
  enum class Kind { ramp, log_ramp, angles, angle_and_speed, turns, plane, labels };

  Kind kind = Kind::ramp;
  /// Of the two values that pick a place on the torus. For turns, they are also the arms' numbers.
  std::array<std::size_t, 2> channels{};
  std::optional<std::size_t> growth;  ///< The channel that a faded picture goes by.
  std::array<bool, 2> wraps = {};     ///< On a plane, whether each of the two is an angle.
  /// Values up to 0 are those of maps::shore, and take their colours from a second ramp.
  bool has_calm = false;
  bool has_exits = false;  ///< The second value is a label, whose colour the first darkens.
  bool cycles = false;     ///< The palette is shifted or repeated.

  [[nodiscard]] bool is_ramp() const {
    return kind == Kind::ramp || kind == Kind::log_ramp || kind == Kind::labels;
  }
  auto operator<=>(const Rule&) const = default;  // NOLINT(modernize-use-nullptr): no pointer here
};

/// The numbers that the code is given.
template <class T>
struct Tuning {
  static constexpr std::size_t count = 21;
  static constexpr std::size_t place_of_log_gap = 4;
  explicit Tuning(const T* n)
      : low(n[0]),
        extent(n[1]),
        speed_unit(n[2]),
        fade(n[3]),
        log_gap(n[place_of_log_gap]),
        never(n[5]),
        middles{n[6], n[7]},
        units{n[8], n[9]},
        offset(n[10]),
        repeat(n[11]),
        deep{n[12], n[13], n[14]},
        shallow{n[15], n[16], n[17]},
        foam{n[18], n[19], n[20]} {}

  T low;
  T extent;      ///< See ColourScale.
  T speed_unit;  ///< The speed that goes a quarter of the way round.
  T fade;
  T log_gap;                 ///< See View::log_gap().
  T never;                   ///< A packed colour.
  std::array<T, 2> middles;  ///< On a plane, the values at the palette's middle,
  std::array<T, 2> units;    ///< and how much further on they are half way to its rim.
  T offset;                  ///< From 0 to 1.
  T repeat;
  /// The sea's channels are quadratics in its light, with these coefficients.
  std::array<T, 3> deep;
  std::array<T, 3> shallow;
  std::array<T, 3> foam;
};

/// A place on the palette, which may be blended with a neighbour's.
template <class T>
struct Tone {
  T first = 0;  ///< A share of a ramp, or an angle round a torus.
  T second = 0;
  T parting = 0;  ///< The logarithm of the angle by which neighbouring cells have parted.
};

/// Whole numbers from 0 to 255.
template <class T>
using Channels = std::array<T, 3>;

template <class T>
T packed(const Channels<T>& colour) {
  return colour[0] + 256 * colour[1] + 65536 * colour[2];
}

inline Channels<double> unpacked(double colour) {
  const auto bits = static_cast<std::int32_t>(colour);
  return {static_cast<double>(bits & 255), static_cast<double>(bits >> 8 & 255),
          static_cast<double>(bits >> 16)};
}

inline Channels<Expr> unpacked(const Expr& colour) {
  const Expr upper = floor(colour * (1.0 / 256));
  const Expr blue = floor(colour * (1.0 / 65536));
  return {colour - 256 * upper, upper - 256 * blue, blue};
}

inline double natural_log(double x) { return std::log(x); }
inline Expr natural_log(const Expr& x) { return log(x); }

/// Each next label falls in the widest gap that is left along a ramp, or nearly so.
template <class T>
T share_of_label(const T& label) {
  const T along = 0.1 + label * 0.381966;
  return along - floor(along);
}

template <class T>
Tone<T> tone_of(const Rule& rule, const Tuning<T>& tuning, const T* values) {
  using Kind = Rule::Kind;
  const T parting = rule.growth ? values[*rule.growth] + tuning.log_gap : T(0);
  if (rule.kind == Kind::labels) return {share_of_label(values[0])};
  if (rule.is_ramp()) {
    const auto ln = [](const T& x) { return natural_log(x); };
    const T share = share_along(values[0], tuning.low, tuning.extent,
                                rule.kind == Kind::log_ramp ? &ln : nullptr);
    if (rule.has_exits) return {share_of_label(values[1]), share};
    if (!rule.has_calm) return {share, 0, parting};
    // The second ramp is a ring, so it needs no range.
    const T turns = ln(max(-values[0], T(1e-30))) * (1 / calm_period);
    return {if_positive(values[0], share, turns - floor(turns)),
            if_positive(values[0], T(0), T(1))};
  }
  const T& first = values[rule.channels[0]];
  const T& second = values[rule.channels[1]];
  if (rule.kind == Kind::angles) return {first, second, parting};
  if (rule.kind == Kind::turns)
    return {two_pi / turns_round * first, two_pi / turns_round * second, parting};
  const auto bent = [](const T& x) { return 2 * angle_of(x, T(1), sqrt(1 + x * x)); };
  if (rule.kind == Kind::angle_and_speed) return {first, bent(second / tuning.speed_unit), parting};
  const auto along = [&](std::size_t i, const T& value) -> T {
    return rule.wraps.at(i)
               ? value
               : share_of_torus *
                     bent(clamp((value - tuning.middles.at(i)) / tuning.units.at(i), -1e9, 1e9));
  };
  return {along(0, first), along(1, second), parting};
}

/// `table(index, size)` is look_up().
template <class T, class Table>
T along_ramp(const T& share, const Table& table, const T& ramp = 0, std::size_t ramps = 1) {
  return table(
      ramp * double{ramp_length} + floor(clamp(share * double{ramp_length}, 0, ramp_length - 1)),
      ramps * ramp_length);
}

template <class T, class Table>
Channels<T> on_torus(const T& first, const T& second, const Table& table) {
  // The table's row or column, and how many 256ths of the way it is to the next.
  const auto split = [](const T& angle) {
    const T exact = angle * (torus_side * 256 / two_pi);
    const T size = floor(abs(exact));
    const T parts = if_positive(exact, size, -size);
    const T line = floor(parts * (1.0 / 256));
    return std::pair<T, T>(line - double{torus_side} * floor(line * (1.0 / torus_side)),
                           parts * (1.0 / 256) - line);
  };
  const auto blend = [](Channels<T> from, const Channels<T>& to, const T& share) {
    for (std::size_t i = 0; i < from.size(); ++i) from[i] = floor(mix(from[i], to[i], share) + 0.5);
    return from;
  };
  const auto [column, across] = split(first);
  const auto [row, up] = split(second);
  const T index = row * double{torus_pitch} + column;
  const auto entry = [&](std::size_t on) {
    return unpacked(table(index + static_cast<double>(on), torus_pitch * torus_pitch));
  };
  return blend(blend(entry(0), entry(1), across),
               blend(entry(torus_pitch), entry(torus_pitch + 1), across), up);
}

/// Sinks a colour into a dark sea as its neighbours part. The sea is lightest where they parted
/// last, which traces the filaments that lead to islands.
template <class T>
Channels<T> faded(Channels<T> colour, const T& parting, const Tuning<T>& tuning) {
  // Colour is whole while neighbours are within 0.1 rad, and gone once they would be 5 rad apart.
  const T nearness = clamp((1.6 - parting) * 0.25, 0, 1);
  const T eased = nearness * nearness * (3 - 2 * nearness);
  const T sunk = tuning.fade * (1 - eased * eased);
  const T depth = 1 + 0.14 * clamp(parting + 1, 0, 1e6);
  const T light = 1 / (depth * depth);
  for (std::size_t i = 0; i < colour.size(); ++i) {
    const T sea = tuning.deep.at(i) + light * (tuning.shallow.at(i) + light * tuning.foam.at(i));
    // Squares stand in for light, in which mixing is right.
    colour[i] = floor(sqrt(mix<T>(colour[i] * colour[i], 0.8 * (sea * sea), sunk)) + 0.5);
  }
  return colour;
}

/// Shifts and repeats the palette. A ramp runs there and back, so that it has no seam.
template <class T>
Tone<T> cycled(const Rule& rule, const Tuning<T>& tuning, Tone<T> tone) {
  if (!rule.cycles) return tone;
  const auto round_of = [&](const T& rounds) -> T {
    const T moved = rounds * tuning.repeat + tuning.offset;
    return moved - floor(moved);
  };
  if (!rule.is_ramp())
    return {two_pi * round_of(tone.first * (1 / two_pi)),
            two_pi * round_of(tone.second * (1 / two_pi)), tone.parting};
  const T folded = 1 - abs(2 * round_of(0.5 * clamp(tone.first, 0, 0.999999)) - 1);
  tone.first =
      rule.has_calm ? if_positive(tone.second - 0.5, round_of(tone.first), folded) : folded;
  return tone;
}

/// A packed colour.
template <class T, class Table>
T colour_of(const Rule& rule, const Tuning<T>& tuning, const Tone<T>& plain, const Table& table) {
  const Tone<T> tone = cycled(rule, tuning, plain);
  if (rule.has_calm) return along_ramp(tone.first, table, floor(tone.second + 0.5), 2);
  if (rule.has_exits) {
    Channels<T> colour = unpacked(along_ramp(tone.first, table));
    for (T& channel : colour)
      channel = floor(channel * (1 - 0.85 * clamp(tone.second, 0, 1)) + 0.5);
    return packed(colour);
  }
  if (rule.is_ramp() && !rule.growth) return along_ramp(tone.first, table);
  const Channels<T> colour = rule.is_ramp() ? unpacked(along_ramp(tone.first, table))
                                            : on_torus(tone.first, tone.second, table);
  return packed(rule.growth ? faded(colour, tone.parting, tuning) : colour);
}

}  // namespace swingmap::shading
