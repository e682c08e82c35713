#include "core/compute/engines/engine.hpp"

#include "core/base/error.hpp"

namespace swingmap {

void Engine::until_undisturbed(const std::function<void()>& work) {
  constexpr int most_tries = 4;
  for (int tries = 1;; ++tries) {
    try {
      return work();
    } catch (const GpuReset&) {
      if (tries == most_tries) throw;
    }
    recover();
  }
}

void Engine::advance_coupled(const Kernel& kernel, Pendulums sites, const Coupling& coupling,
                             const Steps& steps) {
  const Area all{{}, coupling.size};
  std::vector<double> stepped(sites.records.size());
  until_undisturbed([&] {
    const auto records = make_planes(all, kernel.record_size(), format_for(kernel.single));
    const auto constants = make_planes(all, kernel.constant_count(), records->format);
    records->write(all, sites.records);
    constants->write(all, sites.constants);
    step_coupled(kernel,
                 {*records, constants.get(), sites.constants.first(kernel.constant_count())},
                 coupling, steps);
    records->read(all, stepped);
    finish();
  });
  std::ranges::copy(stepped, sites.records.begin());
}

}  // namespace swingmap
