#include "core/compute/deep/patch_run.hpp"

#include "core/base/progress.hpp"
#include "core/compute/records/records.hpp"
#include "core/physics/cpu_kernels.hpp"

namespace swingmap {
namespace {

constexpr std::size_t node_count = (Patch::most_degree + 1) * (Patch::most_degree + 2) / 2;
using NodeWeights = std::array<std::array<double, node_count>, Patch::check_points.size()>;

glm::dvec2 place_of_lane(std::size_t lane) {
  static const std::vector<glm::dvec2> nodes = Patch::nodes(Patch::most_degree);
  return lane < node_count
             ? nodes[lane]
             : Patch::check_points.at((lane - node_count) % Patch::check_points.size());
}

/// What each node counts for at each check point, so that a check needs no fit.
NodeWeights node_weights() {
  std::vector<double> identity(node_count * node_count);
  for (std::size_t i = 0; i < node_count; ++i) identity[i * (node_count + 1)] = 1;
  const Patch patch(Patch::most_degree, std::vector<double>(node_count), identity);
  NodeWeights weights{};
  for (std::size_t check = 0; check < weights.size(); ++check)
    patch.offsets_at(Patch::check_points.at(check), weights.at(check).data());
  return weights;
}

/// The kernel's own graph, but that it runs on through an event and notes how near that came.
Graph node_graph(const Kernel& kernel) {
  Graph graph = cpu_graph(kernel);
  if (!kernel.map->has_event()) return graph;
  const KernelInputs in = cpu_inputs(kernel);
  const EventStep step =
      kernel.map->event(fixed_stepper(kernel, in), slice(in.record, 0, kernel.stepped_size()));
  graph.results = joined(step.states, {max(in.record.back(), step.overshoot)});
  return graph;
}

const Routine& node_routine(Kernel kernel) {
  kernel.single = false;
  if (!kernel.map->has_event()) return cpu_routine(kernel, 0);
  const Routine& routine = kernel.model->memo.get(kernel, [&] {
    const CpuTarget& cpu = cpu_targets().front();
    return Routine(node_graph(kernel), {Real::float64, cpu.fuses}, cpu, cpu.interleaved);
  });
  routine.compile();
  return routine;
}

}  // namespace

PatchRun::PatchRun(const Plan& plan, const PatchBox& box, double tolerance, std::int64_t from,
                   const std::function<void(glm::dvec2, double*)>& record_at)
    : rows_(plan.kernel.record_size() + plan.kernel.constants_stride()),
      tolerance_(tolerance),
      step_(from) {
  const std::size_t size = plan.kernel.record_size();
  Doubles<32> numbers(rows_.size());
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    record_at(place_of_lane(lane), numbers.data());
    if (plan.kernel.own_constants) {
      glm::dvec2 point = box.at(place_of_lane(lane));
      if (plan.is_deep()) {
        const std::array<Big, 2> exact = plan.tile().at(point);
        point = {exact[0].to_double(), exact[1].to_double()};
      } else {
        point = plan.view.region.rotation.of(point);
      }
      std::copy_n(plan.kernel.model->constants(plan.view.at(point)).begin(), rows_.size() - size,
                  numbers.data() + size);
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) rows_[i][lane] = numbers[i];
  }
}

PatchRun::Row PatchRun::offsets_of(const Kernel& kernel, std::size_t i) const {
  const Model& model = *kernel.model;
  const std::size_t n = model.state_size;
  const bool has_tangent = kernel.map->has(Part::tangent);
  Row row = rows_[i];
  // Neighbours may rescale their tangents, or pass the top, a step apart.
  for (std::size_t lane = 1; has_tangent && i / n == 1 && lane < lanes; ++lane) {
    if (const double extra = rows_[2 * n][lane] - rows_[2 * n][0]; extra != 0)
      row[lane] *= std::pow(tangent_rescale, extra);
  }
  if (has_tangent && i == 2 * n) return {};
  for (double& number : row) number -= rows_[i][0];
  if (is_angle_in_record(kernel, i)) {
    for (double& gap : row) gap = std::abs(gap) > pi ? wrapped(gap) : gap;
  } else if (i >= n && kernel.map->has(Part::turns)) {
    const Row& angles = rows_[model.angles[i - n]];
    for (std::size_t lane = 0; lane < lanes; ++lane)
      row[lane] += std::round((angles[lane] - angles[0]) / two_pi);
  }
  return row;
}

bool PatchRun::holds(const Kernel& kernel) const {
  static const NodeWeights weights = node_weights();
  // In a faded picture the tangent only tints a cell. Elsewhere the colours may be fitted to it.
  const bool tints = kernel.map->gives_state();
  const std::size_t n = kernel.model->state_size;
  const std::size_t states = states_in_record(kernel);
  // Of the states, in their units, and then of the rest.
  std::array<double, 2> spread{};
  std::array<double, 2> error{};
  for (std::size_t i = 0; i < kernel.stepped_size(); ++i) {
    const Row offsets = offsets_of(kernel, i);
    const std::size_t kind = i < states ? 0 : 1;
    const double unit = i < states ? kernel.units.of(i % n) : 1;
    double widest = tints && i >= states && i < 2 * n ? std::abs(rows_[i][0]) : 0;
    for (const double offset : offsets) widest = std::max(widest, std::abs(offset));
    spread.at(kind) = std::max(spread.at(kind), widest / unit);
    // A start across the top from the middle's counts its turns from another place.
    if (kind == 1 && kernel.map->has(Part::turns) && offsets != Row{}) return false;
    std::array<double, weights.size()> misses{};
    for (std::size_t node = 0; node < node_count; ++node) {
      for (std::size_t check = 0; check < misses.size(); ++check)
        misses[check] += weights[check][node] * offsets[node];
    }
    for (std::size_t check = 0; check < misses.size(); ++check)
      error.at(kind) =
          worst(error.at(kind), std::abs(misses[check] - offsets[node_count + check]) / unit);
  }
  if (kernel.map->has_event()) {
    // The event must be well out of reach of the pendulums in between, too.
    const auto [low, high] = std::ranges::minmax(rows_[kernel.stepped_size()]);
    if (!(high + (high - low) + spread[0] / 4 < 0)) return false;
  }
  return error[0] <= tolerance_ * spread[0] &&
         error[1] <= (tints ? 1e-3 : 10 * tolerance_) * spread[1];
}

double PatchRun::advance(const Plan& plan, std::int64_t goal) {
  const Kernel& kernel = plan.kernel;
  const Routine& routine = node_routine(kernel);
  Doubles<32> shared(first_shared_constant);
  shared.insert(shared.end(), plan.constants.begin(),
                plan.constants.begin() + static_cast<long>(shared_constants_of(kernel)));
  std::vector<std::int64_t> offsets(rows_.size());
  for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] = static_cast<long>(i * lanes);
  double taken = 0;
  for (std::vector<Row> before; step_ < goal && !has_ended_;) {
    stop_if_asked();
    before = rows_;
    const auto count = static_cast<int>(std::min<std::int64_t>(steps_a_leg, goal - step_));
    std::ranges::copy(clock_of(kernel, plan.whole_steps(step_, count)), shared.begin());
    if (kernel.map->has_event()) rows_[kernel.stepped_size()].fill(-largest_unscaled_value);
    routine.run(
        {shared.data(), rows_.data(), offsets.data(), rows_.data(), offsets.data(), lanes, count});
    taken += static_cast<double>(lanes) * count;
    has_ended_ = !holds(kernel);
    if (has_ended_) {
      rows_.swap(before);
    } else {
      step_ += count;
    }
  }
  return taken;
}

Patch PatchRun::patch(const Kernel& kernel) const {
  const std::size_t size = kernel.stepped_size();
  std::vector<double> middle(size);
  std::vector<double> offsets(node_count * size);
  for (std::size_t i = 0; i < size; ++i) {
    middle[i] = rows_[i][0];
    const Row row = offsets_of(kernel, i);
    for (std::size_t node = 0; node < node_count; ++node) offsets[node * size + i] = row[node];
  }
  return {Patch::most_degree, std::move(middle), std::move(offsets)};
}

}  // namespace swingmap
