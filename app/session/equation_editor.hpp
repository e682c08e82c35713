#pragma once

#include "app/session/live_map.hpp"
#include "core/physics/systems/system_text.hpp"

namespace swingmap {

/// A typed system's text while it is being edited. The map keeps the last one that worked.
class EquationEditor {
 public:
  EquationEditor(const Host& host, Notices& notices) : queue_(host, notices) {}

  bool is_open = false;
  SystemText text;

  /// Call after changing the text.
  void apply(LiveMap& map);
  /// Takes in a system that has come to the map in some other way, such as by undoing.
  void update(LiveMap& map);
  /// Adds the name that the fault is about as a parameter.
  void add_parameter(LiveMap& map);

  /// The map as it last was with equations of the user's own.
  [[nodiscard]] const std::optional<Scene>& own() const { return own_; }
  /// Says that the map's equations are only a built-in model's, written out.
  void take_copy(const LiveMap& map) { copy_ = map.scene().model; }

  [[nodiscard]] bool is_busy() const { return queue_.is_busy(); }
  /// Why the text is not on the map.
  [[nodiscard]] const std::optional<SystemError>& fault() const { return fault_; }

 private:
  ModelRef model_;  ///< The map's last typed one.
  std::optional<Scene> own_;
  ModelRef copy_;
  bool is_edited_ = false;
  std::optional<SystemError> fault_;
  TaskQueue queue_;
};

}  // namespace swingmap
