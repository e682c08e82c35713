#include "core/scene/obj_text.hpp"

#include <tiny_obj_loader.h>
#include <map>
#include <numeric>
#include <regex>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

/// The library reads any fault in a vertex as 0.
void check_vertex_lines(const std::string& text) {
  static const std::regex vertex(R"(v(\s+[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?){3,7}\s*(#.*)?)");
  constexpr std::size_t longest_line = 500;
  for (std::size_t number = 1; const std::string& line : split(text, "\n")) {
    const bool is_vertex = line.starts_with("v ") || line.starts_with("v\t");
    if (is_vertex && (line.size() > longest_line || !std::regex_match(line, vertex))) {
      throw InputError(
          "line {}: a vertex is three numbers. Write it like v 0.5 1 -2, with decimal points.",
          number);
    }
    ++number;
  }
}

/// Gives each used vertex the number of its point.
class Welder {
 public:
  explicit Welder(const tinyobj::ObjReader& reader)
      : numbers_(reader.GetAttrib().vertices.size() / 3, unused) {
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
      for (const auto* const list : {&shape.mesh.indices, &shape.lines.indices}) {
        for (const tinyobj::index_t& index : *list) {
          if (index.vertex_index < 0 || index.vertex_index >= std::ssize(numbers_))
            throw InputError(
                "a face or line names vertex {}, and there are {}. Export the file again.",
                index.vertex_index + 1, numbers_.size());
          numbers_[index.vertex_index] = 0;
        }
      }
    }
    std::map<std::array<float, 3>, std::uint32_t> by_place;
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      if (numbers_[i] == unused) continue;
      const float* const v = &reader.GetAttrib().vertices[3 * i];
      if (!(std::abs(v[0]) + std::abs(v[1]) + std::abs(v[2]) < 1e9F))
        throw InputError("vertex {} is too far away. Give places in metres.", i + 1);
      const auto [entry, is_new] = by_place.try_emplace({v[0], v[1], v[2]}, points.size());
      if (is_new) points.emplace_back(v[0], v[1], v[2]);
      numbers_[i] = entry->second;
    }
  }

  std::uint32_t operator()(const tinyobj::index_t& index) const {
    return numbers_[index.vertex_index];
  }

  std::vector<glm::dvec3> points;

 private:
  static constexpr std::uint32_t unused = ~0U;
  std::vector<std::uint32_t> numbers_;
};

}  // namespace

Surface surface_of_obj(const std::string& text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) return surface_of_obj(text.substr(byte_order_mark.size()));
  check_vertex_lines(text);
  tinyobj::ObjReaderConfig config;
  config.triangulate = config.vertex_color = false;
  tinyobj::ObjReader reader;
  if (!reader.ParseFromString(text, "", config))
    throw InputError("this is not a sound OBJ file: {} Export it again.", trimmed(reader.Error()));
  const Welder number_of(reader);
  Surface surface{number_of.points, {}};
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    const auto& [corners, counts] = std::tie(shape.mesh.indices, shape.mesh.num_face_vertices);
    if (std::accumulate(counts.begin(), counts.end(), std::size_t{0}) != corners.size())
      throw InputError("a face has more than 255 corners. Export it as triangles.");
    for (std::size_t first = 0; const std::size_t count : counts) {
      for (std::size_t i = first + 2; i < first + count; ++i) {
        const std::array face{number_of(corners[first]), number_of(corners[i - 1]),
                              number_of(corners[i])};
        if (face[0] != face[1] && face[1] != face[2] && face[2] != face[0])
          surface.faces.push_back(face);
      }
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
        "it has {} points and {} triangles or lines, and the limits are {} and {}. Export a "
        "coarser one.",
        surface.points.size(), parts, most_mesh_points, most_mesh_faces);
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
