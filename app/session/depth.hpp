#pragma once

#include "app/session/history.hpp"
#include "core/compute/runs/sounding.hpp"

namespace swingmap {

/// Makes the survival map's time and colours follow its view. A time that the user sets holds until
/// they choose the map again, or go to a shore.
class Depth {
 public:
  void update(LiveMap& map, History& history, double seconds);
  /// The next view gets its own depth, whatever the user had set.
  void release() {
    set_to_.reset();
    sounded_.reset();
  }

  /// Whether the colours are still on their way to the view's range.
  [[nodiscard]] bool is_easing() const { return is_easing_; }

 private:
  void ease_colours(LiveMap& map, double seconds);

  std::shared_ptr<const Sounding> sounded_;
  std::optional<double> set_to_;  ///< The time as this left it.
  long openings_ = 0;
  bool keeps_time_ = false;  ///< A scene that was just opened has a time of its own.
  std::optional<glm::dvec2> log_range_;
  bool is_easing_ = false;
};

}  // namespace swingmap
