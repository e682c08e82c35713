#pragma once

#include "app/session/live_map.hpp"
#include "core/plan/stepping/drift.hpp"

namespace swingmap {

/// Looks over the map in the background, once it has caught up: whether its run can be trusted to
/// the end of the timeline, and how its values lie against the colours.
class Checkup {
 public:
  Checkup(const Host& host, Notices& notices) : notices_(notices), queue_(host, notices) {}

  void update(LiveMap& map);
  [[nodiscard]] const std::optional<Drift>& drift() const { return drift_; }
  /// Gives the map the settings that would stop the drift.
  void mend(LiveMap& map) const;
  [[nodiscard]] bool is_busy() const { return queue_.is_busy(); }

 private:
  Notices& notices_;
  std::shared_ptr<const Plan> checked_;
  std::optional<Drift> drift_;
  TaskQueue queue_;
};

}  // namespace swingmap
