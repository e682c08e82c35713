#pragma once

#include "app/session/live_map.hpp"

namespace swingmap {

/// A first run's opening: it starts on a few pendulums, and pulls back until they are the fractal.
class Intro {
 public:
  /// The map must show opening_scene().
  void begin(LiveMap& map);
  void update(LiveMap& map, double seconds);
  /// Goes straight to the whole map, and plays on from the time reached.
  void finish(LiveMap& map);

  [[nodiscard]] bool is_running() const { return elapsed_.has_value(); }
  [[nodiscard]] const char* caption() const;

 private:
  std::optional<double> elapsed_;
};

}  // namespace swingmap
