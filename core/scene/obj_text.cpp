#include "core/scene/obj_text.hpp"

#include <tiny_obj_loader.h>
#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>
#include <span>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

/// The library reads any fault in a vertex as 0.
bool is_sound_vertex(const std::string& line) {
  std::vector<std::string> words = split(line.substr(1), " \t");
  std::erase(words, "");
  return words.size() >= 3 && words.size() <= 7 && std::ranges::all_of(words, [](const auto& word) {
           const char* const end = word.data() + word.size();
           double value = 0;
           const auto read = std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, value);
           return read.ptr == end && std::isfinite(value);
         });
}

/// The library knows no comments after data, and no lines that go on after a backslash.
std::string plain_obj(const std::string& text) {
  std::string plain;
  std::string whole;
  const char* const line_end = text.find('\n') != std::string::npos ? "\n" : "\r";
  for (std::size_t number = 0; const std::string& line : split(text + line_end, line_end)) {
    ++number;
    whole += trimmed(line.substr(0, line.find('#')));
    plain += '\n';
    if (whole.ends_with('\\')) {
      whole.back() = ' ';
      continue;
    }
    if ((whole.starts_with("v ") || whole.starts_with("v\t")) && !is_sound_vertex(whole)) {
      throw InputError(
          "line {}: a vertex is three numbers. Write it like v 0.5 1 -2, with decimal points.",
          number);
    }
    plain += std::exchange(whole, {});
  }
  return plain.substr(1);
}

/// Adds a point for each place that is in use, and gives each used vertex the number of its point.
std::vector<std::uint32_t> weld(const tinyobj::ObjReader& reader, std::vector<glm::dvec3>& points) {
  constexpr std::uint32_t unused = ~0U;
  std::vector<std::uint32_t> numbers(reader.GetAttrib().vertices.size() / 3, unused);
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    for (const auto* const list : {&shape.mesh.indices, &shape.lines.indices}) {
      for (const tinyobj::index_t& index : *list) {
        if (index.vertex_index < 0 || index.vertex_index >= std::ssize(numbers))
          throw InputError(
              "a face or line names vertex {}, and there are {}. Export the file again.",
              index.vertex_index + 1, numbers.size());
        numbers[index.vertex_index] = 0;
      }
    }
  }
  std::map<std::array<float, 3>, std::uint32_t> by_place;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] == unused) continue;
    const float* const v = &reader.GetAttrib().vertices[3 * i];
    if (!(std::abs(v[0]) + std::abs(v[1]) + std::abs(v[2]) < 1e9F))
      throw InputError("vertex {} is too far away. Give places in metres.", i + 1);
    const auto [entry, is_new] = by_place.try_emplace({v[0], v[1], v[2]}, points.size());
    if (is_new) points.emplace_back(v[0], v[1], v[2]);
    numbers[i] = entry->second;
  }
  return numbers;
}

}  // namespace

Surface surface_of_obj(const std::string& text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) return surface_of_obj(text.substr(byte_order_mark.size()));
  tinyobj::ObjReaderConfig config;
  // Its own triangles are wrong for a concave face of four corners, or one away from the origin.
  config.triangulate = config.vertex_color = false;
  tinyobj::ObjReader reader;
  if (!reader.ParseFromString(plain_obj(text), "", config))
    throw InputError("this is not a sound OBJ file: {} Export it again.", trimmed(reader.Error()));
  Surface surface;
  const std::vector<std::uint32_t> numbers = weld(reader, surface.points);
  const auto number_of = [&](const tinyobj::index_t& index) { return numbers[index.vertex_index]; };
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    const auto& [corners, counts] = std::tie(shape.mesh.indices, shape.mesh.num_face_vertices);
    if (std::accumulate(counts.begin(), counts.end(), std::size_t{0}) != corners.size())
      throw InputError("a face has more than 255 corners. Export it as triangles.");
    for (std::size_t first = 0; const std::size_t count : counts) {
      std::vector<std::uint32_t> face(count);
      std::ranges::transform(std::span(corners).subspan(first, count), face.begin(), number_of);
      if (surface.faces.size() <= most_mesh_faces) surface.add_face(std::move(face));
      first += count;
    }
    for (std::size_t first = 0; const int count : shape.lines.num_line_vertices) {
      for (std::size_t i = first + 1; i < first + count; ++i) {
        const std::array line{number_of(shape.lines.indices[i - 1]),
                              number_of(shape.lines.indices[i])};
        if (line[0] != line[1]) surface.lines.push_back(line);
      }
      first += count;
    }
  }
  const std::size_t parts = surface.faces.size() + surface.lines.size();
  if (parts == 0)
    throw InputError("it has no faces or lines. Give sheet, ball, or an OBJ file that has some.");
  if (surface.points.size() > most_mesh_points || parts > most_mesh_faces) {
    throw InputError(
        "it is too fine: the limits are {} points, and {} triangles or lines. Export a coarser "
        "one.",
        most_mesh_points, most_mesh_faces);
  }
  return surface;
}

std::string obj_text_of(const Surface& surface) {
  std::string text;
  for (const glm::vec3 point : surface.points)
    text += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
  for (const auto& [a, b, c] : surface.faces)
    text += fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1);
  for (const auto& [a, b] : surface.lines) text += fmt::format("l {} {}\n", a + 1, b + 1);
  return text;
}

}  // namespace swingmap
