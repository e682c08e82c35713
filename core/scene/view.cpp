#include "core/scene/view.hpp"

#include "core/base/error.hpp"
#include "core/graph/portable.hpp"
#include "core/scene/colour_scale.hpp"
#include "core/scene/masses.hpp"
#include "core/scene/slice.hpp"

namespace swingmap {
namespace {

double default_of(const Variable& variable) {
  return variable.derived ? 0 : Number::parse(variable.default_text).value();
}

/// A lone pendulum keeps its start to the last bit, unless it shares a deep view's survey.
bool can_slant(const Scene& scene) {
  return !scene.volume && !is_coupled(scene) &&
         (scene.size.count() > 1 || scene.precision == Precision::deep);
}

Rotation rotation_of(const Scene& scene) {
  if (scene.rotate.value() == 0 || !can_slant(scene)) return {};
  const Big angle = big(scene.rotate);
  return {cos(angle).to_double(), sin(angle).to_double()};
}

}  // namespace

Values Centre::at(glm::dvec2 point) const {
  Values result = values;
  result[axes[0]] = point.x;
  result[axes[1]] = point.y;
  for (const std::size_t i : following) result[i] = model->derived(i, result);
  if (slice) result[slice->first] = speed_for_energy(*model, result, slice->first, slice->second);
  return result;
}

Values Centre::off_axes() const {
  Values result = at({1, 1});
  if (slice) result[slice->first] = slice->second;
  return result;
}

Values start_values(const Scene& scene) {
  const Centre centre = centre_of(scene);
  if (centre.exists) return centre.values;
  throw InputError(
      "no value of {} gives this start an energy of {}. Raise the energy, or move the start.",
      scene.model->variables[centre.slice.value().first].name, scene.energy.value().text());
}

Centre centre_of(const Scene& scene) {
  const Model& model = *scene.model;
  Centre centre{&model,
                {model.index_of(scene.axes[0]), model.index_of(scene.axes[1])},
                Values(model.variables.size()),
                {}};
  for (std::size_t i = 0; i < model.variables.size(); ++i) {
    const Variable& variable = model.variables[i];
    const bool is_axis = i == centre.axes[0] || i == centre.axes[1];
    double& value = centre.values[i];
    if (const auto given = scene.values.find(variable.name); given != scene.values.end()) {
      value = given->second.value();
      continue;
    }
    value = default_of(variable);
    if (variable.derived && !is_axis) centre.following.push_back(i);
    if (is_axis) value = variable.middle.value_or(value);
    // An axis centred on a default of 0 would be half impossible.
    if (is_axis && !variable.is_signed() && value == 0) value = variable.span / 2;
  }
  for (std::size_t i = 0; i < model.variables.size(); ++i) {
    if (model.variables[i].derived && !scene.values.contains(model.variables[i].name)) {
      centre.values[i] = model.derived(i, centre.values);
    }
  }
  if (!scene.energy || !model.has.energy) return centre;
  centre.slice = {solved_speed(scene), scene.energy->value()};
  const double speed = centre.at(centre.point())[centre.slice->first];
  centre.exists = !std::isnan(speed);
  centre.values[centre.slice->first] = centre.exists ? speed : 0;
  return centre;
}

Number value_of(const Scene& scene, std::size_t variable) {
  const Variable& own = scene.model->variables[variable];
  const auto given = scene.values.find(own.name);
  if (given != scene.values.end() && !(scene.energy && variable == solved_speed(scene)))
    return given->second;
  // A default such as 8/3 keeps all its digits.
  const double value = centre_of(scene).values[variable];
  return value != 0 && value == default_of(own) ? Number::parse(own.default_text) : Number(value);
}

Number centre_along(const Scene& scene, std::size_t axis) {
  return value_of(scene, scene.model->index_of(scene.axes.at(axis)));
}

Size cells_across(const Scene& scene) {
  if (scene.model->layout == Layout::chain)
    return {static_cast<int>(list_of(scene, "masses").size()), 1};
  if (scene.model->layout == Layout::mesh)
    return {static_cast<int>(surface_of(scene).points.size()), 1};
  return scene.volume ? Size{*scene.volume, *scene.volume} : scene.size;
}

Number natural_span(const Scene& scene, std::size_t axis) {
  const Variable& variable = scene.axis(axis);
  if (variable.is_angle()) return Number::parse("2pi");
  const double middle = centre_of(scene).point()[static_cast<int>(axis)];
  return Number(!variable.is_signed() && middle > 0 ? 2 * middle : variable.span);
}

std::array<Number, 2> spans_of(const Scene& scene) {
  const auto square = [](const Number& span, int cells, int other_cells) {
    const Big exact = big(span) * other_cells / cells;
    return cells == other_cells ? span : number_near(exact, exact * 1e-24);
  };
  const auto [columns, rows] = scene.size;
  if (scene.model->layout != Layout::pendulum) {
    const Size sites = cells_across(scene);
    return {Number(sites.columns), Number(sites.rows)};
  }
  if (scene.volume) {
    const Number edge = scene.width.value_or(scene.height.value_or(natural_span(scene, 0)));
    return {edge, edge};
  }
  if (scene.width && scene.height) return {*scene.width, *scene.height};
  if (scene.width) return {*scene.width, square(*scene.width, columns, rows)};
  if (scene.height) return {square(*scene.height, rows, columns), *scene.height};
  return {natural_span(scene, 0), natural_span(scene, 1)};
}

void fix_spans(Scene& scene) {
  const std::array<Number, 2> spans = spans_of(scene);
  scene.width = spans[0];
  scene.height = spans[1];
}

Scene viewing(Scene scene, const Region& region, Size size) {
  scene.size = size;
  for (int axis = 0; axis < 2; ++axis) {
    const Big tolerance = big(region.span[axis]) * 1e-12;
    scene.values[scene.axes.at(axis)] = number_near(region.centre.at(axis), tolerance);
    (axis == 0 ? scene.width : scene.height) =
        number_near(big(region.span[axis]) * (axis == 0 ? 1 : stretch_of(scene)), tolerance);
  }
  return scene;
}

double stretch_of(const Scene& scene) {
  return scene.skew.value() != 0 && can_slant(scene)
             ? pow(Big(2, 64), Big(scene.skew.value(), 64)).to_double()
             : 1;
}

Region region_of(const Scene& scene) {
  const std::array<Number, 2> spans = spans_of(scene);
  return {{big(centre_along(scene, 0)), big(centre_along(scene, 1))},
          {spans[0].value(), spans[1].value() / stretch_of(scene)},
          rotation_of(scene)};
}

Scene upright(Scene scene) {
  if (scene.rotate.value() == 0 && scene.skew.value() == 0) return scene;
  const glm::dvec2 bounds = region_of(scene).bounds();
  scene.rotate = scene.skew = {};
  scene.width = Number(bounds.x);
  scene.height = Number(bounds.y);
  return scene;
}

Scene faded_like(Scene scene, const Scene& other) {
  if (!fades(scene)) return scene;
  const double cells = scene.fade_cells * std::exp(View(scene).log_gap() - View(other).log_gap());
  scene.fade_cells = static_cast<int>(std::clamp<double>(std::round(cells), 1, most_cells_across));
  return scene;
}

bool has_default_start(const Scene& scene) {
  Scene plain = scene;
  for (const Variable& variable : scene.model->variables.first(scene.model->shown_size))
    plain.values.erase(std::string(variable.name));
  return centre_of(plain).values == centre_of(scene).values;
}

double natural_tick(const Scene& scene) { return View(scene).tick(); }

Number usual_time(const Scene& scene) { return Number(Scene().time.value() * playing_unit(scene)); }

double playing_unit(const Scene& given) {
  if (!given.model->has.units) return 1;
  Scene scene = given;
  // A default view may be of quite another size than a start that was chosen.
  if (!scene.width && !scene.height && !has_default_start(scene)) scene.size = {1, 1};
  scene.time = Scene().time;
  return View(scene).units.playing();
}

double View::span_of(std::size_t variable) const {
  const Variable& own = model->variables[variable];
  const double unit = units.of(variable);
  return own.middle || (unit > 0.05 && unit < 500) ? own.span : own.span * unit;
}

double View::log_gap() const {
  const glm::dvec2 turns = cell / glm::dvec2(span_of(axes[0]), span_of(axes[1]));
  const double side = std::min(cells.columns, cells.rows);
  return portable::log(two_pi * std::max(turns.x, turns.y) * (side / fade_cells));
}

double View::tick() const {
  const double time = model->natural_time(values, units);
  return std::isfinite(time) ? time : 1;
}

View::View(const Scene& scene)
    : Centre(centre_of(scene)),
      spans(spans_of(scene)),
      region(region_of(scene)),
      cells(cells_across(scene)),
      cell(region.span / as_vector(cells)),
      supersample(scene.supersample),
      fade_cells(scene.fade_cells),
      layer_axis(scene.volume ? swingmap::layer_axis(scene) : std::nullopt),
      layer_middle(layer_axis ? big(value_of(scene, *layer_axis)) : big(0)),
      half_cells_{big(spans[0]) / (2 * cells.columns),
                  big(spans[1]) / stretch_of(scene) / (-2 * cells.rows)},
      own_centre_(region.rotation.undone(region.centre)) {
  std::vector<Values> starts{at(point())};
  for (const glm::dvec2 corner : {glm::dvec2(0.4, 0.3), {-0.3, 0.4}, {-0.4, -0.3}, {0.3, -0.4}}) {
    if (model->has.units && cells.count() > 1) starts.push_back(at(region.off_centre(corner)));
  }
  units = model->units(starts, scene.last_time());
  // A lone cell has no neighbours to be told from, so its default width says nothing.
  if (cells.count() == 1 && !scene.width && !scene.height)
    cell *= glm::dvec2(span_of(axes[0]) / axis(0).span, span_of(axes[1]) / axis(1).span);
}

Big View::start(std::size_t which, int index) const {
  return (which < 2 ? own_centre_.at(which) : layer_middle) +
         half_cells_[which % 2] * (2 * index + 1 - count_along(which));
}

glm::dvec2 View::point_of(Cell one) const {
  return region.rotation.of(
      glm::dvec2(start(0, one.column).to_double(), start(1, one.row).to_double()));
}

std::array<Big, 2> View::nearest_on_lattice(const std::array<Big, 2>& point) const {
  std::array<Big, 2> way =
      region.rotation.undone({point[0] - region.centre[0], point[1] - region.centre[1]});
  for (std::size_t axis = 0; axis < 2; ++axis)
    way.at(axis) = round(way.at(axis) / (2 * half_cells_[axis])) * (2 * half_cells_[axis]);
  way = region.rotation.of(way);
  return {region.centre[0] + way[0], region.centre[1] + way[1]};
}

// Whatever an angle or speed starts at, it soon swings through its whole range, and a tiny drag is
// added to forces of the usual size. Only masses, lengths and the like set their own scale.
double View::least_magnitude(std::size_t which) const {
  return axis(which).quantity == Quantity::positive ? 0 : span_of(axes.at(which)) / 2;
}

bool View::resolves(bool single, double roundings) const {
  const double unit =
      single ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::epsilon();
  const auto magnitude = [&](int i) { return std::max(std::abs(point()[i]), least_magnitude(i)); };
  const glm::dvec2 least =
      roundings * supersample * unit * region.rotation.bounds({magnitude(0), magnitude(1)});
  return cell.x >= least.x && cell.y >= least.y;
}

Assignments start_of(const Scene& scene, Cell cell, bool deep) {
  // As a share of a cell: far below what a deep map itself resolves.
  constexpr double slack = 1e-20;
  const View view(scene);
  Assignments start;
  if (scene.volume) {
    start[std::string(scene.model->variables[view.layer_axis.value()].name)] =
        Number(view.start(2, cell.row / *scene.volume).to_double());
    cell.row %= *scene.volume;
  }
  const std::array<Big, 2> exact =
      view.region.rotation.of(std::array{view.start(0, cell.column), view.start(1, cell.row)});
  for (int axis = 0; axis < 2; ++axis) {
    start[scene.axes.at(axis)] = deep ? number_near(exact.at(axis), big(view.cell[axis]) * slack)
                                      : Number(view.point_of(cell)[axis]);
  }
  return start;
}

}  // namespace swingmap
