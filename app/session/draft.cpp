#include "app/session/draft.hpp"

#include <glm/common.hpp>

#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/export/camera.hpp"
#include "core/output/export/thumbnail.hpp"

namespace swingmap {
namespace {

constexpr double draft_pixels = 16'000;
constexpr double draft_fps = 8;
constexpr long most_draft_frames = 120;

}  // namespace

void Draft::make(const ExportOrder& order, double seconds) {
  discard();
  clock.set_end(seconds);
  const long count =
      std::min({order.frames, most_draft_frames, std::lround(seconds * draft_fps) + 2});
  queue_.submit([this, order, count](EnginePool& /*engines*/, const Progress& progress) {
    std::vector<Scene> scenes = order.stepped();
    const glm::dvec2 size(scenes.front().size.columns, scenes.front().size.rows);
    const glm::ivec2 pixels(
        glm::ceil(size * std::min(1.0, std::sqrt(draft_pixels / (size.x * size.y)))));
    for (Scene& scene : scenes) scene = shrunk(scene, pixels);
    const Storyboard board = order.board_of(scenes, count, stage_of(progress, 0, 0));
    CpuEngine engine;
    Camera camera(board, {engine}, nullptr);
    std::vector<std::shared_ptr<const Image>> frames;
    for (long i = 0; i < count; ++i) {
      const double done = static_cast<double>(i) / static_cast<double>(count);
      frames.push_back(
          std::make_shared<const Image>(camera.shoot(i, stage_of(progress, done, done))));
    }
    return [this, frames] {
      frames_ = frames;
      clock.restart();
    };
  });
}

void Draft::discard() {
  queue_.cancel();
  frames_.clear();
  clock.pause();
}

void Draft::update(double seconds) {
  queue_.deliver();
  clock.tick(seconds, never, never);
}

std::shared_ptr<const Image> Draft::frame() const {
  if (frames_.empty()) return nullptr;
  return frames_.at(
      std::lround(clock.time() / clock.end() * static_cast<double>(frames_.size() - 1)));
}

}  // namespace swingmap
