#include "core/scene/stepping/probe.hpp"

#include <mutex>
#include <numeric>

#include "core/base/progress.hpp"
#include "core/physics/cpu_kernels.hpp"
#include "core/physics/systems/system.hpp"

namespace swingmap {
namespace {

constexpr int stretches = 10;

double narrowest_probed_span(const Scene& scene, int axis) {
  const Variable& variable = scene.axis(axis);
  return (variable.quantity == Quantity::positive ? std::abs(centre_of(scene).point()[axis])
                                                  : variable.span) /
         256;
}

/// The specimens' records and constants, in the lanes of a kernel.
template <class T>
class ProbeLanes {
 public:
  ProbeLanes(const Specimens& specimens, const Kernel& kernel)
      : kernel_(kernel), routine_(cpu_routine(kernel, 0)), count_(specimens.count) {
    const Model& model = *kernel.model;
    const std::size_t size = kernel.record_size();
    numbers_.resize((size + model.constant_count) * pitch);
    for (std::size_t at = 0; at < numbers_.size(); at += pitch)
      offsets_.push_back(static_cast<std::int64_t>(at));
    // Spare lanes repeat the first.
    for (std::size_t lane = 0; lane < pitch; ++lane) {
      const double* const own =
          &specimens
               .numbers[(lane < count_ ? lane : 0) * (model.state_size + model.constant_count)];
      put(lane, 0, {own, model.state_size});
      put(lane, size, {own + model.state_size, model.constant_count});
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

double quantile_of(std::vector<double> drifts, double share) {
  for (double& drift : drifts) drift = std::isnan(drift) ? never : drift;
  std::ranges::sort(drifts);
  const double rank = std::ceil(share * static_cast<double>(drifts.size()) - 1e-9);
  return drifts.at(static_cast<std::size_t>(rank) - 1);
}

template <class T>
class ProbeRun {
 public:
  ProbeRun(const Specimens& specimens, const Stepping& stepping, const ProbeQuestion& question)
      : specimens_(specimens),
        stepping_(stepping),
        question_(question),
        kernel_(probe_kernel(model_, stepping.method(), stepping.single)),
        lanes_(specimens, kernel_),
        drifts_(specimens.count) {
    for (std::size_t i = 0; i < specimens.count; ++i) starts_.push_back(lanes_.of(i));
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
    std::vector<double> attempts(specimens_.count);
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
      drifts_[i] = timing_of(i).due < 0 ? never : (has_energy() ? energy_drift(i) * stretch : 0);
    }
    const double all = std::accumulate(attempts.begin(), attempts.end(), 0.0);
    return {quantile_of(drifts_, question_.quantile), all / static_cast<double>(attempts.size())};
  }

 private:
  [[nodiscard]] bool has_energy() const { return kernel_.map == &maps::energy_error; }
  [[nodiscard]] adaptive::Timing<double> timing_of(std::size_t i) const {
    return adaptive::Timing<double>::at(&lanes_.of(i)[kernel_.stepped_size()]);
  }

  [[nodiscard]] double energy_drift(std::size_t i) const {
    const Values& start = starts_[i];
    const auto constants = [&] {
      return Constants(&start[kernel_.record_size()], start.data() + start.size());
    };
    const auto first_state = [&] { return State(start.data(), &start[model_.state_size]); };
    return maps::energy_error.measure({model_, lanes_.of(i).data(), 0, constants, first_state});
  }

  void take_stretch(const Steps& steps) {
    if (!has_energy()) return take_stretch_beside_twins(steps);
    lanes_.step(steps, steps.count);
    for (std::size_t i = 0; i < drifts_.size(); ++i)
      drifts_[i] = std::max(energy_drift(i), drifts_[i]);
  }

  /// Twins start each stretch from the same states, in doubles and at half the step.
  void take_stretch_beside_twins(const Steps& steps) {
    ProbeLanes<double> twins(specimens_, probe_kernel(model_, stepping_.method(), false));
    for (std::size_t i = 0; i < drifts_.size(); ++i)
      twins.put(i, 0, {lanes_.of(i).data(), model_.state_size});
    lanes_.step(steps, steps.count);
    twins.step({2 * steps.taken, steps.dt / 2, steps.dt / 2}, 2 * steps.count);
    for (std::size_t i = 0; i < drifts_.size(); ++i) {
      const Values own = lanes_.of(i);
      const Values twin = twins.of(i);
      // Errors are shares of 1, unless the whole motion is smaller than that.
      for (std::size_t j = 0; j < model_.state_size; ++j)
        sizes_[i] =
            std::min(1.0, std::max({sizes_[i], std::abs(starts_[i][j]), std::abs(twin[j])}));
      for (std::size_t j = 0; j < model_.state_size; ++j) {
        const double gap = own[j] - twin[j];
        drifts_[i] += std::abs(
            model_.variables[j].is_angle() ? wrapped(gap) : gap / (sizes_[i] + std::abs(twin[j])));
      }
    }
  }

  const Specimens& specimens_;
  const Model& model_ = *specimens_.model;
  const Stepping& stepping_;
  ProbeQuestion question_;
  Kernel kernel_;
  ProbeLanes<T> lanes_;
  std::vector<Values> starts_;
  std::vector<double> drifts_;
  std::vector<double> sizes_ = std::vector<double>(drifts_.size(), 1e-30);
};

template <class T>
ProbeResult run_probe(const Specimens& specimens, const Stepping& stepping,
                      const ProbeQuestion& question) {
  const MayCompileHere interpreting_would_be_slower;
  ProbeRun<T> run(specimens, stepping, question);
  return stepping.adapts() ? run.adapting() : run.fixed();
}

}  // namespace

void Specimens::add(const Values& values) {
  const Constants constants = model->constants(values);
  if (!can_exist(constants)) return;
  ++count;
  for (std::size_t i = 0; i < model->state_size; ++i)
    numbers.push_back(model->variables[i].is_angle() ? in_one_turn(values[i]) : values[i]);
  std::copy_n(constants.begin(), model->constant_count, std::back_inserter(numbers));
}

Specimens Specimens::spread(const Scene& scene, glm::dvec2 middle, glm::dvec2 span) {
  // A lattice of rank one: each axis gets `most` different values, and no two are mirror images.
  constexpr std::array<std::size_t, 3> strides{1, 19, 29};
  const Centre centre = centre_of(scene);
  Specimens specimens{scene.model};
  for (std::size_t i = 0; i < most; ++i) {
    const auto offset = [&](std::size_t axis) {
      return (static_cast<double>(i * strides.at(axis) % most) + 0.5) / most - 0.5;
    };
    Values values = centre.at(middle + span * glm::dvec2(offset(0), offset(1)));
    if (scene.volume) values[layer_axis(scene).value()] += span.x * offset(2);
    specimens.add(values);
  }
  return specimens;
}

bool Specimens::are_all_alike(const Scene& scene) {
  const std::array<Number, 2> spans = spans_of(scene);
  return spans[0].value() < narrowest_probed_span(scene, 0) ||
         spans[1].value() < narrowest_probed_span(scene, 1);
}

Specimens Specimens::about_the_view(const Scene& scene) {
  glm::dvec2 middle = centre_of(scene).point();
  glm::dvec2 span;
  for (int axis = 0; axis < 2; ++axis) {
    const double wanted =
        std::max(spans_of(scene).at(axis).value(), narrowest_probed_span(scene, axis));
    int exponent = 0;
    const double eighths = std::ceil(8 * std::frexp(wanted, &exponent));
    const double eighth = std::ldexp(1, exponent - 3);
    span[axis] = eighths * eighth;
    middle[axis] = std::round(2 * middle[axis] / eighth) * eighth / 2;
  }
  return spread(scene, middle, span);
}

Specimens Specimens::without(std::bitset<most> dropped) const {
  Specimens rest{model};
  const std::size_t each = model->state_size + model->constant_count;
  for (std::size_t i = 0; i < count; ++i) {
    if (dropped[i]) continue;
    std::copy_n(&numbers[i * each], each, std::back_inserter(rest.numbers));
    ++rest.count;
  }
  return rest;
}

double Specimens::pace() const {
  constexpr std::size_t stride = 5;
  thread_local std::pair<Specimens, double> last;
  if (last.first == *this) return last.second;
  std::vector<double> rates;
  for (std::size_t i = 0; i < count; i += stride) {
    const double* const start = &numbers[i * (model->state_size + model->constant_count)];
    const double* const constants = start + model->state_size;
    rates.push_back(model->extras.pace({constants, constants + model->constant_count}, start));
  }
  // The fastest are left to the probe, which may find that adaptive steps suit them.
  last = {*this, rates.empty() ? 1 : quantile_of(rates, 0.7)};
  return last.second;
}

Specimens Specimens::every_cell(const Scene& scene) {
  const Centre centre = centre_of(scene);
  const CellStarts xs(scene, 0);
  const CellStarts ys(scene, 1);
  Specimens specimens{scene.model};
  for (const Cell cell : cells_of(scene.size))
    specimens.add(centre.at({xs[cell.column].to_double(), ys[cell.row].to_double()}));
  return specimens;
}

bool is_judged_by_energy(const Model& model) {
  return model.system != nullptr ? model.system->energy_shows_errors
                                 : static_cast<bool>(model.extras.energy);
}

Kernel probe_kernel(const Model& model, Method method, bool single) {
  return {&model, is_judged_by_energy(model) ? &maps::energy_error : &maps::state,
          method, true,
          single, true};
}

ProbeResult probe(const Specimens& specimens, const Stepping& stepping,
                  const ProbeQuestion& question) {
  if (specimens.count == 0 || question.time == 0) return {};
  constexpr std::size_t most_remembered = 64;
  const std::tuple key(specimens, stepping.integrator, stepping.dt.value(),
                       stepping.tolerance.value(), stepping.single, question);
  static std::mutex mutex;
  static std::map<std::remove_const_t<decltype(key)>, ProbeResult> remembered;
  {
    const std::scoped_lock lock(mutex);
    if (const auto found = remembered.find(key); found != remembered.end()) return found->second;
  }
  const ProbeResult result =
      (stepping.single ? run_probe<float> : run_probe<double>)(specimens, stepping, question);
  const std::scoped_lock lock(mutex);
  if (remembered.size() == most_remembered) remembered.clear();
  return remembered[key] = result;
}

}  // namespace swingmap
