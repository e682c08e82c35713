#pragma once

#include <map>

#include "core/base/stopwatch.hpp"
#include "core/output/colour/resident_map.hpp"
#include "core/output/movie/scales.hpp"
#include "core/output/work/work_folder.hpp"
#include "core/scene/look/rgba.hpp"

namespace swingmap {

/// Computes a storyboard's frames. Where only time passes, each goes on from the last one shot, or
/// from a state that was left in the work folder. Where only the view zooms, they are resampled
/// from one picture at each scale.
class Camera {
 public:
  /// Where only time passes, every pendulum stays in memory: 32 bytes for a plain double pendulum.
  static constexpr std::size_t most_cells = std::size_t{1} << 28;

  /// `work` may be null.
  Camera(const Storyboard& board, Engine& engine, const WorkFolder* work)
      : board_(board), engine_(engine), work_(work) {}

  /// Throws InputError if the pendulums that it would keep do not fit.
  static void check_memory(const Storyboard& board);

  Image shoot(long frame, const Progress& progress);
  /// Call once the frame last shot is kept: now and then it leaves the state to go on from.
  void mark(long frame);
  /// Removes every such state.
  void drop_marks() const;

  /// Steps add up, and warnings are those of the worst frame.
  [[nodiscard]] const MapSummary& summary() const { return summary_; }

 private:
  Image draw(const Scene& scene, const Sampling& sampling, const Progress& progress);
  const Image& picture_of(const ZoomScale& scale, const Progress& progress);
  Image cut_from(const ZoomScale& scale, const Scene& scene, const Progress& progress);
  void begin_lapse(long frame, const Sampling& sampling);

  const Storyboard& board_;
  Engine& engine_;
  const WorkFolder* work_;
  std::optional<ResidentMap> lapse_;
  std::vector<ZoomScale> scales_ = scales_of(board_);
  std::map<const ZoomScale*, Image> scale_pictures_;
  std::shared_ptr<PatchTree> patches_;  ///< The last frame's, which the next may share.
  MapSummary summary_;
  std::optional<long> marked_;
  Stopwatch since_mark_;
  double marking_seconds_ = 0;
};

}  // namespace swingmap
