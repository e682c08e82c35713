#include "core/graph/jit.hpp"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/TargetMachine.h>

#include <bit>
#include <memory>
#include <mutex>

#include <cmath>
#include "core/base/error.hpp"

#ifdef _WIN32
extern "C" void ___chkstk_ms();  // Touches each page of a large stack frame, in order.
#endif

namespace swingmap {
namespace {

template <class Ref>
auto owned(Ref ref, void (*dispose)(Ref)) {
  return std::unique_ptr<std::remove_pointer_t<Ref>, void (*)(Ref)>(ref, dispose);
}

[[noreturn]] void fail_with(const char* message) {
  throw Failure("{} could not prepare the equations for this processor: {}. Try a gl engine.",
                compiler_name(), message);
}

void check_llvm(LLVMErrorRef error) {
  if (error != nullptr) fail_with(owned(LLVMGetErrorMessage(error), LLVMDisposeErrorMessage).get());
}

/// `message` is read only after the call that sets it has failed.
void check_llvm(LLVMBool failed, char* const& message) {
  if (failed != 0) fail_with(owned(message, LLVMDisposeMessage).get());
}

void start_llvm() {
  static std::once_flag started;
  std::call_once(started, [] {
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
  });
}

LLVMMemoryBufferRef buffer_of(const std::string& bytes) {
  return LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.data(), bytes.size(), "kernel");
}

/// Kernels call the C library's sines, and its rounding on the oldest processors.
void offer_library(LLVMOrcLLJITRef jit) {
#ifdef _WIN32
  // MinGW links these into the program, where they can't be found by name.
  std::vector<LLVMOrcCSymbolMapPair> symbols;
  const auto offer = [&](const char* name, auto* function) {
    symbols.push_back(
        {LLVMOrcLLJITMangleAndIntern(jit, name),
         {std::bit_cast<std::uintptr_t>(function), {LLVMJITSymbolGenericFlagsExported, 0}}});
  };
  using Unary = double (*)(double);
  offer("sin", Unary{std::sin});
  offer("cos", Unary{std::cos});
  offer(
      "sincos", +[](double x, double* sine, double* cosine) { sincos(x, sine, cosine); });
  offer(
      "atan2", +[](double y, double x) { return std::atan2(y, x); });
  offer("floor", Unary{std::floor});
  offer("floorf", floorf);
  offer("nearbyint", Unary{std::nearbyint});
  offer("nearbyintf", nearbyintf);
  offer("___chkstk_ms", ___chkstk_ms);
  check_llvm(LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(jit),
                                   LLVMOrcAbsoluteSymbols(symbols.data(), symbols.size())));
#else
  LLVMOrcDefinitionGeneratorRef own_symbols = nullptr;
  check_llvm(LLVMOrcCreateDynamicLibrarySearchGeneratorForProcess(
      &own_symbols, LLVMOrcLLJITGetGlobalPrefix(jit), nullptr, nullptr));
  LLVMOrcJITDylibAddGenerator(LLVMOrcLLJITGetMainJITDylib(jit), own_symbols);
#endif
}

}  // namespace

const std::vector<CpuTarget>& cpu_targets() {
  static const std::vector<CpuTarget> targets = [] {
    std::vector<CpuTarget> found;
#if defined(__x86_64__)
    const std::string features =
        fmt::format("{},", owned(LLVMGetHostCPUFeatures(), LLVMDisposeMessage).get());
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

std::string compiler_name() { return "LLVM " LLVM_VERSION_STRING; }

std::string system_name() { return owned(LLVMGetDefaultTargetTriple(), LLVMDisposeMessage).get(); }

std::string compile_object(const std::string& ir, const CpuTarget& target) {
  start_llvm();
  const std::string triple = system_name();
  char* message = nullptr;
  LLVMTargetRef back_end = nullptr;
  check_llvm(LLVMGetTargetFromTriple(triple.c_str(), &back_end, &message), message);
  // A loaded object's code and constants can land any distance apart, which this model allows.
  const auto machine = owned(
      LLVMCreateTargetMachine(back_end, triple.c_str(), std::string(target.cpu).c_str(), "",
                              LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelJITDefault),
      LLVMDisposeTargetMachine);

  const auto context = owned(LLVMContextCreate(), LLVMContextDispose);
  LLVMModuleRef parsed = nullptr;
  check_llvm(LLVMParseIRInContext(context.get(), buffer_of(ir), &parsed, &message), message);
  const auto module = owned(parsed, LLVMDisposeModule);
  LLVMSetTarget(parsed, triple.c_str());

  // The graph is already as simple as it may be made, so no passes run before the code generator.
  LLVMMemoryBufferRef emitted = nullptr;
  check_llvm(LLVMTargetMachineEmitToMemoryBuffer(machine.get(), parsed, LLVMObjectFile, &message,
                                                 &emitted),
             message);
  const auto object = owned(emitted, LLVMDisposeMemoryBuffer);
  return {LLVMGetBufferStart(emitted), LLVMGetBufferSize(emitted)};
}

MachineCode::MachineCode(const std::string& object, const std::string& entry) {
  start_llvm();
  LLVMOrcLLJITRef jit = nullptr;
  check_llvm(LLVMOrcCreateLLJIT(&jit, nullptr));
  jit_.reset(jit, [](LLVMOrcLLJITRef own) { LLVMConsumeError(LLVMOrcDisposeLLJIT(own)); });
  offer_library(jit);
  check_llvm(LLVMOrcLLJITAddObjectFile(jit, LLVMOrcLLJITGetMainJITDylib(jit), buffer_of(object)));
  LLVMOrcExecutorAddress address = 0;
  check_llvm(LLVMOrcLLJITLookup(jit, &address, entry.c_str()));
  entry_ = std::bit_cast<decltype(entry_)>(static_cast<std::uintptr_t>(address));
}

}  // namespace swingmap
