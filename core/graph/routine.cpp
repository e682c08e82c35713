#include "core/graph/routine.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "core/base/doubles.hpp"
#include "core/base/files.hpp"
#include "core/graph/code_cache.hpp"

namespace swingmap {
namespace {

std::atomic<int> compiled_count = 0;

/// Interpreting this many takes about as long as compiling a small function.
constexpr std::size_t instructions_worth_compiling = 2'000'000;

/// With no home, the cache lies where any user may write, so no code is taken from it.
std::filesystem::path kernel_folder() {
  return home_folder().empty() ? "" : cache_folder() / "kernels";
}

}  // namespace

int programs_compiled() { return compiled_count; }

Routine::Routine(const Graph& graph, const Arithmetic& arithmetic, const CpuTarget& target,
                 std::size_t vectors)
    : program_(graph, arithmetic),
      target_(target),
      block_(std::max<std::size_t>(
          1, vectors * target.vector_bytes / (arithmetic.real == Real::float32 ? 4 : 8))) {}

void Routine::compile() const {
  if (compiling_is_barred || is_compiled_) return;
  const std::scoped_lock lock(compiling_);
  if (is_compiled_) return;
  code_ = machine_code(program_, block_, target_, kernel_folder());
  is_compiled_ = true;
  ++compiled_count;
}

void Routine::run(const Lanes& lanes) const {
  if (is_compiled_) return (*code_)(lanes);
  interpret(program_, lanes);
}

Function::Function(const Exprs& results, bool library_sines)
    : routine_({results}, {Real::float64, cpu_targets().front().fuses, library_sines},
               cpu_targets().front(), 0) {
  std::size_t count = results.size();
  for (const Instruction& instruction : routine_.program().instructions) {
    if (instruction.op == Op::lane) count = std::max(count, instruction.input() + 1);
  }
  offsets_.resize(count);
  std::iota(offsets_.begin(), offsets_.end(), 0);
}

void Function::operator()(std::initializer_list<std::span<const double>> arguments,
                          double* results) const {  // NOLINT(readability-non-const-parameter)
  if (!routine_.is_compiled() &&
      (interpreted_ += routine_.program().instructions.size()) > instructions_worth_compiling) {
    routine_.compile();
  }
  Doubles<64> packed;
  for (const std::span<const double> argument : arguments) {
    packed.insert(packed.end(), argument.begin(), argument.end());
  }
  routine_.run({nullptr, packed.data(), offsets_.data(), results, offsets_.data()});
}

}  // namespace swingmap
