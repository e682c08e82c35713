#include "core/scene/look/palette.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/base/angles.hpp"
#include "core/base/error.hpp"
#include "core/base/number.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

using std::cos, std::sin;

float even_place(std::size_t index, std::size_t count) {
  return static_cast<float>(index) / static_cast<float>(count - 1);
}

std::vector<ColourStop> evenly(std::initializer_list<std::uint32_t> colours) {
  std::vector<ColourStop> stops;
  for (const std::uint32_t hex : colours) {
    stops.push_back({rgb(hex), even_place(stops.size(), colours.size())});
  }
  return stops;
}

// Hanging at rest is (0, 0). The darker palettes put their darkest colour there, so that the calm
// middle of the map recedes and the chaos shines.

Oklab aurora(float one, float two) {
  return {0.60F - 0.12F * cos(one) - 0.15F * cos(two), 0.125F * sin(one) + 0.02F * cos(two),
          0.115F * sin(two) - 0.035F * cos(one)};
}

// This one is brightest there instead, so that islands glow where the chaos is faded.
Oklab opal(float one, float two) {
  const float hue = 1.0F + two - 0.6F * sin(one);
  return oklch(0.71F + 0.11F * cos(hue - 1.6F) + 0.06F * cos(one) + 0.06F * sin(one),
               0.165F + 0.03F * cos(hue - 5.6F), hue);
}

Oklab spectrum(float one, float two) {
  return oklch(0.70F + 0.13F * sin(two), 0.115F + 0.035F * cos(two), one + 4.0F);
}

Oklab ember(float one, float two) {
  const float heat = 0.5F - 0.25F * (cos(one) + cos(two));
  return oklch(0.22F + 0.70F * heat + 0.05F * sin(two), 0.06F + 0.44F * heat * (1 - heat),
               -0.7F + 2.4F * heat + 0.35F * sin(one));
}

Oklab glacier(float one, float two) {
  return oklch(0.60F - 0.24F * cos(two) + 0.08F * sin(two + one), 0.095F + 0.025F * cos(one),
               4.0F + 0.95F * sin(one));
}

// Only lightness and blue against yellow vary, which red-green colour blindness leaves intact.
Oklab tide(float one, float two) {
  return {0.63F + 0.17F * sin(two) - 0.08F * cos(one), -0.01F,
          0.105F * sin(one) - 0.03F * cos(two)};
}

Oklab blossom(float one, float two) {
  return {0.80F + 0.06F * cos(one) + 0.08F * cos(two), 0.02F + 0.075F * sin(one - two),
          0.075F * sin(one + two)};
}

Oklab ink(float one, float two) {
  return {0.57F - 0.2F * cos(one + 0.6F) - 0.2F * cos(two - 0.6F), 0, 0};
}

std::vector<ColourStop> decade_bands() {
  constexpr std::array<std::uint32_t, 8> ends{0x063b1c, 0x7be08a, 0x7a1010, 0xff9a80,
                                              0x4d1680, 0xd9a6ff, 0x10308a, 0x8fc4ff};
  std::vector<ColourStop> stops;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    stops.push_back({rgb(ends[i]), even_place((i + 1) / 2, 5)});
  }
  return stops;
}

}  // namespace

Oklab Palette::along(float share) const {
  const auto after =
      std::ranges::find_if(stops, [&](const ColourStop& stop) { return stop.at > share; });
  if (after == stops.begin()) return to_oklab(stops.front().colour);
  if (after == stops.end()) return to_oklab(stops.back().colour);
  const ColourStop& before = *(after - 1);
  return glm::mix(to_oklab(before.colour), to_oklab(after->colour),
                  (share - before.at) / (after->at - before.at));
}

Oklab Palette::at_angles(float theta1, float theta2) const {
  if (torus != nullptr) return torus(theta1, theta2);
  // The last stop blends back into the first over one more interval.
  const auto intervals = static_cast<float>(stops.size());
  const float share =
      glm::fract(theta2 / static_cast<float>(two_pi) + 0.5F) * intervals / (intervals - 1);
  Oklab colour =
      share <= 1 ? along(share) : glm::mix(along(1), along(0), (share - 1) * (intervals - 1));
  colour.x += 0.12F * sin(theta1);
  return colour;
}

std::span<const Palette> built_in_palettes() {
  static const std::vector<Palette> palettes{
      {"aurora", "Night sky to dawn",
       evenly({0x14123a, 0x3b3a9c, 0x2b83b8, 0x2fbf9f, 0xa5e576, 0xfbf8c0}), aurora},
      {"opal", "Glowing colours, for fading the chaos",
       evenly({0x1b1464, 0x6a2fd0, 0xe0489a, 0xff8a4a, 0xffd04a, 0xfffbd8}), opal},
      {"spectrum", "Every hue",
       evenly({0x3a1c71, 0x2f62d0, 0x1eb0b8, 0x6fd05a, 0xf4d03c, 0xff9f6b}), spectrum},
      {"ember", "Coals to flame",
       evenly({0x150b2b, 0x561a66, 0xa52c60, 0xe35a3a, 0xf9a62e, 0xfdf0b0}), ember},
      {"glacier", "Deep water to ice", evenly({0x0a1433, 0x1b4a86, 0x3b8fb5, 0x8fd0d6, 0xf0fbf7}),
       glacier},
      {"tide", "Blue against yellow: safe for red-green colour blindness",
       evenly({0x0b1e4d, 0x35508a, 0x7d8496, 0xc2b47c, 0xfdea6b}), tide},
      {"blossom", "Pastels", evenly({0x4a2a55, 0xa25b94, 0xe995a8, 0xfbcfb4, 0xfff8e8}), blossom},
      {"ink", "Greys, for print", evenly({0x111111, 0xf4f4f4}), ink},
      {"basins", "Colours that stand apart, for telling attractors from each other",
       evenly({0x2456c8, 0x2f8fe0, 0x1fb59a, 0x9bd14a, 0xffd23f, 0xff8c3a, 0xe8415a, 0xb23fc0,
               0xe9d8ff})},
      {"waves", "Dark in the middle, for values on both sides of zero",
       evenly({0xc9f1ff, 0x2f8fe0, 0x10131c, 0xe8642c, 0xffedb8})},
      {"bands",
       "The classic flip map: green to 10 √(l/g), red to 100, purple to 1,000, blue to 10,000",
       decade_bands(),
       [](float one, float two) { return oklch(0.62F + 0.2F * sin(one), 0.15F, two + 2.5F); },
       true},
  };
  return palettes;
}

std::vector<ColourStop> parse_stops(std::span<const std::string> texts) {
  if (texts.size() < 2 || texts.size() > most_stops) {
    throw InputError(R"(a palette needs 2 to {} colours, such as ["#001133", "#ffcc00"].)",
                     most_stops);
  }
  std::vector<ColourStop> stops;
  for (const std::string& text : texts) {
    const std::string stop = trimmed(text);
    const std::size_t gap = stop.ends_with('%') ? stop.find(' ') : std::string::npos;
    float at = even_place(stops.size(), texts.size());
    if (gap != std::string::npos) {
      at = static_cast<float>(Number::parse(stop.substr(gap, stop.size() - gap - 1)).value() / 100);
    }
    if (at < (stops.empty() ? 0 : stops.back().at) || at > 1) {
      throw InputError("stop {} is out of order. Give each stop a place, rising from 0% to 100%.",
                       in_quotes(text));
    }
    stops.push_back({parse_colour(stop.substr(0, gap)), at});
  }
  return stops;
}

std::vector<std::string> stop_texts(std::span<const ColourStop> stops) {
  std::vector<std::string> texts;
  for (const ColourStop& stop : stops) {
    const bool even = stop.at == even_place(texts.size(), stops.size());
    texts.push_back(to_hex(stop.colour) + (even ? "" : fmt::format(" {:.7g}%", stop.at * 100.0)));
  }
  return texts;
}

}  // namespace swingmap
