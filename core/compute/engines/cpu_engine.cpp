#include "core/compute/engines/cpu_engine.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_planes.hpp"
#include "core/physics/cpu_kernels.hpp"

namespace swingmap {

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

std::unique_ptr<Planes> CpuEngine::make_planes(const Area& area, std::size_t depth, Format format) {
  if (format == Format::single) return std::make_unique<CpuPlanes<float>>(area, depth, format);
  if (format == Format::full) return std::make_unique<CpuPlanes<double>>(area, depth, format);
  return std::make_unique<CpuColours>(area, depth, format);
}

void CpuEngine::sweep(const Area& area, const std::function<void(const Area&)>& work) {
  // Such a band's records and colours fit the second cache.
  constexpr int cells_a_band = 8192;
  if (area.is_empty()) return;
  const int rows = 1 + cells_a_band / area.size.columns;
  const int bands = (area.size.rows + rows - 1) / rows;
  if (bands < 4 * thread_count()) return work(area);
  for_each_index(static_cast<std::size_t>(bands), 1, [&](std::size_t band) {
    const OneThread here;
    work(area.rows(static_cast<int>(band) * rows, rows));
  });
}

void CpuEngine::release_scratch() {
  floats_ = std::vector<float>();
  doubles_ = std::vector<double>();
}

}  // namespace swingmap
