#include "core/compute/instruments/attractors.hpp"

#include <list>
#include <mutex>
#include <random>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/instruments/section.hpp"
#include "core/compute/instruments/spectrum.hpp"
#include "core/plan/stepping/choice.hpp"

namespace swingmap {
namespace {

using Places = std::vector<PointCloud::Place>;

/// A basin with a hundredth of the area is then missed one time in fifty.
constexpr std::size_t starts_a_search = 384;
/// In the time that the system takes to turn through a radian: some hundreds of swings to settle
/// and to fill a cloud, with four samples a radian; and some tens to see which cloud a start is on.
constexpr double settling_time = 2000;
constexpr double cloud_time = 4000;
constexpr double cloud_samples = 16'000;
constexpr double tail_time = 100;
constexpr double tail_samples = 48;
/// As shares of the variables' scales. The samples of a plain cycle lie a little closer than the
/// finest gap, and a set with gaps beyond the widest could not be told from its neighbours.
constexpr float finest_gap = 0.002F;
constexpr float widest_gap = 0.3F;
/// A cloud's thin fringes are sampled poorly, so points count as on it if this share are.
constexpr double most_points = 0.8;
/// Room for a cloud's uneven spacing, as a factor of its gap.
constexpr float leeway = 1.5F;
/// In the variables' units: a motion that is smaller than this has stopped.
constexpr double least_motion = 1e-5;

/// The widest that they spread in any one dimension.
float extent_of(std::span<const PointCloud::Place> places) {
  float widest = 0;
  for (std::size_t i = 0; !places.empty() && i < places[0].size(); ++i) {
    const auto [low, high] =
        std::ranges::minmax(places, {}, [&](const PointCloud::Place& place) { return place[i]; });
    widest = std::max(widest, high[i] - low[i]);
  }
  return widest;
}

class AttractorSearch {
 public:
  explicit AttractorSearch(const Scene& scene)
      : scene_(scene), model_(*scene.model), centre_(scene) {
    const double frequency = Domain(centre_).demands().frequency;
    radian_ = frequency > 0 ? 1 / frequency : centre_.units.time;
    stepping_ = instrument_stepping(scene, stiff_slowness * settling_time * radian_);
    // Errors need only be far below the finest gap.
    if (stepping_.adapts()) stepping_.tolerance = Number(1e-7);
    result_.embedding = {&model_, {}, model_.drive_period(centre_.values)};
    suit_slow_motions();
  }

  /// From starts over so many times the natural ranges.
  void search(double factor) {
    const std::vector<SectionTrail> tails =
        followed(random_starts(starts_a_search, factor),
                 std::max(scene_.skip.value(), settling_time * radian_), tail_time, tail_samples);
    if (result_.embedding.scales.empty()) find_scales(tails);
    const std::size_t known = result_.found.size();
    for (const SectionTrail& tail : tails) {
      if (!tail.last.empty() && !is_known(places_of(tail))) examine(tail.last);
    }
    std::ranges::stable_sort(std::span(result_.found).subspan(known), {},
                             [&](const Attractor& one) { return rank_of(one); });
  }

  Attractors take() {
    result_.values = centre_.values;
    result_.stepping = stepping_;
    result_.settling = settling_time * radian_;
    return std::move(result_);
  }

 private:
  /// From −1 to 1, and the same with every library.
  double random_share() { return static_cast<double>(random_()) * 0x1p-31 - 1; }

  std::vector<SectionStart> random_starts(std::size_t count, double factor) {
    std::vector<SectionStart> starts;
    while (starts.size() < count) {
      const double across = random_share();
      Values values = centre_.at(centre_.point() + factor * centre_.region.bounds() *
                                                       glm::dvec2(across, random_share()) / 2.0);
      // A start on a line of symmetry could stay there, and end at a saddle.
      for (std::size_t j = 0; j < model_.shown_size; ++j)
        values[j] += 1e-4 * centre_.span_of(j) * random_share();
      starts.push_back({values});
    }
    return starts;
  }

  /// How the variable that moves most does so, over some eighths of a trail.
  struct Swings {
    double size = 0;  ///< In its unit.
    int count = 0;
  };
  [[nodiscard]] Swings swings_in(const SectionTrail& trail, std::size_t first,
                                 std::size_t eighths) const {
    const std::size_t eighth = trail.points.size() / stride_ / 8;
    Swings most;
    for (std::size_t j = 0; j < model_.shown_size && eighth > 0; ++j) {
      std::vector<double> values;
      for (std::size_t k = first * eighth; k < (first + eighths) * eighth; ++k) {
        const double value = trail.points[k * stride_ + 1 + j];
        values.push_back(model_.variables[j].is_angle() ? portable::sin(value + 1)
                                                        : value / centre_.units.of(j));
      }
      // A few samples in a quick jump are no guide.
      const double low = quantile_of(values, 0.02);
      const double high = quantile_of(values, 0.98);
      if (high - low <= most.size) continue;
      most = {high - low};
      for (std::size_t k = 1; k < values.size(); ++k)
        most.count += 2 * values[k - 1] < low + high && 2 * values[k] >= low + high ? 1 : 0;
    }
    return most;
  }

  [[nodiscard]] bool is_dying_away(const SectionTrail& trail) const {
    const double last = swings_in(trail, 6, 2).size;
    return last > least_motion && last < 0.8 * swings_in(trail, 0, 2).size;
  }

  /// The fastest motion says nothing of how long a slow cycle takes, or weak damping. So a few
  /// starts are followed for longer and longer, until they have stopped or swing steadily.
  void suit_slow_motions() {
    constexpr int fewest_swings = 12;
    constexpr std::int64_t most_attempts = 100'000;  // In a run; the search makes some hundreds.
    const std::vector<SectionStart> starts = random_starts(16, 1);
    random_.seed(1);  // NOLINT(cert-msc51-cpp): the search is to be the same each time
    for (int round = 0; round < 8; ++round, radian_ *= 4) {
      int unready = 0;
      for (const SectionTrail& trail :
           followed(starts, settling_time * radian_, settling_time, 4000)) {
        if (trail.last.empty()) continue;
        if (4 * trail.attempts > most_attempts) return;
        const Swings all = swings_in(trail, 0, 8);
        unready +=
            (all.size > least_motion && all.count < fewest_swings) || is_dying_away(trail) ? 1 : 0;
      }
      if (unready < 2) return;
    }
  }

  /// Lets the starts settle, and then samples them for so many radians, up to the end of a period.
  [[nodiscard]] std::vector<SectionTrail> followed(std::vector<SectionStart> starts,
                                                   double settling, double radians,
                                                   double samples) const {
    // The spacing shares no ratio with any cycle, so that samples fill it evenly.
    for (SectionStart& start : starts)
      start.period = radians * radian_ / samples * (std::numbers::e / 2.7);
    double end = settling + radians * radian_;
    if (const auto& period = result_.embedding.period) end = std::ceil(end / *period) * *period;
    return take_section({&model_, std::nullopt, settling, end, stepping_}, starts);
  }

  [[nodiscard]] SectionStart start_at(const double* state, double time = 0) const {
    SectionStart start{centre_.values, 0, time};
    std::copy_n(state, model_.state_size, start.values.begin());
    return start;
  }

  void find_scales(const std::vector<SectionTrail>& tails) {
    for (std::size_t j = 0; j < model_.shown_size; ++j) {
      std::vector<double> values{0};
      for (const SectionTrail& tail : tails) {
        for (std::size_t at = 1 + j; at < tail.points.size() && !tail.last.empty(); at += stride_)
          values.push_back(tail.points[at]);
      }
      std::ranges::sort(values);
      result_.embedding.scales.push_back(
          std::max(centre_.span_of(j) / 2,
                   (values[values.size() * 19 / 20] - values[values.size() / 20]) / 2));
    }
    // All that is left may be far smaller than the region that was searched.
    Places ends;
    for (const SectionTrail& tail : tails) {
      if (!tail.last.empty()) ends.push_back(result_.embedding(tail.last.data(), 0));
    }
    const double extent = extent_of(ends);
    if (extent > least_motion && extent < 0.1) result_.embedding.zoom = 0.5 / extent;
  }

  [[nodiscard]] Places places_of(const SectionTrail& trail) const {
    Places places;
    for (std::size_t at = 0; at < trail.points.size(); at += stride_)
      places.push_back(result_.embedding(&trail.points[at + 1], trail.points[at]));
    return places;
  }

  [[nodiscard]] bool is_known(std::span<const PointCloud::Place> places) const {
    return std::ranges::any_of(result_.found, [&](const Attractor& one) {
      return one.cloud.share_within(places, one.reach) > most_points;
    });
  }

  /// Follows a state until it keeps to one set, and adds that if it is new and attracts.
  void examine(State state) {
    constexpr int most_rounds = 6;
    // Each failure is a long run, and a system may have nothing but failures.
    for (int round = 0; round < most_rounds && runs_left_ > 0; ++round, --runs_left_) {
      const SectionTrail trail = followed({start_at(state.data())}, round * cloud_time * radian_,
                                          cloud_time, cloud_samples)
                                     .front();
      if (trail.last.empty()) return;
      state = trail.last;
      const Places places = places_of(trail);
      const std::span<const PointCloud::Place> all = places;
      const std::size_t part = places.size() / 8;
      if (is_known(all.last(part))) return;
      // A slow spiral looks like a thick cycle.
      if (is_dying_away(trail)) continue;
      // Its middle should come as near to its beginning as to its end.
      const auto inner = all.subspan(2 * part, all.size() - 4 * part);
      const PointCloud middle({inner.begin(), inner.end()});
      // The gap is found with a stricter share, so that a settled run then passes easily.
      float gap = finest_gap;
      while (gap < widest_gap && std::max(middle.share_within(all.first(part), gap),
                                          middle.share_within(all.last(part), gap)) < 0.9)
        gap *= 1.4F;
      const bool has_settled =
          std::min(middle.share_within(all.first(part), leeway * gap),
                   middle.share_within(all.last(part), leeway * gap)) > most_points;
      if (has_settled && gap < widest_gap) return consider(trail, gap, 1 + 2 * round);
    }
  }

  /// The share of starts within `reach` of a cloud that come back to it.
  double share_returning(const SectionTrail& trail, const PointCloud& cloud, float gap, float reach,
                         int patience) {
    constexpr std::size_t trials = 48;
    const std::optional<double>& period = result_.embedding.period;
    std::vector<SectionStart> starts;
    for (std::size_t i = 0; i < trials; ++i) {
      const double* const point =
          &trail.points[(i * (trail.points.size() / stride_) / trials) * stride_];
      SectionStart& start =
          starts.emplace_back(start_at(point + 1, period ? std::fmod(point[0], *period) : 0));
      for (std::size_t j = 0; j < model_.shown_size; ++j)
        start.values[j] += reach / result_.embedding.zoom * random_share() *
                           (model_.variables[j].is_angle() ? pi : result_.embedding.scales[j]);
    }
    // One that returns is far nearer than it began, though perhaps not yet on the cloud.
    const auto returns = [&](const SectionTrail& tail) {
      if (tail.last.empty()) return false;
      const Places places = places_of(tail);
      // But one that has stopped will come no nearer.
      const bool has_stopped = extent_of(places) < gap / 100;
      return cloud.share_within(places, std::max(leeway * gap, has_stopped ? 0 : reach / 8)) > 0.7;
    };
    const double settling = patience * settling_time * radian_ + period.value_or(0);
    const std::vector<SectionTrail> tails = followed(starts, settling, tail_time, tail_samples);
    return static_cast<double>(std::ranges::count_if(tails, returns)) / trials;
  }

  /// One that was slow to settle needs as many times longer to draw its neighbours back.
  void consider(const SectionTrail& trail, float gap, int patience) {
    const PointCloud::Place last = result_.embedding(trail.last.data(), 0);
    bool is_still = true;
    for (std::size_t at = trail.points.size() / stride_ / 2 * stride_;
         at < trail.points.size() && is_still; at += stride_)
      is_still =
          PointCloud({last}).comes_within(result_.embedding(&trail.points[at + 1], 0), finest_gap);
    // A point has no spacing, so it can be told from far nearer neighbours.
    if (is_still && !result_.embedding.period)
      gap = std::clamp(10 * extent_of(places_of(trail)), finest_gap / 100, gap);
    PointCloud cloud(is_still && !result_.embedding.period ? Places{last} : places_of(trail));
    // From about half the widest gap, down to where the cloud itself is too coarse to tell.
    float reach = 0.16F;
    double share = 0;
    while ((share = share_returning(trail, cloud, gap, reach, patience)) < 1 && reach > 3 * gap)
      reach /= 2;
    // A saddle gets back none or half. A riddled basin gets back most, but never all.
    if (share < 0.6) return;
    if (result_.found.size() == most_attractors)
      throw InputError(
          "there are more than {} attractors. List any variables that wrap round among the angles. "
          "If the system can rest all along a line, as with dry friction, choose the state map.",
          most_attractors);
    result_.found.push_back({is_still ? Attractor::Kind::fixed_point : kind_of_motion(trail.last),
                             trail.last, std::move(cloud), std::max(reach / 2, leeway * gap)});
  }

  [[nodiscard]] Attractor::Kind kind_of_motion(const State& state) const {
    // The logarithm of the growth. On a torus it is that of the time, which is about 8.
    constexpr double sure_growth = 12;
    const double time = cloud_time * radian_;
    const double exponent =
        spectrum_of(model_, start_at(state.data()).values, stepping_, time / 10, time)
            .exponents.front();
    return exponent * time > sure_growth ? Attractor::Kind::chaotic : Attractor::Kind::cycle;
  }

  /// By its middle, in twentieths, so that rounding can't change the order.
  [[nodiscard]] static std::vector<std::int64_t> rank_of(const Attractor& attractor) {
    std::vector<std::int64_t> rank;
    const std::span<const PointCloud::Place> places = attractor.cloud.places();
    for (std::size_t i = 0; i < places[0].size(); ++i) {
      double sum = 0;
      for (const PointCloud::Place& place : places) sum += place[i];
      // The odd offset keeps a symmetric attractor's middle off the edge between two ranks.
      rank.push_back(std::llround(20 * sum / static_cast<double>(places.size()) + 0.13));
    }
    return rank;
  }

  const Scene& scene_;
  const Model& model_;
  std::size_t stride_ = 1 + model_.state_size;  ///< Of a trail's points: a time and a state.
  View centre_;
  Stepping stepping_;
  double radian_;
  std::mt19937 random_{1};  // NOLINT(cert-msc51-cpp): the search is to be the same each time
  int runs_left_ = 200;
  Attractors result_;
};

/// Only its physics, about the middle of its axes' natural ranges.
Scene searched_scene(const Scene& scene) {
  Scene plain;
  plain.model = scene.model;
  plain.axes = scene.axes;
  plain.values = scene.values;
  plain.energy = scene.energy;
  plain.solve = scene.solve;
  plain.skip = scene.skip;
  plain.size = {16, 16};
  const View view(scene);
  // A parameter is held where it is.
  const auto span_along = [&](std::size_t i) {
    return Number(view.span_of(i) *
                  (i >= scene.model->shown_size && scene.model->variables[i].is_used ? 1e-9 : 1));
  };
  plain.width = span_along(view.axes[0]);
  plain.height = span_along(view.axes[1]);
  for (const std::string& axis : plain.axes) {
    if (scene.model->index_of(axis) < scene.model->shown_size) plain.values.erase(axis);
  }
  return plain;
}

int doublings_to_hold(const Scene& scene, const Scene& plain) {
  constexpr int most_doublings = 8;
  double factor = 1;
  for (int axis = 0; axis < 2; ++axis) {
    const double edge = std::abs(centre_of(scene).point()[axis] - centre_of(plain).point()[axis]) +
                        spans_of(scene).at(axis).value() / 2;
    if (!scene.axis(axis).is_angle() &&
        scene.model->index_of(scene.axes.at(axis)) < scene.model->shown_size)
      factor = std::max(factor, 2 * edge / spans_of(plain).at(axis).value());
  }
  return std::min(most_doublings, static_cast<int>(std::ceil(std::log2(factor) - 1e-9)));
}

}  // namespace

PointCloud::Place Attractors::Embedding::operator()(const double* state, double time) const {
  PointCloud::Place place;
  const auto add_angle = [&](double angle) {
    place.insert(place.end(), {static_cast<float>(portable::sin(angle) / pi),
                               static_cast<float>(portable::cos(angle) / pi)});
  };
  for (std::size_t i = 0; i < scales.size(); ++i) {
    if (model->variables[i].is_angle()) {
      add_angle(state[i]);
    } else {
      place.push_back(static_cast<float>(state[i] / scales[i]));
    }
  }
  for (float& part : place) part *= static_cast<float>(zoom);
  if (period) add_angle(two_pi * time / *period);
  return place;
}

std::shared_ptr<const Attractors> Attractors::of(const Scene& scene) {
  constexpr std::size_t most_remembered = 64;
  using Key = std::pair<Scene, int>;
  static std::mutex mutex;
  static std::list<std::pair<Key, std::shared_ptr<const Attractors>>> remembered;
  const Scene plain = searched_scene(scene);
  const Key key(plain, doublings_to_hold(scene, plain));
  const std::scoped_lock lock(mutex);
  for (const auto& [known, attractors] : remembered) {
    if (known == key) return attractors;
  }
  // Other threads may be waiting for it, so it asks none of them for help.
  const OneThread alone;
  AttractorSearch search(plain);
  for (int doublings = 0; doublings <= key.second; ++doublings)
    search.search(std::ldexp(1.0, doublings));
  if (remembered.size() == most_remembered) remembered.pop_back();
  return remembered.emplace_front(key, std::make_shared<const Attractors>(search.take())).second;
}

std::optional<std::size_t> Attractors::holding(const double* state, double time) const {
  const PointCloud::Place place = embedding(state, time);
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i].cloud.comes_within(place, found[i].reach)) return i;
  }
  return std::nullopt;
}

}  // namespace swingmap
