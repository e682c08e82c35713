#include "core/compute/deep/patch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include "core/base/per_thread.hpp"

namespace swingmap {
namespace {

/// Each is about as far from those before it as can be (Leja's order), which keeps errors even.
constexpr std::array<double, Patch::most_degree + 1> knots{0,       1,     -1,     0.5625,
                                                           -0.6875, 0.875, -0.3125};

/// Node (i, j), for i + j up to the degree, is at knots i and j. They are listed row by row.
std::size_t index_of(int degree, int i, int j) {
  return static_cast<std::size_t>(j * (2 * degree + 3 - j) / 2) + static_cast<std::size_t>(i);
}

}  // namespace

std::vector<glm::dvec2> Patch::nodes(int degree) {
  std::vector<glm::dvec2> places;
  for (int j = 0; j <= degree; ++j) {
    for (int i = 0; i + j <= degree; ++i) places.emplace_back(knots.at(i), knots.at(j));
  }
  return places;
}

Patch::Patch(int degree, std::vector<double> middle, std::vector<double> offsets)
    : degree_(degree), middle_(std::move(middle)), differences_(std::move(offsets)) {
  const std::size_t channels = middle_.size();
  // Divided differences along every row, and then along every column.
  for (const bool along_rows : {true, false}) {
    for (int line = 0; line <= degree; ++line) {
      const auto at = [&](int k) {
        return &differences_[channels *
                             (along_rows ? index_of(degree, k, line) : index_of(degree, line, k))];
      };
      for (int order = 1; order + line <= degree; ++order) {
        for (int k = degree - line; k >= order; --k) {
          for (std::size_t c = 0; c < channels; ++c) {
            at(k)[c] = (at(k)[c] - at(k - 1)[c]) / (knots.at(k) - knots.at(k - order));
          }
        }
      }
    }
  }
}

void Patch::offsets_at(glm::dvec2 place, double* offsets) const {
  const std::size_t channels = middle_.size();
  std::fill_n(offsets, channels, 0);
  const double* difference = differences_.data();
  double down = 1;
  for (int j = 0; j <= degree_; down *= place.y - knots[j++]) {
    double weight = down;
    for (int i = 0; i + j <= degree_; weight *= place.x - knots[i++]) {
      for (std::size_t c = 0; c < channels; ++c) offsets[c] += weight * *difference++;
    }
  }
}

void Patch::values_at(glm::dvec2 place, double* values) const {
  offsets_at(place, values);
  for (std::size_t c = 0; c < middle_.size(); ++c) values[c] += middle_[c];
}

void Patch::values_along(std::span<const double> across, double down, double* values) const {
  using Terms = std::array<double, most_degree + 1>;
  const std::size_t channels = middle_.size();
  static const PerThread<std::vector<Terms>> kept;
  auto& row = *kept;
  row.assign(channels, {});
  const double* difference = differences_.data();
  double weight = 1;
  for (int j = 0; j <= degree_; weight *= down - knots[j++]) {
    for (int i = 0; i + j <= degree_; ++i) {
      for (Terms& terms : row) terms[i] += weight * *difference++;
    }
  }
  for (const double x : across) {
    Terms w{1};
    for (std::size_t i = 1; i < w.size(); ++i) w[i] = w[i - 1] * (x - knots[i - 1]);
    for (std::size_t c = 0; c < channels; ++c) {
      const Terms& t = row[c];
      *values++ = middle_[c] + (t[0] + w[1] * t[1] + (w[2] * t[2] + w[3] * t[3]) +
                                (w[4] * t[4] + w[5] * t[5] + w[6] * t[6]));
    }
  }
}

double Patch::reach(std::size_t channel) const {
  // No basis polynomial is larger: x·(x − 1) reaches 2, along each axis.
  constexpr double largest_weight = 4;
  double sum = 0;
  for (std::size_t i = channel; i < differences_.size(); i += middle_.size()) {
    sum += std::abs(differences_[i]);
  }
  return largest_weight * sum;
}

}  // namespace swingmap
