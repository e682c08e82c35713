#pragma once

#include <memory>
#include <mutex>

#include "core/compute/engines/engine.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

/// Colours that stay with the engine that painted them. The window may draw them, and may let go of
/// them on its own thread.
struct Picture {
  std::shared_ptr<const Planes> colours;  ///< Null if there is nothing to draw.
  Region region;
  bool is_stand_in = false;  ///< It has fewer cells than its plan, so it is best drawn smoothed.
  int samples = 1;           ///< Along each side of a cell, where all of it has that many.
};

/// Lends out planes for pictures, and takes them back from any thread. A picture is thus never
/// painted over while it is shown, and steady playback allocates nothing.
class PicturePool {
 public:
  std::shared_ptr<Planes> take(Engine& engine, Size size);

 private:
  struct UserLibrary {
    std::mutex mutex;
    std::vector<std::unique_ptr<Planes>> spares;
  };

  std::shared_ptr<UserLibrary> library_ = std::make_shared<UserLibrary>();
};

}  // namespace swingmap
