#include "app/live/picture.hpp"

namespace swingmap {

std::shared_ptr<Planes> PicturePool::take(Engine& engine, Size size) {
  std::unique_ptr<Planes> planes;
  {
    const std::scoped_lock lock(library_->mutex);
    std::erase_if(library_->spares, [&](const auto& spare) { return spare->area.size != size; });
    if (!library_->spares.empty()) {
      planes = std::move(library_->spares.back());
      library_->spares.pop_back();
    }
  }
  if (!planes) planes = engine.make_planes({{}, size}, 1, Format::colour);
  return {planes.release(), [library = library_](Planes* returned) {
            const std::scoped_lock lock(library->mutex);
            library->spares.emplace_back(returned);
          }};
}

}  // namespace swingmap
