#include "core/graph/cpu_target.hpp"

namespace swingmap {

const std::vector<CpuTarget>& cpu_targets() {
  static const std::vector<CpuTarget> targets = [] {
    std::vector<CpuTarget> found;
#if defined(__x86_64__)
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                          __builtin_cpu_supports("bmi2");
    if (has_avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw")) {
      found.push_back({"AVX-512", "x86-64-v4", 64, 2, true});
    }
    if (has_avx2) found.push_back({"AVX2", "x86-64-v3", 32, 2, true});
    if (__builtin_cpu_supports("sse4.2")) found.push_back({"SSE4", "x86-64-v2", 16, 2, false});
    found.push_back({"Scalar", "x86-64", 0, 1, false});
#elif defined(__aarch64__)
    found.push_back({"Neon", "generic", 16, 2, true});
    found.push_back({"Scalar", "generic", 0, 1, true});
#else
    found.push_back({"Scalar", "generic", 0, 1, false});
#endif
    return found;
  }();
  return targets;
}

}  // namespace swingmap
