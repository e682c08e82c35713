#include "app/session/work_in_hand.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include "core/base/error.hpp"
#include "core/base/toml_text.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap {
namespace {

constexpr int keyframes_version = 1;
constexpr int islands_version = 1;
constexpr const char* keyframes_name = "keyframes.toml";
constexpr const char* islands_name = "islands.toml";

using TomlView = toml::node_view<const toml::node>;

std::string toml_points(std::span<const glm::dvec2> points) {
  std::string text;
  for (const glm::dvec2 point : points)
    text += fmt::format("{}[{:#}, {:#}]", text.empty() ? "" : ", ", point.x, point.y);
  return "[" + text + "]";
}

std::vector<glm::dvec2> points_in(TomlView list) {
  std::vector<glm::dvec2> points;
  for (std::size_t i = 0; list[i]; ++i)
    points.emplace_back(list[i][0].value_or(0.0), list[i][1].value_or(0.0));
  return points;
}

}  // namespace

KeptMovie load_keyframes(Memory& memory) {
  KeptMovie movie;
  memory.read(memory.state() / keyframes_name, [&](const std::string& text) {
    const TomlText file(text, keyframes_name, keyframes_version);
    const TomlView list = file.root()["keyframes"];
    std::vector<Keyframe> all;
    for (std::size_t i = 0; list[i]; ++i) {
      all.push_back({parse_scene(list[i]["chosen"].value_or(""), keyframes_name),
                     parse_scene(list[i]["framed"].value_or(""), keyframes_name),
                     list[i]["at"].value<double>()});
    }
    const TomlView size = file.root()["size"];
    movie = {all,
             glm::clamp(glm::ivec2(size[0].value_or(movie.size.x), size[1].value_or(movie.size.y)),
                        0, most_cells_across),
             file.root()["eases"].value_or(false)};
  });
  return movie;
}

void save_keyframes(Memory& memory, const KeptMovie& movie) {
  std::string text = fmt::format("version = {}\nsize = [{}, {}]\neases = {}\n", keyframes_version,
                                 movie.size.x, movie.size.y, movie.eases);
  for (const Keyframe& keyframe : movie.keyframes) {
    text +=
        fmt::format("\n[[keyframes]]\nchosen = {}\nframed = {}\n",
                    toml_string(to_toml(keyframe.chosen)), toml_string(to_toml(keyframe.framed)));
    if (keyframe.at) text += fmt::format("at = {}\n", *keyframe.at);
  }
  memory.write(memory.state() / keyframes_name, text);
}

void load_islands(Memory& memory, Scene& searched, std::vector<IslandGroup>& groups) {
  memory.read(memory.state() / islands_name, [&](const std::string& text) {
    const TomlText file(text, islands_name, islands_version);
    searched = parse_scene(file.root()["scene"].value_or(""), islands_name);
    const TomlView list = file.root()["islands"];
    std::vector<IslandGroup> all;
    for (std::size_t i = 0; list[i]; ++i) {
      const TomlView one = list[i];
      all.push_back({points_in(one["spine"]), one["period"].value_or(0.0),
                     one["width"].value_or(0.0), one["families"].value_or(1),
                     one["far-out"].value_or(false), points_in(one["images"])});
      if (all.back().spine.empty() ||
          !(all.back().period > 0 && all.back().period < 1e4 && all.back().width > 0))
        throw InputError("{} is damaged at island {}. Search again.", islands_name, i + 1);
    }
    groups = all;
  });
}

void save_islands(Memory& memory, const Scene& searched, std::span<const IslandGroup> groups) {
  std::string text =
      fmt::format("version = {}\nscene = {}\n", islands_version, toml_string(to_toml(searched)));
  for (const IslandGroup& group : groups) {
    const std::string entry = fmt::format(
        "\n[[islands]]\nperiod = {}\nwidth = {:.3g}\nfamilies = {}\nfar-out = {}\nspine = "
        "{}\nimages = {}\n",
        group.period, group.width, group.families, group.far_out, toml_points(group.spine),
        toml_points(group.images));
    if (text.size() + entry.size() > TomlText::most_bytes) break;
    text += entry;
  }
  memory.write(memory.state() / islands_name, text);
}

}  // namespace swingmap
