#include "core/output/formats/palette_file.hpp"

#include <sstream>
#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

constexpr std::size_t most_palette_bytes = 1 << 20;

/// In both formats a colour is a line of its red, green and blue, and perhaps then a remark.
std::optional<Rgba> colour_on(const std::string& line) {
  for (const char* heading : {"#", ";", "GIMP Palette", "Name:", "Columns:", "Channels:"}) {
    if (line.starts_with(heading)) return std::nullopt;
  }
  // DOS editors end a file with Ctrl-Z.
  if (line.empty() || line == "\x1a") return std::nullopt;
  std::istringstream words(line);
  Rgba colour;
  for (std::uint8_t* part : {&colour.r, &colour.g, &colour.b}) {
    int value = -1;
    if (!(words >> value) || value < 0 || value > 255 || words.peek() == '.')
      throw InputError("{} is not a colour. Give red, green and blue, each from 0 to 255.",
                       in_quotes(line));
    *part = static_cast<std::uint8_t>(value);
  }
  return colour;
}

}  // namespace

bool is_palette_name(const std::filesystem::path& path) {
  return extension_of(path) == ".gpl" || extension_of(path) == ".map";
}

Palette load_palette(const std::filesystem::path& path) {
  return parse_palette(read_input(path, most_palette_bytes + 1), path);
}

Palette parse_palette(std::string text, const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  if (text.size() > most_palette_bytes)
    throw InputError("{} is over 1 MiB, which no palette is. Check the name.", name);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::vector<Rgba> colours;
  std::string title = path.stem().string();
  for (int number = 0; const std::string& line : split(text, "\n")) {
    blaming(fmt::format("{}, line {}", name, ++number), [&] {
      for (const std::string& part : split(line, "\r")) {
        if (part.starts_with("Name:") && part.size() > 5) title = trimmed(part.substr(5));
        if (const auto colour = colour_on(part)) colours.push_back(*colour);
      }
    });
  }
  if (colours.size() < 2)
    throw InputError("{} has fewer than two colours. Choose another palette.", name);
  const std::size_t count = std::min(colours.size(), most_stops);
  std::vector<std::string> stops;
  for (std::size_t i = 0; i < count; ++i)
    stops.push_back(to_hex(colours[i * (colours.size() - 1) / (count - 1)]));
  return {title, own_palette_help, parse_stops(stops)};
}

void take_palette_file(Scene& scene, const std::filesystem::path& folder) {
  const auto is_chosen = [&](const Palette& own) {
    return lower_case(own.name) == lower_case(scene.palette);
  };
  if (!is_palette_name(scene.palette) || std::ranges::any_of(scene.palettes, is_chosen)) return;
  Palette palette = load_palette(folder / scene.palette);
  scene.palette = palette.name;
  std::erase_if(scene.palettes, is_chosen);
  scene.palettes.push_back(std::move(palette));
}

}  // namespace swingmap
