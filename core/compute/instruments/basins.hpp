#pragma once

#include "core/compute/instruments/attractors.hpp"

namespace swingmap {

/// The numbers that the attractor map gives. With a parameter on an axis, attractors are sought at
/// *stations* along it, and one keeps its number for as long as it can be followed both ways.
class Basins {
 public:
  /// The last few are remembered. Throws InputError.
  static std::shared_ptr<const Basins> of(const Scene& scene);

  /// Each where it is first found.
  std::vector<const Attractor*> numbered;

  /// Of the attractor that has caught a cell's state, if one has.
  [[nodiscard]] std::optional<std::size_t> number_of(const Plan& plan, Cell cell,
                                                     const double* state, double time) const;

 private:
  struct Station {
    double value = 0;
    std::shared_ptr<const Attractors> attractors;
    std::vector<std::size_t> numbers = {};
    std::vector<float> reaches = {};  ///< They allow for how far each moves between stations.
  };

  void add_first(Station station);
  void extend_to(const Scene& scene, const Station& next, int halvings);

  std::optional<std::size_t> axis_;  ///< The parameter's.
  std::vector<Station> stations_;
};

/// Fills in the attractor map's records. `cell_of` says whose each one is.
void label_records(const Plan& plan, double time, std::span<double> records,
                   const std::function<Cell(std::size_t)>& cell_of);

}  // namespace swingmap
