#include "core/output/draw/volume.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "core/base/parallel.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap {
namespace {

/// A nudge to a regular motion grows about in step with time. These are in e-foldings beyond that:
/// where a cell starts to fade, and where it is gone.
constexpr double first_fading = 0.7;
constexpr double last_fading = 4.5;
/// The opacities are those of cells of a cube this many across, whatever the real number.
constexpr double reference_side = 64;
constexpr float unseen = 0.02F;

}  // namespace

void Voxels::paint(const Plan& plan, const Colouring& colouring, double time, int first_row,
                   const Field& band) {
  side = plan.size().columns;
  cells.resize(plan.size().count());
  const std::size_t exponent = plan.kernel.model->shown_size;
  const double regular = std::log(1 + time / plan.view.tick());
  std::array<std::uint8_t, 256> alphas{};
  for (std::size_t i = 0; i < alphas.size(); ++i) {
    const double clear = 1 - std::pow(static_cast<double>(i) / 255, 5);
    alphas[i] =
        static_cast<std::uint8_t>(std::lround(255 * (1 - std::pow(clear, reference_side / side))));
  }
  Rgba* const first = &cells[plan.size().index_of({0, first_row})];
  for_each_index(band.size.count(), 1 << 14, [&](std::size_t i) {
    const double* const value = &band.values[i * band.channels];
    const double solid =
        (last_fading + regular - value[exponent] * time) / (last_fading - first_fading);
    first[i] = colouring.colour(colouring.map()->is_state() ? value : value + exponent);
    const bool shows = std::isfinite(*value) && solid > 0;
    first[i].a = shows ? alphas[static_cast<std::size_t>(255 * std::min(solid, 1.0))] : 0;
  });
}

VolumeCamera::VolumeCamera(const Scene& scene, glm::dvec2 frame)
    : to_eye_(glm::rotate(glm::rotate(glm::dmat4(1), scene.turn[1].value(), {1, 0, 0}),
                          scene.turn[0].value(), {0, 1, 0})),
      frame_(frame),
      scale_(0.54 * std::min(frame.x, frame.y) * scene.volume_zoom.value()),
      kept_(scene.cut[0].value(), scene.cut[1].value(), scene.cut[2].value()) {}

glm::dvec3 VolumeCamera::to_frame(glm::dvec3 point) const {
  return glm::dvec3(frame_ / 2.0, 0) + scale_ * glm::dvec3(1, -1, 1) * (to_eye_ * point);
}

glm::dvec3 VolumeCamera::from_frame(glm::dvec3 seen) const {
  return (seen - glm::dvec3(frame_ / 2.0, 0)) * glm::dvec3(1, -1, 1) / scale_ * to_eye_;
}

// Walks from cell to cell by the nearest face (Amanatides and Woo, 1987).
template <class Visit>
float VolumeCamera::cast(const Voxels& voxels, glm::dvec2 pixel, const Visit& visit) const {
  const int side = voxels.side;
  const glm::dvec2 across = (pixel - frame_ / 2.0) / scale_;
  const glm::vec3 from((glm::dvec3(across.x, -across.y, 1) * to_eye_ + 0.5) *
                       static_cast<double>(side));
  const glm::vec3 heading(glm::dvec3(0, 0, -1) * to_eye_ + 1e-12);
  const glm::ivec3 counts(glm::round(kept_ * static_cast<double>(side)));
  const glm::vec3 slowness = 1.0F / heading;
  const glm::vec3 low = glm::min(-from * slowness, (glm::vec3(counts) - from) * slowness);
  const glm::vec3 high = glm::max(-from * slowness, (glm::vec3(counts) - from) * slowness);
  int face = low.x > low.y ? (low.x > low.z ? 0 : 2) : (low.y > low.z ? 1 : 2);
  float at = low[face];
  if (!(at < std::min({high.x, high.y, high.z}))) return 1;

  const glm::ivec3 cell = glm::clamp(glm::ivec3(from + at * heading), glm::ivec3(0), counts - 1);
  const glm::ivec3 forward(glm::greaterThan(heading, glm::vec3(0)));
  glm::vec3 next = (glm::vec3(cell + forward) - from) * slowness;
  glm::ivec3 left = forward * (counts - 1 - cell) + (1 - forward) * cell;
  // Rows run downward.
  const glm::ivec3 strides = (2 * forward - 1) * glm::ivec3(1, -side, side * side);
  int index = (cell.z * side + side - 1 - cell.y) * side + cell.x;
  float through = 1;
  while (through > unseen) {
    const int exit = next.x < next.y ? (next.x < next.z ? 0 : 2) : (next.y < next.z ? 1 : 2);
    if (const Rgba colour = voxels.cells[index]; colour.a > 0) {
      // Faint cells count by the length of ray in them; solid ones stop it even at a corner.
      const float alpha = static_cast<float>(colour.a) / 255;
      const float stopped = std::min(1.0F, alpha * glm::mix(next[exit] - at, 1.0F, alpha));
      visit(index, colour, through * stopped, face);
      through *= 1 - stopped;
    }
    if (left[exit]-- == 0) break;
    at = next[exit];
    next[exit] += std::abs(slowness[exit]);
    index += strides[exit];
    face = exit;
  }
  return through;
}

void VolumeCamera::render(const Voxels& voxels, Image& image, int samples,
                          const Progress& progress) const {
  const glm::dvec3 lamp = glm::normalize(glm::dvec3(-0.35, 0.6, 0.72)) * to_eye_;
  const glm::vec3 shades(0.35 + 0.8 * glm::abs(lamp));
  const glm::vec3 ground = to_linear(ink::well);
  const glm::dvec2 step =
      frame_ / glm::dvec2(image.width, image.height) / static_cast<double>(samples);
  const auto draw_row = [&](int y) {
    for (int x = 0; x < image.width; ++x) {
      if (x % 256 == 0) stop_if_asked();
      glm::vec3 light(0);
      bool is_ground = true;
      const auto add = [&](int /*index*/, Rgba colour, float weight, int face) {
        light += weight * shades[face] * to_linear(colour);
        is_ground = false;
      };
      for (int i = 0; i < samples * samples; ++i) {
        const glm::ivec2 ray = glm::ivec2(x, y) * samples + glm::ivec2(i % samples, i / samples);
        const float through = cast(voxels, (glm::dvec2(ray) + 0.5) * step, add);
        light += through * ground;
      }
      image.at(x, y) =
          is_ground ? ink::well : from_linear(light / static_cast<float>(samples * samples));
    }
  };
  const int band = std::max(4 * thread_count(), (1 << 19) / (image.width * samples * samples));
  for (int top = 0; top < image.height; top += band) {
    progress(static_cast<double>(top) / image.height);
    for_each_index(static_cast<std::size_t>(std::min(band, image.height - top)), 2,
                   [&](std::size_t row) { draw_row(top + static_cast<int>(row)); });
  }
}

std::optional<Cell> VolumeCamera::pick(const Voxels& voxels, glm::dvec2 pixel) const {
  std::optional<Cell> found;
  float most = 0;
  cast(voxels, pixel, [&](int index, Rgba /*colour*/, float weight, int /*face*/) {
    if (weight > most) found = Cell{index % voxels.side, index / voxels.side};
    most = std::max(most, weight);
  });
  return found;
}

void VolumeCamera::draw_edges(Canvas& canvas, Point corner, const Scene& scene) const {
  const std::array<std::size_t, 3> axes{scene.model->index_of(scene.axes[0]),
                                        scene.model->index_of(scene.axes[1]),
                                        layer_axis(scene).value()};
  const double span = spans_of(scene)[0].value();
  for (int axis = 0; axis < 3; ++axis) {
    // An edge along this axis, at one of four places, of a box that keeps these shares of the cube.
    const auto edge = [&](int which, glm::dvec3 shares, double along) {
      glm::dvec3 point;
      point[axis] = along;
      point[(axis + 1) % 3] = which % 2;
      point[(axis + 2) % 3] = which < 2 ? 0 : 1;
      return corner + project(point * shares - 0.5);
    };
    const glm::dvec3 whole(1);
    const Point direction = edge(0, whole, 1) - edge(0, whole, 0);
    // The names go by the edge that lies furthest out, toward the bottom left.
    Point outward(direction.y, -direction.x);
    outward *= (glm::dot(outward, Point(-0.3F, 1)) < 0 ? -1.0F : 1.0F) /
               std::max(glm::length(outward), 1.0F);
    int outermost = 0;
    for (int which = 0; which < 4; ++which) {
      canvas.line(edge(which, whole, 0), edge(which, whole, 1), ink::text.faded(0.25F),
                  canvas.hair());
      if (kept_ != whole)
        canvas.line(edge(which, kept_, 0), edge(which, kept_, 1), ink::accent.faded(0.4F),
                    canvas.hair());
      if (glm::dot(edge(which, whole, 0) - edge(outermost, whole, 0), outward) > 0)
        outermost = which;
    }
    if (glm::length(direction) < 4 * canvas.em()) continue;
    const Variable& variable = scene.model->variables[axes.at(axis)];
    const auto caption = [&](double along, float out, const std::string& words, Rgba colour) {
      canvas.label(edge(outermost, whole, along) + out * canvas.em() * outward,
                   0.5F - 0.5F * outward, words, colour);
    };
    const AxisTicks ticks =
        axis_ticks(variable, scene.angle_unit, big(value_of(scene, axes.at(axis))), span,
                   std::min(4.2F, glm::length(direction) / (3 * canvas.em())));
    caption(0.5, 1.8F, ticks.title, ink::text);
    for (const Tick& tick : ticks.ticks) {
      // The corners belong to two axes.
      if (std::abs(tick.share - 0.5F) > 0.45F) continue;
      const Point at = edge(outermost, whole, tick.share);
      canvas.line(at, at + 0.3F * canvas.em() * outward, ink::dim, canvas.hair());
      caption(tick.share, 0.45F, tick.label, ink::dim);
    }
  }
}

}  // namespace swingmap
