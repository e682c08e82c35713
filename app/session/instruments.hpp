#pragma once

#include "app/commands/command.hpp"
#include "app/session/launch.hpp"
#include "core/output/reports/fit_report.hpp"

namespace swingmap {

/// The measuring panel: what is asked of it, and what it last found.
class Instruments {
 public:
  struct Entry {
    const commands::Command* command;
    const commands::Page* page;
  };

  /// Every page of every command.
  static std::span<const Entry> pages();

  Instruments(const Host& host, Notices& notices) : queue_(host, notices) {}

  bool is_open = false;
  const Entry* shown = pages().data();
  std::map<std::string, std::string> typed;  ///< By option. Any may be left empty.
  Playback clock;                            ///< Of a fitted recording.

  struct Result {
    const Entry* entry;
    Scene scene;
    std::shared_ptr<const Report> report;
    std::shared_ptr<const FitReport> fit = {};  ///< The same report, if it is a fit's.
  };

  /// Of the map's view, or for one pendulum, the launched one or else the view's centre. Throws
  /// InputError.
  void measure(const LiveMap& map, const Launch& launch);
  /// Turns to the page that takes a file, and gives it this one.
  void take_recording(const std::filesystem::path& file);
  void cancel() { queue_.cancel(); }
  /// A fit that arrives takes the map to the fitted pendulum.
  void update(const std::function<void(const Scene&)>& open, double seconds);

  /// Null unless it is of the page that is shown.
  [[nodiscard]] const Result* result() const {
    return result_ && result_->entry == shown ? &*result_ : nullptr;
  }
  [[nodiscard]] bool is_busy() const { return queue_.is_busy(); }
  [[nodiscard]] double progress() const { return queue_.progress(); }

 private:
  std::optional<Result> result_;
  bool has_new_fit_ = false;
  TaskQueue queue_;
};

}  // namespace swingmap
