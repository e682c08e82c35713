#pragma once

#include "app/session/launch.hpp"
#include "core/output/reports/fit_report.hpp"
#include "core/output/reports/section_report.hpp"

namespace swingmap {

/// The measuring panel: what is asked of it, and what it last found.
class Instruments {
 public:
  enum class Kind { section, bifurcation, spectrum, shares, fit };

  Instruments(const Host& host, Notices& notices) : lane_(nullptr, host.wake, notices) {}

  bool is_open = false;
  Kind kind = Kind::section;
  /// As typed. Each may be left empty.
  SectionOrder section;
  std::string time;
  std::string skip;
  std::string free;
  RecordingOrder recording;
  std::filesystem::path recording_file;
  Playback clock;  ///< Of a fitted recording.

  struct Result {
    Kind kind;
    Scene scene;
    std::shared_ptr<const Report> report;
    std::shared_ptr<const FitReport> fit = {};  ///< The same report, if it is a fit's.
  };

  /// Of the map's view, or for one pendulum, the launched one or else the view's centre. Throws
  /// InputError.
  void measure(const LiveMap& map, const Launch& launch);
  void cancel() { lane_.cancel(); }
  /// A fit that arrives takes the map to the fitted pendulum.
  void update(const std::function<void(const Scene&)>& open, double seconds);

  /// Null unless it is of the present kind.
  [[nodiscard]] const Result* result() const {
    return result_ && result_->kind == kind ? &*result_ : nullptr;
  }
  [[nodiscard]] bool is_busy() const { return lane_.is_busy(); }
  [[nodiscard]] double progress() const { return lane_.progress(); }

 private:
  std::optional<Result> result_;
  bool has_new_fit_ = false;
  JobLane lane_;
};

/// A sweep of a drive or the energy, or else of the first parameter, about its present value.
std::string usual_sweep(const Scene& scene);

}  // namespace swingmap
