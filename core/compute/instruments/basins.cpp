#include "core/compute/instruments/basins.hpp"

#include <set>
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/recent.hpp"
#include "core/compute/instruments/section.hpp"

namespace swingmap {
namespace {

/// Between stations whose attractors differ, the gap is halved so many times.
constexpr int most_halvings = 4;
constexpr float widest_reach = 0.3F;

std::shared_ptr<const Attractors> attractors_with(Scene scene, std::size_t axis, double value) {
  const Model& model = *scene.model;
  if (!scene.axis(axis).allows(value)) return std::make_shared<Attractors>();
  scene.values[scene.axes.at(axis)] = Number(value);
  const Constants constants = model.constants(centre_of(scene).values);
  return can_exist(constants) && model.is_lossy(constants) ? Attractors::of(scene)
                                                           : std::make_shared<Attractors>();
}

/// The one among `others` that an attractor turns into when the parameter jumps to theirs. One that
/// splits turns into several, depending on which way it is nudged, and so into none.
std::optional<std::size_t> successor_of(const Attractor& attractor, const Attractors& others) {
  if (others.found.empty()) return std::nullopt;
  const Model& model = *others.embedding.model;
  std::vector<SectionStart> starts;
  for (const double way : {-1e-3, 1e-3}) {
    for (std::size_t i = 0; i < model.shown_size; ++i) {
      SectionStart& start = starts.emplace_back(SectionStart{others.values, others.settling});
      std::copy_n(attractor.state.begin(), model.shown_size, start.values.begin());
      start.values[i] += way * others.embedding.scales[i];
    }
  }
  std::set<std::optional<std::size_t>> ends;
  for (const SectionTrail& trail :
       take_section({&model, std::nullopt, 0, others.settling, others.stepping}, starts))
    ends.insert(trail.last.empty() ? std::nullopt
                                   : others.holding(trail.last.data(), others.settling));
  return ends.size() == 1 ? *ends.begin() : std::nullopt;
}

/// Somewhat more than the distance of a state, at the start of a period, from an attractor.
float reach_to(const Attractors& all, std::size_t which, const State& state) {
  const PointCloud::Place place = all.embedding(state.data(), 0);
  float reach = all.found[which].reach;
  while (reach < widest_reach && !all.found[which].cloud.comes_within(place, reach)) reach *= 1.2F;
  return reach;
}

}  // namespace

void Basins::add_first(Station station) {
  for (const Attractor& one : station.attractors->found) {
    station.numbers.push_back(numbered.size());
    station.reaches.push_back(one.reach);
    numbered.push_back(&one);
  }
  stations_.push_back(std::move(station));
}

void Basins::extend_to(const Scene& scene, const Station& next, int halvings) {
  const std::shared_ptr<const Attractors> before = stations_.back().attractors;
  const Attractors& after = *next.attractors;
  std::vector<std::optional<std::size_t>> sources;
  for (std::size_t i = 0; i < after.found.size(); ++i) {
    const std::optional<std::size_t> source = successor_of(after.found[i], *before);
    sources.push_back(source && successor_of(before->found[*source], after) == i ? source
                                                                                 : std::nullopt);
  }
  const bool are_alike = sources.size() == before->found.size() &&
                         std::ranges::count(sources, std::optional<std::size_t>()) == 0;
  if (!are_alike && halvings < most_halvings) {
    const double middle = (stations_.back().value + next.value) / 2;
    extend_to(scene, {middle, attractors_with(scene, *axis_, middle)}, halvings + 1);
    return extend_to(scene, next, halvings + 1);
  }
  Station station = next;
  Station& last = stations_.back();
  for (std::size_t i = 0; i < sources.size(); ++i) {
    station.numbers.push_back(sources[i] ? last.numbers[*sources[i]] : numbered.size());
    station.reaches.push_back(sources[i] ? reach_to(after, i, before->found[*sources[i]].state)
                                         : after.found[i].reach);
    if (sources[i]) {
      last.reaches[*sources[i]] =
          std::max(last.reaches[*sources[i]], reach_to(*before, *sources[i], after.found[i].state));
    } else {
      numbered.push_back(&after.found[i]);
    }
  }
  stations_.push_back(std::move(station));
}

std::shared_ptr<const Basins> Basins::of(const Scene& scene) {
  static RecentAnswers<std::vector<std::shared_ptr<const Attractors>>,
                       std::shared_ptr<const Basins>, 4>
      recent;
  auto basins = std::make_shared<Basins>();
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (scene.model->index_of(scene.axes.at(axis)) >= scene.model->shown_size &&
        scene.axis(axis).is_used)
      basins->axis_ = axis;
  }
  if (!basins->axis_) {
    basins->add_first({0, Attractors::of(scene)});
    return basins;
  }
  // Stations lie at round binary values, so that a pan keeps most of them.
  const auto axis = static_cast<int>(*basins->axis_);
  const double span = region_of(scene).bounds()[axis];
  const double gap = std::exp2(std::floor(std::log2(span / 8)));
  const double low = centre_of(scene).point()[axis] - span / 2;
  std::vector<Station> stations;
  std::vector<std::shared_ptr<const Attractors>> key;
  for (int i = 0; i < 2 || stations.back().value < low + span; ++i) {
    // The third keeps them off the round values at which bifurcations tend to lie.
    const double value = (std::floor(low / gap - 1.0 / 3) + i + 1.0 / 3) * gap;
    stations.push_back({value, key.emplace_back(attractors_with(scene, axis, value))});
    if (i > 20)
      throw InputError("this view is too narrow for attractors to be followed along it. Widen it.");
  }
  return recent.get(key, [&]() -> std::shared_ptr<const Basins> {
    const OneThread alone;
    basins->add_first(stations.front());
    for (const Station& next : std::span(stations).subspan(1)) basins->extend_to(scene, next, 0);
    return basins;
  });
}

std::optional<std::size_t> Basins::number_of(const Plan& plan, Cell cell, const double* state,
                                             double time) const {
  if (!axis_) return stations_.front().attractors->holding(state, time);
  const Values values = plan.values_at(cell);
  const double value = values[plan.view.axes.at(*axis_)];
  const auto above = std::lower_bound(stations_.begin() + 1, stations_.end() - 1, value,
                                      [](const Station& one, double x) { return one.value < x; });
  const bool is_nearer_above = above->value - value < value - above[-1].value;
  // A drive whose period changes along the axis has got to another phase than at the station.
  const std::optional<double> period = plan.kernel.model->drive_period(values);
  for (const Station* station :
       {&above[is_nearer_above ? 0 : -1], &above[is_nearer_above ? -1 : 0]}) {
    const Attractors& there = *station->attractors;
    if (there.found.empty()) continue;
    const PointCloud::Place place = there.embedding(
        state,
        period && there.embedding.period ? time * (*there.embedding.period / *period) : time);
    // Wide reaches may overlap, and then the nearest counts.
    for (const float share : {0.125F, 0.25F, 0.5F, 1.0F}) {
      for (std::size_t i = 0; i < there.found.size(); ++i) {
        if (there.found[i].cloud.comes_within(place, share * station->reaches[i]))
          return station->numbers[i];
      }
    }
  }
  return std::nullopt;
}

void label_records(const Plan& plan, double time, std::span<double> records,
                   const std::function<Cell(std::size_t)>& cell_of) {
  const std::shared_ptr<const Basins> basins = Basins::of(plan.scene);
  const std::size_t size = plan.kernel.record_size();
  for_each_index(records.size() / size, 256, [&](std::size_t i) {
    double* const record = &records[i * size];
    const std::optional<std::size_t> label = basins->number_of(plan, cell_of(i), record, time);
    record[plan.kernel.model->state_size] = label ? static_cast<double>(*label) : -1;
  });
}

}  // namespace swingmap
