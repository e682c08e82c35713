#pragma once

#include <boost/container/small_vector.hpp>
#include <span>
#include <vector>

namespace swingmap {

/// Points in any number of dimensions, as a k-d tree. Distances are the widest gap in any one of
/// them.
class PointCloud {
 public:
  using Place = boost::container::small_vector<float, 8>;

  /// There must be some.
  explicit PointCloud(std::vector<Place> places);

  [[nodiscard]] std::span<const Place> places() const { return places_; }
  [[nodiscard]] bool comes_within(const Place& place, float reach) const {
    return search(place, reach, 0, places_.size());
  }
  /// The share of some places that it comes so near to. A few dozen stand for them all.
  [[nodiscard]] double share_within(std::span<const Place> others, float reach) const;

 private:
  void arrange(std::size_t first, std::size_t end);
  [[nodiscard]] bool search(const Place& place, float reach, std::size_t first,
                            std::size_t end) const;

  std::vector<Place> places_;  ///< The middle one of any run parts the rest of it.
  std::vector<std::size_t> axes_;
  Place low_;
  Place high_;
};

}  // namespace swingmap
