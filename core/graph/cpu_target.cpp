#include "core/graph/cpu_target.hpp"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

#include <memory>
#include <string>

namespace swingmap {

const std::vector<CpuTarget>& cpu_targets() {
  static const std::vector<CpuTarget> targets = [] {
    std::vector<CpuTarget> found;
#if defined(__x86_64__) || defined(_M_X64)
    const std::unique_ptr<char, void (*)(char*)> listed(LLVMGetHostCPUFeatures(),
                                                        LLVMDisposeMessage);
    const std::string features = std::string(listed.get()) + ",";
    const auto has = [&](const std::string& name) {
      return features.find("+" + name + ",") != std::string::npos;
    };
    const bool has_avx2 = has("avx2") && has("fma") && has("bmi2");
    if (has_avx2 && has("avx512vl") && has("avx512dq") && has("avx512bw")) {
      found.push_back({"AVX-512", "x86-64-v4", 64, 2, true});
    }
    if (has_avx2) found.push_back({"AVX2", "x86-64-v3", 32, 2, true});
    if (has("sse4.2")) found.push_back({"SSE4", "x86-64-v2", 16, 2, false});
    found.push_back({"Scalar", "x86-64", 0, 1, false});
#elif defined(__aarch64__) || defined(_M_ARM64)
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
