#pragma once

#include <glm/geometric.hpp>
#include <memory>

#include "core/compute/laps/lap_fit.hpp"

namespace swingmap {

/// Where a run of LapRecords ends.
struct LapGoal {
  double time;            ///< Each stops once it has passed this, which may be a whole leap later.
  double latest = never;  ///< No leap goes past this.
  bool may_step = true;   ///< Otherwise one that no box holds is left where it is.
  std::size_t most_rounds = SIZE_MAX;  ///< Of one leap or flight each.
  std::size_t levels = SIZE_MAX;       ///< How many of them to use.
};

/// What a run took.
struct LapWork {
  double leaps = 0;
  double steps = 0;

  LapWork& operator+=(const LapWork& more) {
    leaps += more.leaps;
    steps += more.steps;
    return *this;
  }
};

/// A gate's return maps, as trees of boxes. A box of level 0 takes its pendulums round one lap.
/// Each higher level covers a smaller window, and its boxes make the many laps that bring a
/// pendulum back to that, such as a satellite's own return.
class ReturnMaps {
 public:
  static constexpr int none = -1;

  /// A box of a tree.
  struct Node {
    glm::dvec3 middle;
    int children = none;                    ///< The first of them.
    std::array<std::uint8_t, 3> strides{};  ///< From a child to the next along each axis, or 0.
    int fit = none;  ///< Its own, or else that of the smallest box about it that has one.
  };
  struct Level {
    LapBox window;
    int root;
  };
  struct Fitted {
    std::shared_ptr<const LapFit> fit;
    std::uint8_t level;
    /// The square of the least nudge with which it may be used. Once a nudge has grown so far, the
    /// error moves a pendulum no further than the tolerance would have moved its start.
    double least_square;
  };

  ReturnMaps(Gate its_gate, FlightCare its_care) : gate(std::move(its_gate)), care(its_care) {}

  Gate gate;
  FlightCare care;
  std::vector<Node> nodes;
  std::vector<Level> levels;
  std::vector<Fitted> fits;

  /// The childless node of a level that holds a point; none outside its window.
  [[nodiscard]] int leaf_at(std::size_t level, const glm::dvec3& point) const;
  [[nodiscard]] bool suits(int fit, const LapRecord& record) const {
    return fit != none &&
           (fits[fit].least_square == 0 ||
            fits[fit].least_square < glm::dot(record.phase.nudge, record.phase.nudge));
  }
  /// Makes finding boxes quicker. Call it once the trees are as they will stay.
  void index();

  /// A record's results depend on no other record, nor on where it has paused. Each core takes a
  /// `part` of them at a time.
  // NOLINTNEXTLINE(modernize-use-nodiscard): few need to know the work
  LapWork advance(std::span<LapRecord> records, const LapGoal& goal, std::size_t part = 4096) const;

 private:
  class Run;

  /// A grid over a level's fitted boxes, with the smallest node that holds each of its cells.
  struct Shortcuts {
    glm::dvec3 corner{0};
    glm::dvec3 scale{0};
    glm::dvec3 cells{0};
    std::vector<int> nodes;
  };

  [[nodiscard]] int leaf_below(int node, const glm::dvec3& point) const;
  /// The fit of the highest level that a record may use, or none.
  [[nodiscard]] int fit_for(const LapRecord& record, std::size_t most_levels) const;

  std::vector<Shortcuts> shortcuts_;
};

}  // namespace swingmap
