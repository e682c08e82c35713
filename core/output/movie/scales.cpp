#include "core/output/movie/scales.hpp"

#include <glm/common.hpp>

#include "core/output/draw/miniatures.hpp"

namespace swingmap {
namespace {

/// In frames' worth of cells. A zoom costs least if each scale serves for about one doubling.
constexpr double most_scale_cells = 3.6;
/// A narrower range would only blur frames that hardly zoom.
constexpr double least_scale_zoom = 1.2;

/// All that two frames must share to be cut from one picture.
Scene without_view(Scene scene) {
  for (const std::string& axis : scene.axes) scene.values.erase(axis);
  scene.width = scene.height = std::nullopt;
  scene.size = {};
  scene.end_time = Number(scene.last_time());
  if (!scene.map->deepens) return scene;
  // A shore's depth and colours follow its width, and one scale fades into the next.
  scene.time = Number();
  scene.end_time.reset();
  scene.range.reset();
  return scene;
}

/// The frames from `first` on that one scale can serve.
ZoomScale longest_scale(const Storyboard& board, long first) {
  const Scene scene = board.scene_at(first);
  const Scene rest = without_view(scene);
  const Region start = region_of(scene);
  // These are in shares of the first frame.
  glm::dvec2 low(0);
  glm::dvec2 high(1);
  glm::dvec2 finest(1);
  double widest = 1;
  long end = first + 1;
  for (; end < board.frames(); ++end) {
    const Scene next = board.scene_at(end);
    const Region region = region_of(next);
    const glm::dvec2 lower = glm::min(low, start.share_of(region.at({0, 0})));
    const glm::dvec2 higher = glm::max(high, start.share_of(region.at({1, 1})));
    const glm::dvec2 finer = glm::min(finest, region.span / start.span);
    const glm::dvec2 cells = (higher - lower) / finer;
    if (!(cells.x * cells.y <= most_scale_cells) || without_view(next) != rest) break;
    std::tie(low, high, finest) = std::tuple(lower, higher, finer);
    widest = std::max(widest, region.span.x / start.span.x);
  }
  const Scene middle = board.scene_at((first + end) / 2);
  const glm::dvec2 frame = as_vector(scene.size);
  const glm::ivec2 size(glm::ceil((high - low) / finest * frame));
  Scene whole =
      viewing(middle, {start.at((low + high) / 2.0), (high - low) * start.span}, {size.x, size.y});
  whole.show_axes = whole.energy_contours = whole.flip_boundary = false;
  whole.cell_size = 1;
  return {first, end, faded_like(std::move(whole), middle), widest * start.span.x,
          finest.x * start.span.x};
}

bool saves_work(const ZoomScale& scale, Size frame) {
  const Size size = scale.scene.size;
  return scale.widest > least_scale_zoom * scale.narrowest &&
         size.count() < static_cast<std::size_t>(scale.end - scale.first - 1) * frame.count() &&
         std::max(size.columns, size.rows) <= most_pixels_across;
}

}  // namespace

std::vector<ZoomScale> scales_of(const Storyboard& board) {
  const Scene& look = board.keys().front().scene;
  std::vector<ZoomScale> scales;
  if (look.exact || look.volume || is_coupled(look) || has_miniatures(look)) return scales;
  for (long frame = 0; frame < board.frames();) {
    if (board.is_still_at(frame)) {
      ++frame;
      continue;
    }
    ZoomScale scale = longest_scale(board, frame);
    frame = scale.end;
    if (saves_work(scale, look.size)) scales.push_back(std::move(scale));
  }
  for (std::size_t i = 1; i < scales.size(); ++i) {
    ZoomScale& before = scales[i - 1];
    ZoomScale& after = scales[i];
    if (before.end != after.first || without_view(before.scene) != without_view(after.scene))
      continue;
    if (after.widest < before.narrowest) before.inward = 1;
    if (before.widest < after.narrowest) after.inward = -1;
  }
  return scales;
}

const ZoomScale* scale_at(std::span<const ZoomScale> scales, long frame) {
  const auto found = std::ranges::upper_bound(scales, frame, {}, &ZoomScale::end);
  return found != scales.end() && found->first <= frame ? &*found : nullptr;
}

}  // namespace swingmap
