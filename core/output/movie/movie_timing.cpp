#include "core/output/movie/movie_timing.hpp"

#include <algorithm>
#include <cmath>
#include "core/base/error.hpp"

namespace swingmap {

MovieTiming MovieTiming::at_times(std::span<const double> seconds, bool eases) {
  if (seconds.size() < 2 || seconds.front() != 0 ||
      std::ranges::adjacent_find(seconds, std::greater_equal()) != seconds.end())
    throw InputError("The keyframes' times must rise from 0, as in 0, 4, 10.");
  MovieTiming timing{{}, eases};
  for (const double time : seconds) timing.places.push_back(time / seconds.back());
  return timing;
}

MovieTiming MovieTiming::for_keyframes(std::size_t count) const {
  if (!places.empty() && places.size() != count)
    throw InputError("there are {} keyframes and {} times. Give one time for each.", count,
                     places.size());
  MovieTiming whole = *this;
  for (std::size_t i = places.size(); i < count; ++i)
    whole.places.push_back(static_cast<double>(i) / static_cast<double>(count - 1));
  return whole;
}

double MovieTiming::along(double share) const {
  if (!eases) return share;
  const auto next = std::lower_bound(places.begin() + 1, places.end() - 1, share);
  const double part = (share - next[-1]) / (*next - next[-1]);
  return std::lerp(next[-1], *next, part * part * (3 - 2 * part));
}

}  // namespace swingmap
