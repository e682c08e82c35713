#pragma once

#include "core/compute/laps/return_maps.hpp"

namespace swingmap {

/// Grows a view's return maps along the paths of some sample pendulums. A box is fitted once enough
/// of them have come to it, and is split if its fit is not good enough. What it builds depends only
/// on the view and on those pendulums.
class BoxBuilder {
 public:
  /// `sample` holds the fresh records of starts from all over the view.
  BoxBuilder(const Gate& gate, const Plan& plan, std::vector<LapRecord> sample);

  /// Takes such records on to a time, and builds as they go.
  LapWork advance(std::span<LapRecord> sample, double time);
  [[nodiscard]] const ReturnMaps& maps() const { return maps_; }

 private:
  struct FitStore;
  /// What only building needs to know of a node.
  struct Site {
    glm::dvec3 half;
    std::uint8_t level;
    std::array<double, 2> errors_above{never, never};  ///< Its parent's, and its grandparent's.
    int visits = 0;
    bool is_settled = false;
    glm::dvec3 visitor{0};  ///< The last.
  };

  void add_level(const LapBox& window);
  /// Counts the record's visits. Returns any box that it would wait for.
  int box_wanted_by(const LapRecord& record);
  void build(std::span<const int> wanted);
  /// Null if its visitor makes no return to fit.
  [[nodiscard]] std::shared_ptr<const LapFit> fit_of(int node) const;
  [[nodiscard]] LapFit fit_first_level(const LapBox& box) const;
  [[nodiscard]] std::optional<LapFit> fit_higher_level(const LapBox& box, const Site& site) const;
  void split(int node, const LapFit& fit);

  ReturnMaps maps_;
  std::vector<Site> sites_;

  std::vector<LapBox> windows_;  ///< Of the levels that are still to come, the next one last.
  double tolerance_;
  std::shared_ptr<FitStore> store_;
  std::size_t rounds_ = 0;
};

}  // namespace swingmap
