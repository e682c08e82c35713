#pragma once

#include "app/live/playback.hpp"
#include "app/session/export_order.hpp"
#include "app/session/task_queue.hpp"

namespace swingmap {

/// A small, quick version of a movie, played in the window.
class Draft {
 public:
  Draft(const Host& host, Notices& notices) : queue_(nullptr, host.wake, notices) {}

  Playback clock;

  void make(const ExportOrder& order, double seconds);
  void discard();
  void update(double seconds);

  /// The one at the clock's time; null if there is no draft.
  [[nodiscard]] std::shared_ptr<const Image> frame() const;
  [[nodiscard]] bool is_busy() const { return queue_.is_busy(); }
  [[nodiscard]] double progress() const { return queue_.progress(); }

 private:
  std::vector<std::shared_ptr<const Image>> frames_;
  TaskQueue queue_;
};

}  // namespace swingmap
