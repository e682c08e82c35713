#include "app/session/shores.hpp"

#include "app/session/gallery.hpp"
#include "core/compute/orbits/carrying.hpp"
#include "core/compute/orbits/islands.hpp"
#include "core/output/movie/between.hpp"

namespace swingmap {
namespace {

/// A dive zooms by no more than this at a time, so that the last picture still shows the way.
constexpr double longest_shore_hop = 3.5;
/// Satellites are marked in views no wider than this, in radians.
constexpr double widest_family_view = 0.6;
constexpr double magnification_of_stripes = 300;

}  // namespace

std::span<const Shores::Generation> Shores::trail() const {
  return std::span(trail_).first(applies_ && map_.scene().map->deepens ? trail_.size() : 0);
}

std::span<const Bud> Shores::satellites() const {
  return !trail().empty() && trail_.back().satellites
             ? std::span<const Bud>(*trail_.back().satellites)
             : std::span<const Bud>();
}

void Shores::fly_to(const AngleBox& box) {
  map_.navigator.remember(map_.scene().map->deepens ? std::nullopt : std::optional(map_.pause()));
  map_.navigator.set_locked(false);
  map_.edit([&](Scene& scene) { scene = shore_view(scene, box); });
  warns_of_stripes = was_in_chaos_ = false;
  carried_.reset();
  death.clear();
  depth_.release();
  steered_to_ = map_.navigator.frame();
  since_hop_.lap();
}

void Shores::lead_to(const std::function<std::optional<Bud>(const Progress&)>& find,
                     std::optional<AngleBox> otherwise) {
  stop();
  const std::string obstacle = island_obstacle(map_.scene());
  notices_.error(obstacle);
  is_leading_ = obstacle.empty();
  if (!is_leading_) return;
  map_.playback.pause();
  queue_.submit([=, this](const Progress& progress) {
    return [=, this, island = find(progress)] {
      is_leading_ = false;
      trail_.clear();
      if (island) trail_.push_back({*island});
      if (island || otherwise) return fly_to(island ? island->shore : *otherwise);
      notices_.say("This pendulum has no island with a shore to show.");
      is_diving_ = false;
    };
  });
}

void Shores::visit(glm::dvec2 start, double period, double width) {
  lead_to([=, scene = map_.scene()](
              const Progress& /*progress*/) { return bud_of(scene, start, period); },
          AngleBox{start - width / 3, start + width / 3});
}

void Shores::go_to_nearest() {
  lead_to([scene = map_.scene()](
              const Progress& progress) { return nearest_shore(scene, two_pi, progress); },
          {});
}

void Shores::go_down(std::size_t satellite) {
  const Bud bud = satellites()[satellite];
  stop();
  trail_.push_back({bud});
  fly_to(bud.shore);
}

void Shores::go_up(std::size_t generation) {
  stop();
  trail_.resize(generation + 1);
  fly_to(trail_.back().bud.shore);
}

void Shores::dive() {
  if (trail().empty()) go_to_nearest();
  map_.navigator.remember();
  depth_.release();
  is_diving_ = true;
  turns_back_ = 0;
  for (Generation& generation : trail_)
    generation.untried = generation.satellites.value_or(std::vector<Bud>());
  steered_to_ = map_.navigator.frame();
}

void Shores::stop() {
  queue_.cancel();
  is_diving_ = is_leading_ = is_carrying_ = false;
}

void Shores::follow_view(const AngleBox& view) {
  const auto is_left = [&](const Bud& bud) {
    return view.distance_to(bud.whole) > 0 ||
           view.size() > (trail_.size() > 1 ? 8 * bud.whole.size()
                                            : std::max(widest_family_view, 8 * bud.whole.size()));
  };
  while (!trail_.empty() && is_left(trail_.back().bud)) {
    trail_.pop_back();
    queue_.cancel();
  }
  // Two satellites can overlap, so a flight to the parent must not count as one to them.
  while (const Bud* const shown =
             view.size() < (trail_.empty() ? 0 : trail_.back().bud.shore.size())
                 ? satellite_in(view, satellites())
                 : nullptr)
    trail_.push_back({*shown});
}

void Shores::look_about(const AngleBox& view) {
  const Scene scene = map_.scene();
  if (!trail().empty() && !trail_.back().satellites) {
    return queue_.submit([this, scene, parent = trail_.back().bud](const Progress& progress) {
      return [this, found = satellites_of(scene, parent, progress)] {
        trail_.back().satellites = trail_.back().untried = found;
      };
    });
  }
  if (is_diving_ || std::exchange(looked_at_, map_.navigator.frame()) == map_.navigator.frame())
    return;
  // A gallery's deep zooms are there for their stripes.
  const bool is_far_in = map_.navigator.magnification() > magnification_of_stripes &&
                         (scene.title.empty() || has_left_its_exhibit(scene));
  const bool seeks_island =
      scene.map->deepens && trail_.empty() && view.size() < widest_family_view;
  if (!is_far_in) warns_of_stripes = was_in_chaos_ = false;
  if (!is_far_in && !seeks_island) return;
  queue_.submit([=, this](const Progress& progress) {
    const bool is_chaos = is_far_in && is_open_chaos(scene);
    const std::optional<Bud> island =
        seeks_island && !is_chaos ? nearest_shore(scene, 0.1, progress) : std::nullopt;
    return [=, this] {
      warns_of_stripes = is_chaos && (warns_of_stripes || !was_in_chaos_);
      was_in_chaos_ = is_chaos;
      if (island) trail_ = {{*island}};
    };
  });
}

void Shores::steer(const AngleBox& view) {
  const Scene goal = shore_view(map_.scene(), trail_.back().bud.shore);
  const double zoom = std::abs(std::log(view.size() / box_of(goal).size()));
  if (zoom > 0.1 || view.distance_to({box_of(goal).middle(), box_of(goal).middle()}) > 0) {
    const double hops = std::max(1.0, std::ceil(zoom / std::log(longest_shore_hop)));
    const Scene next = between(map_.scene(), goal, 1 / hops);
    map_.edit([&](Scene& scene) { scene = with_view_of(scene, next); });
    steered_to_ = map_.navigator.frame();
    return void(since_hop_.lap());
  }
  if (!trail_.back().satellites) return;
  since_hop_.lap();
  std::vector<Bud>& untried = trail_.back().untried;
  if (const Bud* const next = next_to_dive_to(untried)) {
    const Bud bud = *next;
    untried.erase(untried.begin() + (next - untried.data()));
    return trail_.push_back({bud});
  }
  // A dead end that comes early is left for another way down.
  if (trail_.size() > 1 && trail_.size() <= dive_generations && turns_back_++ < dive_generations)
    return trail_.pop_back();
  notices_.say("This is as deep as this dive goes. Click a satellite, or go back up the trail.");
  is_diving_ = false;
}

void Shores::carry(const Scene& scene) {
  is_carrying_ = true;
  queue_.submit([this, scene, from = *carried_](const Progress& progress) {
    const Carried found = carry_orbit(from.second, scene, from.first, progress);
    return [=, this] {
      is_carrying_ = false;
      map_.edit([&](Scene& own) { own = following(own, from.first, found.orbit); });
      if (launch_.is_open()) {
        const Values own = centre_of(centred_on(map_.scene(), launch_.values())).values;
        launch_.start(start_of(*map_.scene().model,
                               glm::dvec2(own[0], own[2]) + found.orbit.start - from.first.start));
      }
      carried_ = {found.orbit, scene};
      death = found.death;
      if (death.empty()) return;
      notices_.say(death);
      carried_.reset();
    };
  });
}

void Shores::update() {
  const Scene& scene = map_.scene();
  const auto physics_of = [](const Scene& one) {
    return std::pair(one.model, centre_of(one).at({0, 0}));
  };
  const auto physics = physics_of(scene);
  const bool is_changed = std::exchange(physics_, physics) != physics;
  if (is_changed || scene.axes != last_scene_.axes || scene.volume != last_scene_.volume ||
      scene.energy != last_scene_.energy || is_coupled(scene) != is_coupled(last_scene_))
    can_have_islands_ =
        !scene.volume && scene.model->layout == Layout::pendulum && island_obstacle(scene).empty();
  applies_ = can_have_islands_ && !map_.has_history();
  // A slider leaves the view alone, whereas undoing or opening a scene brings its own.
  const bool has_own_view =
      scene.model != last_scene_.model ||
      std::exchange(openings_, map_.openings()) != map_.openings() ||
      (is_changed && centre_of(scene).point() != centre_of(last_scene_).point());
  if (is_changed && !carried_ && !trail_.empty()) carried_ = {trail_.back().bud.orbit, last_scene_};
  if (carried_ && (has_own_view || !applies_ ||
                   box_of(scene).distance_to({carried_->first.start, carried_->first.start}) >
                       box_of(scene).size())) {
    carried_.reset();
    if (is_carrying_) stop();
  }
  if (is_changed) {
    if (!is_carrying_ && (!is_leading_ || !trail_.empty())) stop();
    trail_.clear();
  }
  if (has_own_view) death.clear();
  if (scene != last_scene_) last_scene_ = scene;
  if (!applies_) {
    warns_of_stripes = false;
    return stop();
  }
  queue_.deliver();
  last_scene_.values = scene.values;  // Carrying may just have moved the view.
  if (is_carrying_) return;
  if (carried_ && physics_of(carried_->second) != physics_) return carry(scene);
  const bool was_moved =
      glm::length(steered_to_.share_of(map_.navigator.frame().centre) - 0.5) > 0.01 ||
      std::abs(std::log(steered_to_.span.y / map_.navigator.frame().span.y)) > 0.1;
  if (is_diving_ && (was_moved || !map_.error().empty() || (trail().empty() && !is_leading())))
    stop();
  if (is_leading()) return;
  const AngleBox view = box_of(scene);
  if (!is_diving_) follow_view(view);
  // The picture comes first, since it shares the cores.
  const MapFrame* const shown = map_.shown_of_plan();
  const double share =
      shown != nullptr && (shown->survey.sounding || !scene.map->deepens) ? shown->exact_share : 0;
  if (share > (is_diving_ ? 0.04 : 0.2) && !queue_.is_busy()) look_about(view);
  if (is_diving_ && share > 0.12 && since_hop_.seconds() > 1) steer(view);
}

}  // namespace swingmap
