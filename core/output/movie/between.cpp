#include "core/output/movie/between.hpp"

#include "core/base/error.hpp"
#include "core/output/colour/colouring.hpp"
#include "core/physics/systems/system_text.hpp"
#include "core/plan/domains/network.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

/// As a share of the way, or of a view: far too little to see.
constexpr double rounding_share = 1e-10;

Number mixed(const Number& from, const Number& to, const Big& share) {
  const Big change = big(to) - big(from);
  return change == 0 ? from : number_near(big(from) + change * share, abs(change) * rounding_share);
}

Number times(const Number& span, const Big& factor) {
  const Big product = big(span) * factor;
  return number_near(product, product * rounding_share * rounding_share);
}

Big scaled(const Number& from, const Number& to, const Big& share) {
  return big(from) * pow(big(to) / big(from), share);
}

Number in_ratio(const Number& from, const Number& to, const Big& share) {
  if (big(from) == big(to)) return from;
  const Big value = scaled(from, to, share);
  return number_near(value, value * rounding_share);
}

/// How much of the way the centre has gone. In step with the span itself, the narrow view would
/// keep one place on the screen; a higher power draws it to the middle as the zoom goes on.
Big travelled(const Number& from, const Number& to, const Big& share) {
  if (std::abs(from.value() / to.value() - 1) < 1e-9) return share;
  const auto reach = [](const Big& span) { return span * sqrt(span); };
  return (reach(big(from)) - reach(scaled(from, to, share))) / (reach(big(from)) - reach(big(to)));
}

/// Of a variable, or of one mass of a chain.
Number value_named(const Scene& scene, const std::string& name) {
  if (const auto given = scene.values.find(name); given != scene.values.end()) return given->second;
  const auto place = scene.model->layout == Layout::chain ? place_in_chain(name) : std::nullopt;
  return value_of(scene, place ? *place % 2 : scene.model->index_of(name));
}

std::vector<Number> list_named(const Scene& scene, const std::string& name, std::size_t count) {
  if (const auto given = scene.lists.find(name); given != scene.lists.end()) return given->second;
  const std::vector<double> values = list_of(scene, name, count);
  return std::vector<Number>(values.begin(), values.end());
}

void mix_values(const Scene& from, const Scene& to, const Big& share, Scene& scene) {
  scene.values.insert(to.values.begin(), to.values.end());
  for (auto& [name, value] : scene.values)
    value = mixed(value_named(from, name), value_named(to, name), share);
  scene.lists.insert(to.lists.begin(), to.lists.end());
  for (auto& [name, list] : scene.lists) {
    const std::vector<Number> first = list_named(from, name, list.size());
    const std::vector<Number> last = list_named(to, name, list.size());
    if (first.size() != last.size()) {
      throw InputError("{} has {} values in one keyframe and {} in the next. Give each as many.",
                       name, first.size(), last.size());
    }
    for (std::size_t i = 0; i < list.size(); ++i) list[i] = mixed(first[i], last[i], share);
  }
}

void mix_view(const Scene& from, const Scene& to, const Big& share, Scene& scene) {
  const std::array<Number, 2> first = spans_of(from);
  const std::array<Number, 2> last = spans_of(to);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Number span = in_ratio(first[axis], last[axis], share);
    (axis == 0 ? scene.width : scene.height) = span;
    const Big start = big(centre_along(from, axis));
    const Big change = big(centre_along(to, axis)) - start;
    if (change == 0) continue;
    scene.values[scene.axes[axis]] = number_near(
        start + change * travelled(first[axis], last[axis], share), big(span) * rounding_share);
  }
}

void mix_colours(const Scene& from, const Scene& to, const Big& share, Scene& scene) {
  scene.end_time = mixed(Number(from.last_time()), Number(to.last_time()), share);
  if (!from.range && !to.range) return;
  const ColourScale first = colour_scale_of(from);
  const ColourScale last = colour_scale_of(to);
  scene.range = {mixed(Number(first.low), Number(last.low), share),
                 mixed(Number(first.high), Number(last.high), share)};
}

void mix_settings(const Scene& from, const Scene& to, const Big& share, Scene& scene) {
  for (const Setting& setting : all_settings()) {
    const InMovie& in_movie = setting.in_movie;
    if (!in_movie.blends_alone()) continue;
    const auto mix = in_movie.rule == InMovie::Rule::by_factor ? in_ratio : mixed;
    std::vector<Number> numbers = in_movie.get(from);
    const std::vector<Number> last = in_movie.get(to);
    if (last.size() != numbers.size())
      throw InputError("only some keyframes have an {}. Give one to all, or to none.",
                       setting.name);
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = mix(numbers[i], last[i], share);
    in_movie.set(scene, numbers);
  }
}

}  // namespace

Scene posed(Scene look, const Scene& pose) {
  look.values = pose.values;
  look.lists = pose.lists;
  for (const Setting& setting : all_settings()) {
    if (setting.in_movie.take) setting.in_movie.take(look, pose);
  }
  const Big taller =
      big(look.size.rows) * pose.size.columns / (big(look.size.columns) * pose.size.rows);
  if (pose.width && pose.height && taller != 1 && !pose.volume)
    look.height = times(*pose.height, taller);
  return look;
}

bool same_cells(const Scene& a, const Scene& b) {
  const auto same = [](const Number& x, const Number& y) { return x == y || big(x) == big(y); };
  for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    for (const auto& [name, value] : one->values) {
      if (!same(value, value_named(*other, name))) return false;
    }
    for (const auto& [name, list] : one->lists) {
      if (!std::ranges::equal(list, list_named(*other, name, list.size()), same)) return false;
    }
  }
  for (const Setting& setting : all_settings()) {
    const InMovie& in_movie = setting.in_movie;
    // A later time is reached by running the same pendulums on.
    if (!in_movie.blends_alone() || !setting.changes_numbers() || setting.name == "time") continue;
    if (!std::ranges::equal(in_movie.get(a), in_movie.get(b), same)) return false;
  }
  return std::ranges::equal(spans_of(a), spans_of(b), same);
}

Scene between(const Scene& from, const Scene& to, double share) {
  if (share <= 0 || share >= 1) return share <= 0 ? from : to;
  const Big part = big(share);
  Scene scene = from;
  mix_values(from, to, part, scene);
  if (scene.model->layout == Layout::pendulum) mix_view(from, to, part, scene);
  mix_colours(from, to, part, scene);
  mix_settings(from, to, part, scene);
  return scene;
}

std::vector<std::string> movable_names(const Scene& scene) {
  std::vector<std::string> names;
  for (const Variable& variable : scene.model->variables) names.emplace_back(variable.name);
  for (const Variable& list : scene.model->lists) names.emplace_back(list.name);
  for (const Setting& setting : all_settings()) {
    if (setting.in_movie.blends()) names.emplace_back(setting.name);
  }
  return names;
}

void move_to(Scene& scene, std::string_view typed, std::string_view text) {
  const std::string name = scene.model->name_for(typed);
  if (scene.model->layout == Layout::chain && place_in_chain(name))
    return assign(scene, name, text);

  const auto is_it = [&](std::string_view other) { return lower_case(other) == lower_case(name); };
  // Its names keep their case, and come before those of settings.
  if (scene.model->keeps_case && (scene.model->has_variable(name) ||
                                  std::ranges::none_of(all_settings(), is_it, &Setting::name)))
    return assign(scene, name, text);
  const std::vector<std::string> all = movable_names(scene);
  const std::vector<std::string_view> names(all.begin(), all.end());
  const std::size_t found = find_name("thing to sweep", name, names);
  if (found < scene.model->variables.size() + scene.model->lists.size())
    return assign(scene, name, text);

  // A view that was given both its spans keeps its shape.
  const std::optional<Number> width = scene.width;
  const std::optional<Number> height = scene.height;
  find_setting(names[found]).read(scene, text);
  if (names[found] != "width" || !width || !height || !scene.width) return;
  scene.height = *width == *height ? *scene.width : times(*height, big(*scene.width) / big(*width));
}

}  // namespace swingmap
