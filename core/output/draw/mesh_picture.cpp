#include "core/output/draw/mesh_picture.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"

namespace swingmap {
namespace {

constexpr int shadow_side = 256;
/// In edges of the camera's cube.
constexpr float shadowed_span = 2;
constexpr float far_below = -1e30F;

/// Calls visit(x, y, weights of the corners) for each cell of an area whose middle the triangle
/// covers.
template <class Visit>
void cover_triangle(const std::array<glm::vec2, 3>& corners, const Area& area, const Visit& visit) {
  const auto twice_the_area = [](glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; };
  const auto& [a, b, c] = corners;
  const glm::vec2 low = glm::max(glm::ceil(glm::min(a, glm::min(b, c)) - 0.5F),
                                 glm::vec2(area.corner.column, area.corner.row));
  const glm::vec2 high = glm::min(glm::floor(glm::max(a, glm::max(b, c)) - 0.5F),
                                  glm::vec2(area.end().column, area.end().row) - 1.0F);
  const float whole = twice_the_area(b - a, c - a);
  if (!(low.x <= high.x && low.y <= high.y && std::abs(whole) > 0)) return;
  for (auto y = static_cast<int>(low.y); y <= static_cast<int>(high.y); ++y) {
    for (auto x = static_cast<int>(low.x); x <= static_cast<int>(high.x); ++x) {
      const glm::vec2 at = glm::vec2(x, y) + 0.5F;
      const glm::vec3 weights =
          glm::vec3(twice_the_area(b - at, c - at), twice_the_area(c - at, a - at),
                    twice_the_area(a - at, b - at)) *
          (1 / whole);
      if (std::min({weights.x, weights.y, weights.z}) >= 0) visit(x, y, weights);
    }
  }
}

std::array<glm::dvec3, 2> box_about(const Mesh::Points& points) {
  std::array box{points[0], points[0]};
  for (const glm::dvec3 point : points) box = {glm::min(box[0], point), glm::max(box[1], point)};
  return box;
}

}  // namespace

/// The nearest face along a ray.
struct MeshPicture::Hit {
  float depth = far_below;
  std::uint32_t face = 0;
  glm::vec3 weights{};
};

MeshPicture::MeshPicture(const Plan& plan, const Scene& look, glm::dvec2 frame,
                         std::span<const double> state)
    : mesh_(*plan.coupling().mesh),
      camera_(look, frame),
      frame_(frame),
      places_(Mesh::part_of(state, 0)),
      normals_(places_.size(), glm::vec3(0)) {
  frame_the_start(plan.domain->as<MeshDomain>()->start);
  to_eye_ = glm::normalize(metres_at({0, 0, 1}) - metres_at({0, 0, 0}));
  const auto [low, high] = box_about(mesh_.surface.points);
  const Palette& palette = palette_of(look);
  for (std::size_t i = 0; i < places_.size(); ++i) {
    seen_.emplace_back(camera_.to_frame((places_[i] - middle_) / extent_));
    // Colours are printed on it, so that its stretching and turning show.
    const glm::vec3 share((mesh_.surface.points[i] - (low + high) / 2.0) /
                          glm::distance(low, high));
    colours_.push_back(
        to_linear(from_oklab(palette.at_angles(7 * share.x, 7 * (share.z - share.y)))));
  }
  for (const auto& [a, b, c] : mesh_.surface.faces) {
    const glm::vec3 normal(glm::cross(places_[b] - places_[a], places_[c] - places_[a]) /
                           (extent_ * extent_));
    for (const std::uint32_t corner : {a, b, c}) normals_[corner] += normal;
  }
  cast_shadows();
}

void MeshPicture::frame_the_start(std::span<const double> start) {
  const Mesh::Physics& physics = mesh_.physics;
  auto [low, high] = box_about(Mesh::part_of(start, 0));
  const glm::dvec3 own = high - low;
  if (physics.sphere > 0)
    std::tie(low, high) = std::pair(glm::min(low, -physics.sphere), glm::max(high, physics.sphere));
  // It needs room to fall, or to hang.
  const double hanging = mesh_.pinned.empty() ? never : std::max({own.x, 1.2 * own.y, own.z});
  const double fall = std::min(hanging, physics.floor ? high.y - *physics.floor : never);
  if (physics.gravity > 0 && fall < never) low.y = std::min(low.y, high.y - fall);
  middle_ = (low + high) / 2.0;
  extent_ = 0.75 * std::max({high.x - low.x, high.y - low.y, high.z - low.z,
                             0.8 * glm::distance(low, high)});
}

void MeshPicture::cast_shadows() {
  heights_.assign(std::size_t{shadow_side} * shadow_side, far_below);
  const auto from_above = [&](std::uint32_t point) {
    const glm::vec3 share((places_[point] - middle_) / extent_);
    return (glm::vec2(share.x, share.z) / shadowed_span + 0.5F) * float{shadow_side};
  };
  for (const auto& [a, b, c] : mesh_.surface.faces) {
    const glm::vec3 heights(places_[a].y, places_[b].y, places_[c].y);
    cover_triangle({from_above(a), from_above(b), from_above(c)}, {{}, {shadow_side, shadow_side}},
                   [&](int x, int y, glm::vec3 weights) {
                     float& height = heights_[y * shadow_side + x];
                     height = std::max(height, glm::dot(weights, heights));
                   });
  }
}

float MeshPicture::daylight_at(glm::vec3 place) const {
  const auto extent = static_cast<float>(extent_);
  const float rim =
      (glm::length(glm::vec2(place.x, place.z)) - static_cast<float>(mesh_.physics.sphere)) /
      extent;
  const float past_sphere =
      mesh_.physics.sphere > 0 && place.y < 0 ? glm::smoothstep(-0.03F, 0.01F, rim) : 1;
  const glm::vec3 share = (place - glm::vec3(middle_)) / extent;
  const glm::vec2 at =
      (glm::vec2(share.x, share.z) / shadowed_span + 0.5F) * float{shadow_side} - 1.0F;
  if (!(std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) < shadow_side - 3)) return past_sphere;
  // Three squares each way, weighted by a quadratic spline, give a soft edge.
  const glm::ivec2 first(at);
  const glm::vec2 part = at - glm::vec2(first);
  const std::array weights{0.5F * (1.0F - part) * (1.0F - part), 0.5F + part * (1.0F - part),
                           0.5F * part * part};
  float hidden = 0;
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      const float over =
          (heights_[(first.y + y) * shadow_side + first.x + x] - place.y) * (12 / extent) - 0.15F;
      hidden += weights[x].x * weights[y].y * std::clamp(over, 0.0F, 1.0F);
    }
  }
  return past_sphere * (1 - hidden);
}

glm::vec3 MeshPicture::lit(glm::vec3 colour, glm::vec3 place, glm::vec3 normal, float gloss) const {
  const glm::vec3 side_lamp = glm::normalize(to_eye_ + glm::vec3(-to_eye_.z, 0.7F, to_eye_.x));
  float glint = std::max(0.0F, glm::dot(normal, glm::normalize(side_lamp + to_eye_)));
  for (int squaring = 0; squaring < 6; ++squaring) glint *= glint;
  const float from_above = normal.y > 0 ? normal.y * daylight_at(place) : 0;
  return colour * (0.1F + 0.45F * from_above + 0.6F * std::max(0.0F, glm::dot(normal, side_lamp))) +
         gloss * glint;
}

glm::vec3 MeshPicture::light_along(glm::vec3 from, const Hit& hit) const {
  static const glm::vec3 ground = to_linear(ink::well);
  const Mesh::Physics& physics = mesh_.physics;
  const auto extent = static_cast<float>(extent_);
  // Points sink into the sphere and the floor a little, and faces cut across the sphere's curve.
  const float radius = 0.945F * static_cast<float>(physics.sphere);
  const float ahead = glm::dot(from, to_eye_);
  const float half_chord_square = radius * radius - glm::dot(from, from) + ahead * ahead;
  const float to_sphere = half_chord_square > 0 ? std::sqrt(half_chord_square) - ahead : far_below;
  const bool sees_floor = physics.floor && to_eye_.y > 1e-3F;
  const float to_floor =
      sees_floor ? (static_cast<float>(*physics.floor) - 0.015F * extent - from.y) / to_eye_.y
                 : far_below;
  if (hit.depth > far_below) {
    const std::array<std::uint32_t, 3>& face = mesh_.surface.faces[hit.face];
    const auto blended = [&](const auto& of) {
      return glm::mat3(of[face[0]], of[face[1]], of[face[2]]) * hit.weights;
    };
    const glm::vec3 place = blended(places_);
    const glm::vec3 normal = glm::normalize(blended(normals_) + 1e-15F * to_eye_);
    if (glm::dot(place - from, to_eye_) > to_sphere)
      return lit(blended(colours_), place, glm::dot(normal, to_eye_) < 0 ? -normal : normal,
                 physics.pressure > 0 ? 0.6F : 0.08F);
  }
  if (to_sphere > to_floor)
    return lit({0.3F, 0.33F, 0.4F}, from + to_sphere * to_eye_,
               (from + to_sphere * to_eye_) / radius, 0.2F);
  if (!sees_floor) return ground;
  const glm::vec3 place = from + to_floor * to_eye_;
  const glm::vec2 out = glm::vec2(place.x - middle_.x, place.z - middle_.z) / extent;
  const float glow = std::max(0.0F, 1 - glm::dot(out, out) / 2.4F);
  return glow == 0 ? ground
                   : ground + glow * glow * glm::vec3(0.05F, 0.06F, 0.085F) *
                                  (0.25F + 0.75F * daylight_at(place));
}

void MeshPicture::render(Image& image, int samples, const Progress& progress) const {
  constexpr int rows_a_band = 8;
  const glm::dvec2 step =
      frame_ / glm::dvec2(image.width, image.height) / static_cast<double>(samples);
  const glm::vec3 first(metres_at({step / 2.0, 0}));
  const glm::vec3 right(metres_in({step.x, 0}));
  const glm::vec3 down(metres_in({0, step.y}));
  const auto draw_band = [&](int top) {
    const int rows = std::min(rows_a_band, image.height - top);
    const Area area{{0, top * samples}, {image.width * samples, rows * samples}};
    std::vector<Hit> hits(area.count());
    const auto hit_at = [&](int x, int y) -> Hit& {
      return hits[area.size.index_of(area.local({x, y}))];
    };
    const auto sample_at = [&](std::uint32_t point) {
      return glm::vec2(seen_[point]) * glm::vec2(1.0 / step);
    };
    for (std::uint32_t face = 0; const auto& [a, b, c] : mesh_.surface.faces) {
      const glm::vec3 depths(seen_[a].z, seen_[b].z, seen_[c].z);
      cover_triangle(
          {sample_at(a), sample_at(b), sample_at(c)}, area, [&](int x, int y, glm::vec3 weights) {
            if (const float depth = glm::dot(weights, depths); depth > hit_at(x, y).depth)
              hit_at(x, y) = {depth, face, weights};
          });
      ++face;
    }
    for (int pixel = 0; pixel < rows * image.width; ++pixel) {
      const glm::ivec2 at(pixel % image.width, top + pixel / image.width);
      glm::vec3 light(0);
      for (int i = 0; i < samples * samples; ++i) {
        const glm::ivec2 ray = at * samples + glm::ivec2(i % samples, i / samples);
        light += light_along(
            first + static_cast<float>(ray.x) * right + static_cast<float>(ray.y) * down,
            hit_at(ray.x, ray.y));
      }
      image.at(at.x, at.y) = from_linear(light / static_cast<float>(samples * samples));
    }
  };
  const int rows_at_once = 32 * rows_a_band;
  for (int top = 0; top < image.height; top += rows_at_once) {
    progress(static_cast<double>(top) / image.height);
    const int bands = (std::min(rows_at_once, image.height - top) - 1) / rows_a_band + 1;
    for_each_index(bands, 1, [&](int band) { draw_band(top + rows_a_band * band); });
  }
}

void MeshPicture::draw_marks(Canvas& canvas, Point corner) const {
  const auto is_near = [&](std::uint32_t point) { return glm::length(seen_[point]) < 1e5F; };
  for (const auto& [a, b] : mesh_.surface.lines) {
    if (is_near(a) && is_near(b))
      canvas.line(corner + Point(seen_[a]), corner + Point(seen_[b]), from_linear(colours_[a]),
                  2 * canvas.hair());
  }
  for (const std::uint32_t point : mesh_.pinned) {
    if (is_near(point)) canvas.disc(corner + Point(seen_[point]), 0.22F * canvas.em(), ink::text);
  }
}

std::optional<std::size_t> MeshPicture::pick(glm::dvec2 pixel, double reach) const {
  std::optional<std::size_t> found;
  double best = -never;
  for (std::size_t i = 0; i < seen_.size(); ++i) {
    const double away = glm::distance(glm::dvec2(seen_[i]), pixel);
    // Among neighbours, the one under the pixel wins.
    const double score = seen_[i].z - 3 * away;
    if (!(away < reach && score > best)) continue;
    best = score;
    found = i;
  }
  return found;
}

}  // namespace swingmap
