#include "core/output/draw/light_inks.hpp"

#include <algorithm>

#include "core/scene/look/oklab.hpp"

namespace swingmap {

Rgba on_light_paper(Rgba colour) {
  static constexpr std::array light_inks{
      std::pair(ink::paper, rgb(0xf3f4f7)),   std::pair(ink::well, rgb(0xffffff)),
      std::pair(ink::grid, rgb(0xd5d9e1)),    std::pair(ink::dim, rgb(0x596273)),
      std::pair(ink::text, rgb(0x1a1e27)),    std::pair(ink::accent, rgb(0x0a68b4)),
      std::pair(ink::warning, rgb(0xb45a00)), std::pair(ink::error, rgb(0xc02038))};
  for (const auto& [dark, light] : light_inks) {
    if (dark == Rgba{colour.r, colour.g, colour.b}) return {light.r, light.g, light.b, colour.a};
  }
  return colour;
}

Rgba legible_on_light_paper(Rgba colour) {
  if (on_light_paper(colour) != colour) return on_light_paper(colour);
  Oklab darker = to_oklab(colour);
  darker.x = std::min(darker.x, 0.6F);
  const Rgba result = from_oklab(darker);
  return {result.r, result.g, result.b, colour.a};
}

}  // namespace swingmap
