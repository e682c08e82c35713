#pragma once

#include "app/live/playback.hpp"
#include "app/session/export_order.hpp"
#include "app/session/job_lane.hpp"

namespace swingmap {

/// A small, quick version of a movie, played in the window.
class Draft {
 public:
  Draft(const Host& host, Notices& notices) : lane_(nullptr, host.wake, notices) {}

  Playback clock;

  void make(const ExportOrder& order, double seconds);
  void discard();
  void update(double seconds);

  /// The one at the clock's time; null if there is no draft.
  [[nodiscard]] std::shared_ptr<const Image> frame() const;
  [[nodiscard]] bool is_busy() const { return lane_.is_busy(); }
  [[nodiscard]] double progress() const { return lane_.progress(); }

 private:
  std::vector<std::shared_ptr<const Image>> frames_;
  JobLane lane_;
};

}  // namespace swingmap
