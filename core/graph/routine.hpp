#pragma once

#include <atomic>
#include <initializer_list>
#include <mutex>
#include <optional>
#include <span>
#include <utility>

#include "core/graph/jit.hpp"
#include "core/graph/program.hpp"

namespace swingmap {

inline thread_local bool compiling_is_barred = false;

/// Sets that for as long as it lives.
template <bool IsBarred>
class CompilingRule {
 public:
  CompilingRule() : before_(std::exchange(compiling_is_barred, IsBarred)) {}
  ~CompilingRule() { compiling_is_barred = before_; }
  CompilingRule(const CompilingRule&) = delete;
  CompilingRule& operator=(const CompilingRule&) = delete;

 private:
  bool before_;
};

/// While one of these lives, its thread never waits for the compiler: it interprets what no other
/// thread has compiled yet, with the same results.
using NoCompilingHere = CompilingRule<true>;
/// Lifts that for a while.
using MayCompileHere = CompilingRule<false>;

/// How many programs this process has compiled or loaded.
int programs_compiled();

/// A graph made ready for the CPU. Any number of threads may run it at once.
class Routine {
 public:
  /// `vectors` is how many of the target's vectors make a block; with 0 a block is one lane.
  Routine(const Graph& graph, const Arithmetic& arithmetic, const CpuTarget& target,
          std::size_t vectors);

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] std::size_t block() const { return block_; }
  /// Until this has been called, run() interprets.
  void compile() const;
  [[nodiscard]] bool is_compiled() const { return is_compiled_; }
  void run(const Lanes& lanes) const;

 private:
  Program program_;
  CpuTarget target_;
  std::size_t block_;
  mutable std::mutex compiling_;
  mutable std::optional<MachineCode> code_;
  mutable std::atomic<bool> is_compiled_ = false;
};

/// A graph as a function of doubles, for one pendulum at a time. It is interpreted until it has
/// been called often enough to repay compiling.
class Function {
 public:
  /// The results depend on lane inputs alone. See Arithmetic for `library_sines`.
  Function(const Exprs& results, bool library_sines);

  /// The inputs are the `arguments`, end to end. `results` may be one of them.
  void operator()(std::initializer_list<std::span<const double>> arguments, double* results) const;

 private:
  Routine routine_;
  std::vector<std::int64_t> offsets_;
  mutable std::atomic<std::size_t> interpreted_ = 0;  ///< Instructions so far.
};

}  // namespace swingmap
