#include "core/compute/engines/cpu_engine.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_coupled.hpp"
#include "core/compute/engines/cpu_pass.hpp"
#include "core/compute/engines/cpu_planes.hpp"
#include "core/compute/engines/cpu_stepping.hpp"
#include "core/physics/cpu_kernels.hpp"
#include "core/physics/mesh/mesh.hpp"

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

double CpuEngine::advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) {
  if (steps.count == 0 || pendulums.records.empty()) return 0;
  return advance_list(cpu_routine(kernel, target_), kernel, pendulums, steps);
}

std::unique_ptr<Planes> CpuEngine::make_planes(const Area& area, std::size_t depth, Format format) {
  if (format == Format::single) return std::make_unique<CpuPlanes<float>>(area, depth, format);
  if (format == Format::full) return std::make_unique<CpuPlanes<double>>(area, depth, format);
  return std::make_unique<CpuColours>(area, depth, format);
}

double CpuEngine::step(const Kernel& kernel, Residents pendulums, const Area& area,
                       const Steps& steps) {
  if (steps.count == 0 || area.is_empty()) return 0;
  return step_planes(cpu_routine(kernel, target_), kernel, pendulums, area, steps);
}

void CpuEngine::step_coupled(const Kernel& kernel, Residents sites, const Coupling& coupling,
                             const Steps& steps) {
  if (coupling.mesh) {
    doubles_.resize(sites.records.area.count() * kernel.record_size());
    sites.records.read(sites.records.area, doubles_);
    coupling.mesh->step(doubles_, steps.h, steps.count);
    return sites.records.write(sites.records.area, doubles_);
  }
  const Routine& routine = cpu_routine(kernel, target_);
  if (kernel.single) return advance_field(routine, kernel, sites, coupling, steps, floats_);
  advance_field(routine, kernel, sites, coupling, steps, doubles_);
}

void CpuEngine::apply(const Pass& pass, const Area& area, Planes& target) {
  apply_on_cpu(pass, area, target, target_);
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
