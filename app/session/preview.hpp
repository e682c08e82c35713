#pragma once

#include "core/compute/studies/study.hpp"

namespace swingmap {

/// The pendulum under the cursor, run from its start as it is watched.
class Preview {
 public:
  /// Call in every frame that shows it.
  void show(const Model& model, const Values& values);
  void update(double seconds);

  [[nodiscard]] const Study& study() const { return study_; }
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] bool is_playing() const { return trajectory_ != nullptr; }

 private:
  Study study_;
  std::unique_ptr<Trajectory> trajectory_;
  double unit_ = 1;  ///< Simulated seconds a second.
  double time_ = 0;
  double watched_ = 0;
  bool is_shown_ = false;
};

}  // namespace swingmap
