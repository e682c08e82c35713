#pragma once

#include "app/session/live_map.hpp"

namespace swingmap {

/// Undo and redo for any change of the map's scene, which it finds by looking.
class History {
 public:
  /// Call when no gesture is under way, so that a whole drag is one step.
  void note(const LiveMap& map);
  /// Takes in a change that was not the user's, such as a new size of the window.
  void overlook(const LiveMap& map);

  /// Makes a change to something that is not part of the scene, as a step of its own.
  void make(const LiveMap& map, std::function<void()> change, std::function<void()> reversal);

  [[nodiscard]] bool can_undo() const { return !past_.empty(); }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }
  void undo(LiveMap& map) { go(map, past_, future_); }
  void redo(LiveMap& map) { go(map, future_, past_); }

 private:
  struct Step {
    Scene scene;
    bool automatic;
    Pause pause;
    long opening;  ///< Steps within one opened scene and timeline share a clock.
    /// What else it takes to get to this step, and to get back from it.
    std::function<void()> arrive = {};
    std::function<void()> leave = {};
  };

  void go(LiveMap& map, std::vector<Step>& from, std::vector<Step>& to);

  std::optional<Step> now_;
  std::vector<Step> past_;
  std::vector<Step> future_;
  long revision_ = -1;
  long openings_ = 0;
  std::optional<Stopwatch> since_move_;
};

}  // namespace swingmap
