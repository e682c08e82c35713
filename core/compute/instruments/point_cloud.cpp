#include "core/compute/instruments/point_cloud.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace swingmap {
namespace {

std::pair<PointCloud::Place, PointCloud::Place> corners_of(
    std::span<const PointCloud::Place> places) {
  std::pair corners(places[0], places[0]);
  for (const PointCloud::Place& place : places) {
    for (std::size_t i = 0; i < place.size(); ++i) {
      corners.first[i] = std::min(corners.first[i], place[i]);
      corners.second[i] = std::max(corners.second[i], place[i]);
    }
  }
  return corners;
}

}  // namespace

PointCloud::PointCloud(std::vector<Place> places)
    : places_(std::move(places)), axes_(places_.size()) {
  std::tie(low_, high_) = corners_of(places_);
  arrange(0, places_.size());
}

void PointCloud::arrange(std::size_t first, std::size_t end) {
  if (end - first < 2) return;
  const std::span<Place> run = std::span(places_).subspan(first, end - first);
  const auto [low, high] = corners_of(run);
  const std::size_t middle = (first + end) / 2;
  std::size_t& axis = axes_[middle];
  for (std::size_t i = 0; i < low.size(); ++i)
    axis = high[i] - low[i] > high[axis] - low[axis] ? i : axis;
  std::ranges::nth_element(run, run.begin() + static_cast<std::ptrdiff_t>(middle - first), {},
                           [&](const Place& place) { return place[axis]; });
  arrange(first, middle);
  arrange(middle + 1, end);
}

bool PointCloud::search(const Place& place, float reach, std::size_t first, std::size_t end) const {
  for (std::size_t i = 0; end - first == places_.size() && i < place.size(); ++i) {
    if (!(place[i] > low_[i] - reach && place[i] < high_[i] + reach)) return false;
  }
  if (first == end) return false;
  const std::size_t middle = (first + end) / 2;
  if (std::ranges::equal(place, places_[middle],
                         [&](float a, float b) { return std::abs(a - b) < reach; }))
    return true;
  const float past = place[axes_[middle]] - places_[middle][axes_[middle]];
  const auto in_half = [&](bool is_upper) {
    return is_upper ? search(place, reach, middle + 1, end) : search(place, reach, first, middle);
  };
  return in_half(past > 0) || (std::abs(past) < reach && in_half(past <= 0));
}

double PointCloud::share_within(std::span<const Place> others, float reach) const {
  double near = 0;
  double count = 0;
  for (std::size_t i = 0; i < others.size(); i += 1 + others.size() / 97, ++count)
    near += comes_within(others[i], reach) ? 1 : 0;
  return near / count;
}

}  // namespace swingmap
