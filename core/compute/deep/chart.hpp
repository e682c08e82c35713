#pragma once

#include <cstdint>
#include <vector>

#include "core/compute/deep/patch.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// What a survey has found: the record of every pendulum on a tile, at many steps, up to the
/// hand-over. From any of those steps, an engine can carry a pendulum on in doubles.
struct Chart {
  struct Sheet {
    std::int64_t step;
    Patch record;
    double spread;  ///< The most that a state has yet differed from the middle one's.
  };

  /// A step in which the event comes, or so nearly comes that doubles could misjudge it.
  struct Cut {
    std::int64_t step;  ///< Steps taken before it.
    Patch marks;        ///< See ExactRun.
    Patch record;       ///< Before the step.
  };

  std::vector<Sheet> sheets;  ///< In order. One follows each cut directly.
  std::vector<Cut> cuts;
  /// How far each start angle is from the tile's middle when it is at the nearest top.
  glm::dvec2 tops{0};
  /// The last sheet is the hand-over, and there will be no more.
  bool is_final = false;
  /// The check points forced the hand-over before doubles could tell the tile's places apart.
  bool is_doubtful = false;

  [[nodiscard]] std::int64_t last_step() const { return sheets.empty() ? 0 : sheets.back().step; }
  [[nodiscard]] bool covers(std::int64_t step) const { return is_final || step <= last_step(); }
  /// Whether the plan's cells at `step` may be wrong, for all that the survey could do.
  [[nodiscard]] bool doubts(const Plan& plan, std::int64_t step) const;
  /// The last sheet up to `step`; null if there is none.
  [[nodiscard]] const Sheet* sheet_before(std::int64_t step) const;

  /// The record at a place on the tile, as if its event had not come.
  void record_at(const Plan& plan, glm::dvec2 place, const Sheet& sheet, double* record) const;
  /// Takes a cell's record from step `from` to that of `sheet`, or to its event on the way.
  void carry(const Plan& plan, Cell cell, std::int64_t from, const Sheet& sheet,
             double* record) const;
};

}  // namespace swingmap
