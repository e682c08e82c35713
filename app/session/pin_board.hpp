#pragma once

#include <memory>
#include <vector>

#include "app/session/live_map.hpp"
#include "core/output/draw/swing.hpp"

namespace swingmap {

/// The scene's pins, studied in the background and swung on one clock.
class PinBoard {
 public:
  PinBoard(const Host& host, Notices& notices) : queue_(host, notices) {}

  Playback clock;
  bool is_open = false;

  void add(LiveMap& map, Assignments values, std::string name = {});
  /// Opens the comparison and plays it from the start, or in a deep map from shortly before now.
  void show(const LiveMap& map);
  void update(const Plan& map, double seconds);

  [[nodiscard]] bool is_busy() const { return queue_.is_busy(); }
  [[nodiscard]] double progress() const { return queue_.progress(); }
  /// The pins whose studies have arrived. They point into studies().
  [[nodiscard]] std::vector<Swing> swings(const Scene& scene) const;
  [[nodiscard]] const std::vector<std::shared_ptr<const Study>>& studies() const {
    return studies_;
  }

 private:
  struct Order {
    Subject subject;
    double duration;
    bool operator==(const Order&) const = default;
  };

  std::vector<Order> ordered_;
  Stopwatch since_ordered_;
  double extended_to_ = 0;
  std::vector<Order> studied_;
  std::vector<std::shared_ptr<const Study>> studies_;
  TaskQueue queue_;
};

/// Islands have the numbers.
std::string pin_letter(std::size_t index);
/// A pin's own name, or its letter.
std::string pin_name(const Scene& scene, std::size_t index);

}  // namespace swingmap
