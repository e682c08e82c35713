#include "core/output/movie/storyboard.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/error.hpp"
#include "core/compute/studies/detail.hpp"
#include "core/compute/studies/spread.hpp"
#include "core/output/movie/between.hpp"
#include "core/plan/stepping/choice.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

/// Powers of ten in width between the keyframes that follow_detail() adds.
constexpr double decades_a_key = 1.5;
constexpr double decades_a_shore_key = 0.3;

double width_of(const Scene& scene) { return spans_of(scene)[0].value(); }

/// Between them, narrower views wait no less than wider ones, so that time never jitters.
void make_steady(std::span<Storyboard::Key> zoom) {
  const bool inward = width_of(zoom.back().scene) < width_of(zoom.front().scene);
  const auto at = [&](std::size_t i) -> Scene& {
    return zoom[inward ? zoom.size() - 1 - i : i].scene;
  };
  for (std::size_t i = 1; i + 1 < zoom.size(); ++i) {
    if (at(i).time.value() > at(i - 1).time.value()) at(i).time = at(i - 1).time;
  }
}

void require_same(const Setting& setting, const Scene& earlier, const Scene& later,
                  std::size_t index) {
  const auto text = [&](const Scene& scene) {
    const std::string written = setting.write(scene);
    return written.empty() ? "left out" : in_quotes(written);
  };
  if (text(later) == text(earlier)) return;
  throw InputError(
      "{0} is {1} in keyframe {2}, and {3} before it. It can't change in a movie, so give one "
      "--{0} for all.",
      setting.name, text(later), index + 1, text(earlier));
}

}  // namespace

MovieTiming MovieTiming::at_times(std::span<const double> seconds, bool eases) {
  if (seconds.size() < 2 || seconds.front() != 0 ||
      std::ranges::adjacent_find(seconds, std::greater_equal()) != seconds.end())
    throw InputError("The keyframes' times must rise from 0, as in 0, 4, 10.");
  MovieTiming timing{{}, eases};
  for (const double time : seconds) timing.places.push_back(time / seconds.back());
  return timing;
}

MovieTiming MovieTiming::for_keyframes(std::size_t count) const {
  if (!places.empty() && places.size() != count)
    throw InputError("there are {} keyframes and {} times. Give one time for each.", count,
                     places.size());
  MovieTiming whole = *this;
  for (std::size_t i = places.size(); i < count; ++i)
    whole.places.push_back(static_cast<double>(i) / static_cast<double>(count - 1));
  return whole;
}

double MovieTiming::along(double share) const {
  if (!eases) return share;
  const auto next = std::lower_bound(places.begin() + 1, places.end() - 1, share);
  const double part = (share - next[-1]) / (*next - next[-1]);
  return std::lerp(next[-1], *next, part * part * (3 - 2 * part));
}

Storyboard::Storyboard(std::vector<Scene> keyframes, long frames, const MovieTiming& timing)
    : frames_(frames) {
  if (keyframes.size() > most_keyframes) {
    throw InputError("there are {} keyframes, and the limit is {}.", keyframes.size(),
                     most_keyframes);
  }
  if (keyframes.size() == 1) {
    keyframes.push_back(keyframes.front());
    keyframes.front().time = Number(0.0);
  }
  timing_ = timing.for_keyframes(keyframes.size());
  const Scene& look = keyframes.front();
  for (const Scene& pose : keyframes) {
    if (pose.model != look.model &&
        (pose.model->has.text != nullptr || look.model->has.text != nullptr)) {
      throw InputError(
          "keyframe {} has another system than the first. Equations can't change in a movie, so "
          "give all the same one, and vary its values.",
          keys_.size() + 1);
    }
    for (const Setting& setting : all_settings()) {
      if (setting.in_movie.rule == InMovie::Rule::must_agree)
        require_same(setting, look, pose, keys_.size());
    }
    keys_.push_back({posed(look, pose), timing_.places[keys_.size()]});
  }
  settle_integrator();
  settle_step_and_precision();
  find_still_legs();
}

void Storyboard::find_still_legs() {
  is_still_.clear();
  for (std::size_t i = 0; i + 1 < keys_.size(); ++i) {
    between(keys_[i].scene, keys_[i + 1].scene, 0.5);  // It throws if they can't be mixed.
    is_still_.push_back(same_cells(keys_[i].scene, keys_[i + 1].scene));
  }
  // Colours follow the end of the timeline, and must hold still while time passes.
  for (std::size_t first = 0, last = 0; first < is_still_.size(); first = ++last) {
    double end = keys_[first].scene.last_time();
    while (last < is_still_.size() && is_still_[last])
      end = std::max(end, keys_[++last].scene.last_time());
    for (std::size_t i = first; i <= last && last > first; ++i)
      keys_[i].scene.end_time = Number(end);
  }
}

std::vector<Plan> Storyboard::key_plans() const {
  std::vector<Plan> plans;
  for (const Key& key : keys_) {
    blaming(fmt::format("keyframe {}", plans.size() + 1), [&] { plans.emplace_back(key.scene); });
  }
  return plans;
}

// A keyframe that names none takes that of the others, or else the costliest that any needs.
void Storyboard::settle_integrator() {
  const Scene* named = nullptr;
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (keys_[i].scene.integrator == nullptr) continue;
    if (named != nullptr) require_same(find_setting("integrator"), *named, keys_[i].scene, i);
    named = &keys_[i].scene;
  }
  const std::vector<Plan> plans = key_plans();
  // A deep view exists only with its own.
  const auto claim = [](const Plan& plan) {
    return std::tuple(plan.is_deep(), plan.kernel.integrator->cost, plan.kernel.adapts());
  };
  const auto may_adapt = [](const Plan& plan) { return can_adapt(plan.scene, plan.precision()); };
  const Integrator* integrator = std::ranges::max_element(plans, {}, claim)->kernel.integrator;
  if (named != nullptr) integrator = named->integrator;
  if (integrator->adapts() && !std::ranges::all_of(plans, may_adapt))
    integrator = named != nullptr ? integrator->fixed_form : &integrators::rk4;
  for (Key& key : keys_) key.scene.integrator = integrator;
}

// A change of step would make the chaos flicker. A deep view exists only at its own step.
void Storyboard::settle_step_and_precision() {
  const std::vector<Plan> plans = key_plans();
  const Plan& strictest =
      *std::ranges::min_element(plans, {}, [](const Plan& plan) { return plan.tolerance.value(); });
  const auto claim = [](const Plan& plan) {
    return plan.is_deep() ? std::pair(0, width_of(plan.scene)) : std::pair(1, plan.dt.value());
  };
  const Number dt = std::ranges::min_element(plans, {}, claim)->dt;
  const bool agree = std::ranges::all_of(
      plans, [&](const Plan& plan) { return plan.scene.precision == plans[0].scene.precision; });
  for (Key& key : keys_) {
    key.scene.dt = dt;
    // The survival map is true at each width, so it has no flicker to fear.
    if (strictest.kernel.adapts() && !key.scene.map->deepens)
      key.scene.tolerance = strictest.tolerance;
    if (!agree) key.scene.precision = Precision::automatic;
  }
}

void Storyboard::follow_detail(const Progress& progress, bool fits_range) {
  std::vector<Key> keys{keys_.front()};
  std::vector<std::size_t> ends{0};
  for (std::size_t i = 0; i + 1 < keys_.size(); ++i) {
    const Key& from = keys_[i];
    const Key& to = keys_[i + 1];
    const double decades =
        std::abs(std::log10(width_of(from.scene)) - std::log10(width_of(to.scene)));
    const int legs =
        std::max(1, static_cast<int>(
                        decades / (from.scene.map->deepens ? decades_a_shore_key : decades_a_key)));
    for (int leg = 1; leg <= legs; ++leg) {
      const double share = static_cast<double>(leg) / legs;
      keys.push_back(
          {between(from.scene, to.scene, share), std::lerp(from.place, to.place, share)});
    }
    ends.push_back(keys.size() - 1);
  }
  const auto count = static_cast<double>(keys.size());
  for (double done = 0; Key & key : keys) {
    const Detail detail =
        find_detail(Plan(key.scene), stage_of(progress, done / count, (done + 1) / count));
    if (!detail.appears())
      throw Failure("At a width of {:.3g}: {}", width_of(key.scene), detail.why_none);
    detail.apply_to(key.scene, fits_range);
    ++done;
  }
  for (std::size_t i = 0; i + 1 < ends.size(); ++i)
    make_steady(std::span(keys).subspan(ends[i], ends[i + 1] - ends[i] + 1));
  keys_ = std::move(keys);
  find_still_legs();
}

void Storyboard::fit_colours() {
  std::vector<Scene> scenes;
  for (const Key& key : keys_) {
    // Keyframes of time passing share the end of their timeline.
    if (scenes.empty() || !same_cells(scenes.back(), key.scene)) scenes.push_back(key.scene);
  }
  const std::optional<Spread> spread = spread_of(scenes);
  for (Key& key : keys_) key.scene.spread = spread;
}

std::pair<std::size_t, double> Storyboard::place_of(long frame) const {
  const double place = timing_.along(
      frames_ > 1 ? static_cast<double>(frame) / static_cast<double>(frames_ - 1) : 1);
  const auto next = std::partition_point(keys_.begin() + 1, keys_.end() - 1,
                                         [&](const Key& key) { return key.place < place; });
  const Key& before = *(next - 1);
  return {next - keys_.begin() - 1, (place - before.place) / (next->place - before.place)};
}

Scene Storyboard::scene_at(long frame) const {
  const auto [key, share] = place_of(frame);
  return between(keys_[key].scene, keys_[key + 1].scene, share);
}

bool Storyboard::is_still_at(long frame) const { return is_still_[place_of(frame).first]; }

double Storyboard::time_at(long frame) const {
  const auto [key, share] = place_of(frame);
  return std::lerp(keys_[key].scene.time.value(), keys_[key + 1].scene.time.value(), share);
}

double Storyboard::steps_for(long frame) const {
  // A shore costs about the same at any depth.
  if (keys_.front().scene.map->deepens) return 1000;

  const bool goes_on = frame > 0 && is_still_at(frame) && is_still_at(frame - 1) &&
                       time_at(frame - 1) <= time_at(frame);
  return (time_at(frame) - (goes_on ? time_at(frame - 1) : 0)) / keys_.front().scene.dt->value();
}

Plan Storyboard::hardest_plan() const {
  const auto demands = [](const Plan& plan) {
    return std::pair(plan.kernel.coupled, plan.precision());
  };
  Plan hardest(keys_.back().scene);
  for (const Key& key : keys_) {
    if (Plan plan(key.scene); demands(plan) > demands(hardest)) hardest = std::move(plan);
  }
  return hardest;
}

std::vector<Scene> swept(const Scene& scene, std::span<const std::string> sweeps) {
  std::vector<Scene> keyframes;
  std::set<std::string> names;
  for (const std::string& sweep : sweeps) {
    const std::vector<std::string> sides = split(sweep, "=");
    const std::vector<std::string> stops = split(sides.back(), ":");
    if (sides.size() != 2 || stops.size() < 2 || stops.size() > most_keyframes) {
      throw InputError("{} is not a sweep. Write NAME=FROM:TO, as in g=5:15, with up to {} stops.",
                       in_quotes(sweep), most_keyframes);
    }
    if (!names.insert(scene.model->name_for(sides[0])).second)
      throw InputError("{} is swept twice. Keep one.", in_quotes(sides[0]));
    if (keyframes.empty()) keyframes.assign(stops.size(), scene);
    if (stops.size() != keyframes.size()) {
      throw InputError("one sweep has {} stops and another {}. Give each as many.",
                       keyframes.size(), stops.size());
    }
    for (std::size_t i = 0; i < stops.size(); ++i) move_to(keyframes[i], sides[0], stops[i]);
  }
  return keyframes.empty() ? std::vector{scene} : keyframes;
}

}  // namespace swingmap
