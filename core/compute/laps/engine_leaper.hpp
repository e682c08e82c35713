#pragma once

#include "core/compute/engines/engine.hpp"
#include "core/compute/laps/return_maps.hpp"

namespace swingmap {

/// Takes leaps as an engine's formulas, so that on GL they run in the shader. Each pendulum looks
/// up its own box in a table. Whatever else befalls one, such as a flight or its end, is left to
/// the host.
class EngineLeaper {
 public:
  /// Whether their table is small enough.
  static bool fits(const ReturnMaps& maps);

  /// Both must outlive it.
  EngineLeaper(const ReturnMaps& maps, Engine& engine);

  /// As ReturnMaps::advance() does, apart from rounding.
  LapWork advance(std::span<LapRecord> records, double time);

 private:
  /// Returns the leaps taken.
  double leap_on_engine(std::span<LapRecord* const> records, double time);

  const ReturnMaps& maps_;
  Engine& engine_;
  Table table_;
  std::size_t first_fit_ = 0;  ///< Where the fits begin in it.
  std::size_t depth_ = 0;      ///< Of the deepest tree, or a little more.
};

}  // namespace swingmap
