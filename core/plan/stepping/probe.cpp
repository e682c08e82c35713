#include "core/plan/stepping/probe.hpp"

#include <mutex>
#include <numeric>

#include "core/base/progress.hpp"
#include "core/base/recent.hpp"
#include "core/physics/cpu_kernels.hpp"

namespace swingmap {
namespace {

constexpr int stretches = 10;

/// A sample's records and constants, in the lanes of a kernel.
template <class T>
class ProbeLanes {
 public:
  ProbeLanes(const Sample& sample, const Kernel& kernel)
      : kernel_(kernel), routine_(cpu_routine(kernel, 0)), count_(sample.count) {
    const Model& model = *kernel.model;
    const std::size_t size = kernel.record_size();
    numbers_.resize((size + model.constant_count) * pitch);
    for (std::size_t at = 0; at < numbers_.size(); at += pitch)
      offsets_.push_back(static_cast<std::int64_t>(at));
    // Spare lanes repeat the first.
    for (std::size_t lane = 0; lane < pitch; ++lane) {
      const double* const own =
          &sample.numbers[(lane < count_ ? lane : 0) * (model.state_size + model.constant_count)];
      put(lane, 0, {own, model.state_size});
      put(lane, size, {own + model.state_size, model.constant_count});
      if (kernel.map->has(Part::tangent)) put(lane, model.state_size, State(model.state_size, 1.0));
      if (kernel.adapts()) put(lane, kernel.stepped_size(), adaptive::Timing<double>().numbers());
    }
  }

  void put(std::size_t lane, std::size_t first, std::span<const double> numbers) {
    for (const double number : numbers) numbers_[first++ * pitch + lane] = static_cast<T>(number);
  }
  /// The record, and then the constants.
  [[nodiscard]] Values of(std::size_t lane) const {
    Values all(offsets_.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = numbers_[i * pitch + lane];
    return all;
  }
  void step(const Steps& steps, int count) {
    stop_if_asked();
    routine_.run({clock_of(kernel_, steps).data(), numbers_.data(), offsets_.data(),
                  numbers_.data(), offsets_.data(), static_cast<std::int64_t>(count_), count});
  }

 private:
  static constexpr std::size_t pitch = 256;  ///< A multiple of every block.

  Kernel kernel_;
  const Routine& routine_;
  std::size_t count_;
  std::vector<T> numbers_;
  std::vector<std::int64_t> offsets_;
};

template <class T>
class ProbeRun {
 public:
  ProbeRun(const Sample& sample, const Stepping& stepping, const ProbeQuestion& question)
      : sample_(sample),
        stepping_(stepping),
        question_(question),
        kernel_(kernel_for(stepping.single)),
        lanes_(sample, kernel_),
        drifts_(sample.count) {
    for (std::size_t i = 0; i < sample.count; ++i) starts_.push_back(lanes_.of(i));
  }

  ProbeResult fixed() {
    const double dt = stepping_.dt.value();
    const double wanted = std::min(question_.time, question_.run_time) / dt / stretches;
    const int count = static_cast<int>(std::clamp(std::round(wanted), 1.0, 1e8));
    const int legs = static_cast<int>(std::min<double>(stretches, std::ceil(wanted * stretches)));
    std::vector<double> halfway = drifts_;
    for (int leg = 0; leg < legs; ++leg) {
      if (leg == stretches / 2) halfway = drifts_;
      take_stretch({std::int64_t{leg} * count, dt, dt, count});
      const double drift = quantile_of(drifts_, question_.quantile);
      if (drift > question_.enough) return {drift, question_.time / dt};
    }
    // The second half gives the trend, since a damped pendulum stops drifting.
    const double halves_left = std::max(0.0, 2 * question_.time / (stretches * dt * count) - 2);
    for (std::size_t i = 0; i < drifts_.size(); ++i)
      drifts_[i] += halves_left * (drifts_[i] - halfway[i]);
    ProbeResult result{quantile_of(drifts_, question_.quantile), question_.time / dt};
    for (std::size_t i = 0; i < drifts_.size(); ++i) result.lost[i] = !all_finite(lanes_.of(i));
    return result;
  }

  /// Each pendulum gets as far as a fixed number of attempts take it.
  ProbeResult adapting() {
    constexpr int attempts_a_leg = 32;
    constexpr int most_legs = 256;
    const double dt = stepping_.dt.value();
    const double ticks = std::min(std::ceil(question_.time / dt), 1e7);
    const Steps goal{0, dt, dt, static_cast<int>(ticks), stepping_.tolerance.value()};
    std::vector<double> attempts(sample_.count);
    for (int leg = 0; leg < most_legs; ++leg) {
      bool any = false;
      for (std::size_t i = 0; i < attempts.size(); ++i) {
        if (adaptive::is_busy(timing_of(i).due, ticks) == 0) continue;
        attempts[i] += attempts_a_leg;
        any = true;
      }
      if (!any) break;
      lanes_.step(goal, attempts_a_leg);
    }
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      const double stretch =
          std::max(1.0, question_.time / dt / std::max(timing_of(i).ticks(), 1.0));
      attempts[i] *= stretch;
      // With no energy to go by, a step's true error is taken as a hundredth of its estimate.
      const bool has_energy = model_.energy_shows_errors && !question_.with_tangent;
      drifts_[i] = has_energy ? energy_drift(i) * stretch : attempts[i] * goal.tolerance / 100;
      if (timing_of(i).due < 0) drifts_[i] = never;
    }
    const double all = std::accumulate(attempts.begin(), attempts.end(), 0.0);
    return {quantile_of(drifts_, question_.quantile),
            question_.with_tangent ? quantile_of(attempts, 0.5)
                                   : all / static_cast<double>(attempts.size())};
  }

 private:
  [[nodiscard]] Kernel kernel_for(bool single) const {
    Kernel kernel = probe_kernel(model_, stepping_.integrator, single);
    kernel.units = sample_.units;
    if (question_.with_tangent) kernel.map = &maps::lyapunov;
    return kernel;
  }

  [[nodiscard]] adaptive::Timing<double> timing_of(std::size_t i) const {
    return adaptive::Timing<double>::at(&lanes_.of(i)[kernel_.stepped_size()]);
  }

  [[nodiscard]] double energy_drift(std::size_t i) const {
    const Values& start = starts_[i];
    const auto constants = [&] {
      return Constants(&start[kernel_.record_size()], start.data() + start.size());
    };
    const auto first_state = [&] { return State(start.data(), start.data() + model_.state_size); };
    return maps::energy_error.measure({model_, lanes_.of(i).data(), 0, {}, constants, first_state});
  }

  void take_stretch(const Steps& steps) {
    if (!model_.energy_shows_errors) return take_stretch_beside_twins(steps);
    lanes_.step(steps, steps.count);
    for (std::size_t i = 0; i < drifts_.size(); ++i)
      drifts_[i] = std::max(energy_drift(i), drifts_[i]);
  }

  /// Twins start each stretch from the same states, in doubles and at half the step.
  void take_stretch_beside_twins(const Steps& steps) {
    ProbeLanes<double> twins(sample_, kernel_for(false));
    for (std::size_t i = 0; i < drifts_.size(); ++i)
      twins.put(i, 0, {lanes_.of(i).data(), model_.state_size});
    lanes_.step(steps, steps.count);
    twins.step({2 * steps.taken, steps.dt / 2, steps.dt / 2}, 2 * steps.count);
    for (std::size_t i = 0; i < drifts_.size(); ++i) {
      const Values own = lanes_.of(i);
      const Values twin = twins.of(i);
      // Errors are shares of the units, unless the whole motion is smaller than those.
      const Units& units = sample_.units;
      for (std::size_t j = 0; j < model_.state_size; ++j) {
        const double size = std::max(std::abs(starts_[i][j]), std::abs(twin[j])) / units.of(j);
        sizes_[i] = std::min(1.0, std::max(sizes_[i], size));
      }
      for (std::size_t j = 0; j < model_.state_size; ++j) {
        const double gap = own[j] - twin[j];
        drifts_[i] += std::abs(model_.variables[j].is_angle()
                                   ? wrapped(gap)
                                   : gap / (sizes_[i] * units.of(j) + std::abs(twin[j])));
      }
    }
  }

  const Sample& sample_;
  const Model& model_ = *sample_.model;
  const Stepping& stepping_;
  ProbeQuestion question_;
  Kernel kernel_;
  ProbeLanes<T> lanes_;
  std::vector<Values> starts_;
  std::vector<double> drifts_;
  std::vector<double> sizes_ = std::vector<double>(drifts_.size(), 1e-30);
};

template <class T>
ProbeResult run_probe(const Sample& sample, const Stepping& stepping,
                      const ProbeQuestion& question) {
  const MayCompileHere interpreting_would_be_slower;
  ProbeRun<T> run(sample, stepping, question);
  return stepping.adapts() ? run.adapting() : run.fixed();
}

}  // namespace

Kernel probe_kernel(const Model& model, const Integrator* integrator, bool single) {
  const Map* const map = model.energy_shows_errors ? &maps::energy_error : &maps::state;
  return {&model, map, integrator, true, single, true};
}

ProbeResult probe(const Sample& sample, const Stepping& stepping, const ProbeQuestion& question) {
  if (sample.count == 0 || question.time == 0) return {};
  static RecentAnswers<std::tuple<Sample, Stepping, ProbeQuestion>, ProbeResult, 64> recent;
  return recent.get({sample, stepping, question}, [&] {
    return (stepping.single ? run_probe<float> : run_probe<double>)(sample, stepping, question);
  });
}

}  // namespace swingmap
