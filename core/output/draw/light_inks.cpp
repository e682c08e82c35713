#include "core/output/draw/light_inks.hpp"

#include <algorithm>

#include "core/scene/look/oklab.hpp"

namespace swingmap {

Rgba on_light_paper(Rgba colour) {
  static constexpr std::array<std::pair<Rgba, Rgba>, 8> light_inks{{{ink::paper, rgb(0xf3f4f7)},
                                                                    {ink::well, rgb(0xffffff)},
                                                                    {ink::grid, rgb(0xd5d9e1)},
                                                                    {ink::dim, rgb(0x596273)},
                                                                    {ink::text, rgb(0x1a1e27)},
                                                                    {ink::accent, rgb(0x0a68b4)},
                                                                    {ink::warning, rgb(0xb45a00)},
                                                                    {ink::error, rgb(0xc02038)}}};
  const auto* const found = std::ranges::find(light_inks, Rgba{colour.r, colour.g, colour.b},
                                              &std::pair<Rgba, Rgba>::first);
  return found == light_inks.end()
             ? colour
             : Rgba{found->second.r, found->second.g, found->second.b, colour.a};
}

Rgba legible_on_light_paper(Rgba colour) {
  if (on_light_paper(colour) != colour) return on_light_paper(colour);
  Oklab darker = to_oklab(colour);
  darker.x = std::min(darker.x, 0.6F);
  const Rgba result = from_oklab(darker);
  return {result.r, result.g, result.b, colour.a};
}

}  // namespace swingmap
