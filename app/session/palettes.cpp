#include "app/session/palettes.hpp"

#include <fmt/format.h>

namespace swingmap {

std::vector<Palette> palettes_on_offer(const Scene& scene, const UserLibrary& library) {
  std::vector<Palette> all(built_in_palettes().begin(), built_in_palettes().end());
  all.insert(all.end(), library.palettes().begin(), library.palettes().end());
  for (const Palette& own : scene.palettes) {
    const auto namesake = std::ranges::find(all, own.name, &Palette::name);
    (namesake != all.end() ? *namesake : all.emplace_back()) = own;
  }
  return all;
}

bool is_built_in(const Palette& palette) {
  return std::ranges::count(built_in_palettes(), palette) > 0;
}

std::string free_palette_name(const std::string& wanted, const Scene& scene,
                              const UserLibrary& library) {
  const std::vector<Palette> all = palettes_on_offer(scene, library);
  std::string name = trimmed(wanted).empty() ? "mine" : trimmed(wanted);
  const auto is_namesake = [&](const Palette& palette) {
    return lower_case(palette.name) == lower_case(name);
  };
  const std::string stem = name;
  for (int number = 2; std::ranges::any_of(all, is_namesake); ++number)
    name = fmt::format("{} {}", stem, number);
  return name;
}

void choose_palette(LiveMap& map, const UserLibrary& library, const Palette& palette) {
  map.edit([&](Scene& scene) {
    std::erase_if(scene.palettes, [&](const Palette& own) {
      return own.name == palette.name || std::ranges::count(library.palettes(), own) > 0;
    });
    if (!is_built_in(palette)) scene.palettes.push_back(palette);
    scene.palette = palette.name;
    // The opening palette was made for a navy sea.
    scene.chaos_colour = palette.name == opening_scene().palette ? Sea::navy : Sea::palette;
  });
}

void adopt_palette(LiveMap& map, UserLibrary& library, Palette palette) {
  palette = {free_palette_name(palette.name, map.scene(), library), own_palette_help,
             palette.stops};
  library.keep_palette(palette);
  choose_palette(map, library, palette);
}

}  // namespace swingmap
