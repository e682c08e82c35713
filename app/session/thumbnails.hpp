#pragma once

#include <glm/vec2.hpp>
#include <map>
#include "app/session/task_queue.hpp"

namespace swingmap {

/// Small pictures of scenes, made in the background for as long as they are asked for.
class Thumbnails {
 public:
  struct Thumbnail {
    std::shared_ptr<const Image> image;  ///< Null until it is made, and if it can't be.
    bool is_done = false;
    std::string problem = {};
  };

  Thumbnails(const Host& host, Notices& notices) : queue_(host, notices) {}

  /// Call in every frame that shows it. `scene` runs on another thread, and may throw InputError.
  Thumbnail of(const std::string& key, std::function<Scene()> scene,
               glm::ivec2 pixels = {150, 100});
  /// Call after the frame's drawing.
  void update();
  [[nodiscard]] bool is_busy() const { return queue_.is_busy(); }

 private:
  struct Wanted {
    std::string key;
    std::function<Scene()> scene;
    glm::ivec2 pixels;
  };

  std::map<std::string, Thumbnail> made_;
  std::deque<std::string> oldest_first_;
  std::vector<Wanted> wanted_;
  std::string making_;
  TaskQueue queue_;
};

}  // namespace swingmap
