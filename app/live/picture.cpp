#include "app/live/picture.hpp"

namespace swingmap {

std::shared_ptr<Planes> PicturePool::take(Engine& engine, Size size) {
  std::unique_ptr<Planes> planes;
  {
    const std::scoped_lock lock(shelf_->mutex);
    std::erase_if(shelf_->spares, [&](const auto& spare) { return spare->area.size != size; });
    if (!shelf_->spares.empty()) {
      planes = std::move(shelf_->spares.back());
      shelf_->spares.pop_back();
    }
  }
  if (!planes) planes = engine.make_planes({{}, size}, 1, Format::colour);
  return {planes.release(), [shelf = shelf_](Planes* returned) {
            const std::scoped_lock lock(shelf->mutex);
            shelf->spares.emplace_back(returned);
          }};
}

}  // namespace swingmap
