// Built with -O3 -march=native.

// With dispatch on, Highway 1.0.3 refuses the native target of processors that have AVX-VNNI.
#define HWY_COMPILE_ONLY_STATIC

#include <hwy/highway.h>

#include "core/base/parallel.hpp"
#include "core/math/unroll.hpp"
#include "tests/bench/bench.hpp"

namespace swingmap::bench {

double fma_peak() {
  namespace hn = hwy::HWY_NAMESPACE;
  using Tag = hn::ScalableTag<float>;
  // Enough independent chains to cover the latency of two units.
  constexpr int chains = 12;
  constexpr int rounds = 2'000'000;
  std::vector<float> sums(16 * static_cast<std::size_t>(thread_count()), 1);
  const double seconds = best_seconds([&] {
    for_each_index(sums.size(), 1, [&](std::size_t task) {
      std::array<hn::Vec<Tag>, chains> values{};
      for (int i = 0; i < chains; ++i)
        values[i] = hn::Set(Tag(), sums[task] + static_cast<float>(i));
      for (int round = 0; round < rounds; ++round) {
        SWINGMAP_UNROLL
        for (auto& value : values)
          value = hn::MulAdd(value, hn::Set(Tag(), 0.99F), hn::Set(Tag(), 1));
      }
      for (const auto& value : values) sums[task] += hn::GetLane(value);
    });
  });
  return static_cast<double>(sums.size() * hn::Lanes(Tag())) * chains * rounds / seconds;
}

}  // namespace swingmap::bench
