#include "core/compute/engines/cpu_engine.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_coupled.hpp"
#include "core/compute/engines/cpu_kernels.hpp"

namespace swingmap {
namespace {

/// Pendulums are turned into rows of lanes this many at a time, which stay in the nearest cache.
/// It is a multiple of every block.
constexpr std::size_t lanes_a_row = 64;

/// Steps pendulums `first` up to `end` on the calling thread.
template <class T>
void advance_range(const Routine& routine, const Kernel& kernel, Pendulums pendulums, Lanes lanes,
                   std::size_t first, std::size_t end) {
  const std::size_t size = kernel.record_size();
  const std::size_t stride = kernel.constants_stride();
  struct alignas(64) Row {
    std::array<T, lanes_a_row> lanes;
  };
  thread_local std::vector<Row> space;
  if (space.size() < size + stride) space.resize(size + stride);
  Row* const rows = space.data();
  lanes.inputs = lanes.results = rows;
  for (; first < end; first += lanes_a_row) {
    const std::size_t used = std::min(lanes_a_row, end - first);
    const std::size_t padded = (used + routine.block() - 1) / routine.block() * routine.block();
    double* const records = &pendulums.records[first * size];
    const double* const constants = &pendulums.constants[first * stride];
    for (std::size_t i = 0; i < size + stride; ++i) {
      const double* const from = i < size ? records + i : constants + (i - size);
      const std::size_t apart = i < size ? size : stride;
      auto& row = rows[i].lanes;
      for (std::size_t j = 0; j < used; ++j) row[j] = static_cast<T>(from[j * apart]);
      // The spare lanes repeat the last, so that they hold ordinary numbers.
      std::fill(row.begin() + used, row.begin() + padded, row[used - 1]);
    }
    lanes.count = static_cast<std::int64_t>(used);
    routine.run(lanes);
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j < used; ++j) records[j * size + i] = rows[i].lanes[j];
    }
  }
}

}  // namespace

std::size_t CpuEngine::target_count() { return cpu_targets().size(); }
std::string_view CpuEngine::instructions() const { return cpu_targets().at(target_).name; }
bool CpuEngine::fuses() const { return cpu_targets().at(target_).fuses; }
std::string CpuEngine::name() const { return "CPU " + std::string(instructions()); }

std::size_t CpuEngine::least_batch() const {
  const CpuTarget& target = cpu_targets().at(target_);
  const std::size_t block = target.interleaved * target.vector_bytes / sizeof(float);
  return 4 * std::max<std::size_t>(block, 1) * static_cast<std::size_t>(thread_count());
}

void CpuEngine::prepare(const Kernel& kernel) { cpu_routine(kernel, target_); }

void CpuEngine::advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) {
  const std::size_t count = pendulums.records.size() / kernel.record_size();
  if (steps.count == 0 || count == 0) return;
  const Routine& routine = cpu_routine(kernel, target_);
  std::vector<double> shared{steps.h, steps.dt, static_cast<double>(steps.taken), 0, 0};
  const std::span common = pendulums.constants.first(shared_constants_of(kernel));
  shared.insert(shared.end(), common.begin(), common.end());
  std::vector<std::int64_t> offsets(kernel.record_size() + kernel.constants_stride());
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    offsets[i] = static_cast<std::int64_t>(i * lanes_a_row);
  }
  const Lanes lanes{shared.data(),  nullptr, offsets.data(), nullptr,
                    offsets.data(), 0,       steps.count};

  const std::size_t block = routine.block();
  constexpr std::size_t steps_worth_a_task = 8192;
  const std::size_t grain =
      1 + steps_worth_a_task / (block * static_cast<std::size_t>(steps.count + 1));
  const auto advance_as = kernel.single ? advance_range<float> : advance_range<double>;
  in_parallel((count + block - 1) / block, grain, [&](std::size_t begin, std::size_t end) {
    advance_as(routine, kernel, pendulums, lanes, begin * block, std::min(count, end * block));
  });
}

void CpuEngine::advance_coupled(const Kernel& kernel, Pendulums sites, const Coupling& coupling,
                                const Steps& steps) {
  const Routine& routine = cpu_routine(kernel, target_);
  if (kernel.single) return advance_field(routine, kernel, sites, coupling, steps, floats_);
  advance_field(routine, kernel, sites, coupling, steps, doubles_);
}

void CpuEngine::release_scratch() {
  floats_ = std::vector<float>();
  doubles_ = std::vector<double>();
}

}  // namespace swingmap
