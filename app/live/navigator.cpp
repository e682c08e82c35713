#include "app/live/navigator.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <utility>

#include "core/plan/plan.hpp"

namespace swingmap {
namespace {

constexpr std::size_t longest_history = 500;
/// In natural ranges of an axis.
constexpr double widest_view = 32;

Number scaled(const Number& span, int top, int bottom) {
  const Big exact = big(span) * top / bottom;
  return top == bottom ? span : number_near(exact, exact * exactly / top);
}

/// The scene with other numbers of cells, at `ratio` times its spacing.
Scene with_cells(Scene scene, Size size, std::pair<int, int> ratio = {1, 1}) {
  const std::array<Number, 2> spans = spans_of(scene);
  scene.width = scaled(spans[0], size.columns * ratio.first, scene.size.columns * ratio.second);
  scene.height = scaled(spans[1], size.rows * ratio.first, scene.size.rows * ratio.second);
  scene.size = size;
  return scene;
}

/// The same, but spans that follow from the axes go on doing so, if they can.
Scene regridded(Scene scene, Size size, std::pair<int, int> ratio) {
  const Scene resampled = with_cells(scene, size, ratio);
  scene.size = size;
  return spans_of(scene) == spans_of(resampled) ? scene : resampled;
}

bool same_view(const Scene& a, const Scene& b) {
  return a.axes == b.axes && a.size == b.size && View(a).region == View(b).region;
}

}  // namespace

void centre_scene(Scene& scene, const std::array<Big, 2>& point, double cells_off) {
  fix_spans(scene);
  const View view(scene);
  const glm::dvec2 cell =
      view.region.rotation.is_none() ? view.cell : glm::dvec2(std::min(view.cell.x, view.cell.y));
  for (int axis = 0; axis < 2; ++axis) {
    // The middle of the view has to stay a pendulum that can exist.
    Scene moved = scene;
    moved.values[moved.axes.at(axis)] = number_near(point.at(axis), big(cell[axis]) * cells_off);
    if (can_exist(moved.model->constants(centre_of(moved).values))) scene = std::move(moved);
  }
}

Scene with_view_of(Scene scene, const Scene& other) {
  for (const std::string& axis : other.axes) {
    scene.values.erase(axis);
    if (const auto given = other.values.find(axis); given != other.values.end())
      scene.values.insert(*given);
  }
  scene.width = other.width;
  scene.height = other.height;
  scene.rotate = other.rotate;
  scene.skew = other.skew;
  return scene;
}

glm::dvec2 Navigator::cells() const {
  return {cells_across(scene()).columns, cells_across(scene()).rows};
}

double Navigator::cell_size() const {
  const glm::dvec2 room = area_ / cells();
  return std::min(room.x, room.y);
}

Scene Navigator::filled() const {
  if (is_whole()) return scene();
  // As many are added on each side, so that the chosen scene's own cells stay where they are.
  const glm::ivec2 extra(glm::ceil((area_ / cell_size() - cells()) / 2.0 - 1e-6));
  return with_cells(scene(), {scene().size.columns + 2 * extra.x, scene().size.rows + 2 * extra.y});
}

double Navigator::shown_cell_size() const { return spacing().x * area_.x / frame().span.x; }

double Navigator::magnification() const {
  if (is_coupled(scene())) return shown_cell_size() / cell_size();
  Scene whole = scene();
  for (const std::string& axis : whole.axes) whole.values.erase(axis);
  return natural_span(whole, 0).value() / (frame().span.x / area_.x * std::min(area_.x, area_.y));
}

int Navigator::resolution() const {
  return std::max(1, static_cast<int>(std::lround(std::min(area_.x, area_.y) / cell_size())));
}

Scene Navigator::as_asked() const {
  if (!here_.asked || is_whole()) return scene();
  const glm::dvec2 room = area_ / cells();
  const auto across = [&](Size size) { return room.x < room.y ? size.columns : size.rows; };
  return regridded(scene(), *here_.asked, {across(scene().size), across(*here_.asked)});
}

Scene Navigator::framed(Size size, Crop crop) const {
  // Square pixels matter more than the last fraction of a pixel of height.
  const glm::dvec2 pixels = as_vector(size);
  const glm::dvec2 needed = (is_locked() ? area_ : cells() * cell_size()) / pixels;
  const bool has_same_shape = std::abs(area_.y * pixels.x / area_.x - pixels.y) <= 1;
  const double scale = has_same_shape ? area_.x / pixels.x : std::max(needed.x, needed.y);
  const glm::dvec2 pixel = frame().span / area_ * (crop.width * scale);
  return faded_like(viewing(scene(), {frame().at(crop.middle), pixel * pixels}, size), filled());
}

Scene Navigator::visible_cells() const {
  const Scene all = filled();
  const Region view = View(all).region;
  const glm::dvec2 count = as_vector(all.size);
  const auto edge = [&](double share) {
    return glm::round(view.share_of(frame().at({share, share})) * count);
  };
  const glm::dvec2 first = edge(0);
  const glm::dvec2 size = glm::max(edge(1) - first, 1.0);
  return faded_like(viewing(all, {view.at((first + size / 2.0) / count), spacing() * size},
                            {static_cast<int>(size.x), static_cast<int>(size.y)}),
                    all);
}

void Navigator::fit_frame() {
  // More than one pendulum a pixel could not be seen.
  const bool is_crowded = cell_size() < 1 && !is_whole();
  if (is_crowded && !here_.automatic && !here_.asked) here_.asked = scene().size;
  if (is_crowded || is_automatic()) resample(1);
  here_.frame = View(scene()).region;
  here_.frame.span = spacing() * area_ / cell_size();
  ++revision_;
}

void Navigator::resample(double pixels) {
  const glm::dvec2 room = area_ / cells();
  const int tight = room.x < room.y ? 0 : 1;
  const int before = static_cast<int>(cells()[tight]);
  const int after = std::max(1, static_cast<int>(std::lround(area_[tight] / pixels)));
  const glm::ivec2 size = glm::max(glm::ivec2(cells() * double(after) / double(before) + 1e-6), 1);
  if (after == before) return;
  here_.scene = regridded(scene(), {size.x, size.y}, {before, after});
}

void Navigator::set_area(glm::dvec2 pixels) {
  pixels = glm::max(pixels, 16.0);
  if (pixels == area_) return;
  const Region before = frame();
  const glm::dvec2 stretch = pixels / area_;
  const bool magnified = is_locked() && std::abs(shown_cell_size() / cell_size() - 1) > 1e-9;
  if (!is_locked()) {
    here_.scene = as_asked();
    here_.asked.reset();
  }
  area_ = pixels;
  if (held_cell_size_ && !is_locked() && !is_whole()) resample(*held_cell_size_);
  fit_frame();
  if (here_.locked || magnified)
    here_.frame = {before.centre, before.span * stretch / std::min(stretch.x, stretch.y),
                   before.rotation};
}

void Navigator::set_scene(Scene chosen) {
  const Scene before = std::exchange(here_.scene, std::move(chosen));
  ++revision_;
  if (scene().size != before.size) {
    held_cell_size_.reset();
    here_.asked.reset();
    here_.automatic = here_.automatic && scene().size == Scene().size;
  } else if (here_.automatic && is_coupled(scene()) && !is_coupled(before)) {
    // Joined cells are the system itself, which must not depend on the window.
    resample(std::min(area_.x, area_.y) / Scene().size.rows);
  }
  if (same_view(before, scene()) && is_coupled(before) == is_coupled(scene()) &&
      before.volume == scene().volume)
    return;
  here_.locked = false;
  fit_frame();
}

void Navigator::set_automatic(bool automatic) {
  if (automatic) set_locked(false);
  if (automatic) here_.asked.reset();
  held_cell_size_.reset();
  here_.automatic = automatic;
  fit_frame();
}

void Navigator::set_cell_size(double pixels) {
  set_locked(false);
  here_.automatic = false;
  here_.asked.reset();
  resample(pixels);
  held_cell_size_ = pixels;
  fit_frame();
}

void Navigator::set_resolution(int cells_across) {
  set_cell_size(std::min(area_.x, area_.y) / cells_across);
  held_cell_size_.reset();
}

void Navigator::set_locked(bool locked) {
  if (is_coupled(scene())) return;
  if (std::exchange(here_.locked, locked) == locked || locked) return;
  const double magnified = shown_cell_size() / cell_size();
  if (std::abs(magnified - 1) < 1e-9) return pan({0, 0});
  here_.frame.span *= magnified / limited(magnified).first;
  follow_frame(frame().centre, {0.5, 0.5});
}

void Navigator::pan(glm::dvec2 pixels) {
  here_.frame.centre = frame().at(0.5 - pixels / area_);
  if (is_locked()) return;
  const std::array<Big, 2> snapped = View(scene()).nearest_on_lattice(frame().centre);
  if (snapped == View(scene()).region.centre) return;
  centre_scene(here_.scene, snapped, exactly);
  ++revision_;
  const Region reached = View(scene()).region;
  for (int axis = 0; axis < 2; ++axis) {
    if (abs(reached.centre.at(axis) - frame().centre.at(axis)) >
        reached.rotation.bounds(spacing())[axis]) {
      here_.frame.centre.at(axis) = reached.centre.at(axis);
    }
  }
}

std::pair<double, std::string> Navigator::limited(double factor) const {
  const Scene& now = scene();
  const glm::dvec2 span = View(now).region.span;
  if (is_locked()) {
    const glm::dvec2 in_frame = frame().span / spacing();
    const double most = std::min(in_frame.x, in_frame.y);
    const double least = std::min(frame().span.x / span.x, frame().span.y / span.y) / 4;
    if (factor <= most && factor >= least) return {factor, ""};
    return {std::clamp(factor, least, most), "The grid is locked. Unlock it to zoom further."};
  }
  const double most = std::max(span.x, span.y) / least_span;
  const double least = std::max(span.x / now.axis(0).span, span.y / now.axis(1).span) / widest_view;
  if (factor > 1 && factor > most) {
    return {std::max(1.0, most),
            fmt::format("This is as deep as the map goes: {:g} across.", least_span)};
  }
  if (factor < 1 && factor < least)
    return {std::min(1.0, least), "This is as far out as the map goes."};
  return {factor, ""};
}

void Navigator::follow_frame(const std::array<Big, 2>& point, glm::dvec2 anchor) {
  // Cells of a few digits keep the view's numbers short through any later pans.
  const auto span_along = [&](int axis) {
    const double cell =
        frame().span[axis] * cell_size() / area_[axis] * (axis == 0 ? 1 : stretch_of(scene()));
    return scaled(Number::parse(fmt::format("{:.4e}", cell)), static_cast<int>(cells()[axis]), 1);
  };
  here_.scene.width = span_along(0);
  here_.scene.height = span_along(1);
  const Region moved{point, spacing() * area_ / cell_size(), frame().rotation};
  centre_scene(here_.scene, moved.at(1.0 - anchor), 0.05);
  fit_frame();
}

std::string Navigator::zoom(double factor, glm::dvec2 anchor) {
  const auto [allowed, limit] = limited(factor);
  if (std::abs(allowed - 1) < 1e-4) return limit;
  const std::array<Big, 2> point = frame().at(anchor);
  here_.frame = {point, frame().span / allowed, frame().rotation};
  here_.frame.centre = frame().at(1.0 - anchor);
  if (!is_locked()) follow_frame(point, anchor);
  return limit;
}

std::string Navigator::zoom_to(glm::dvec2 corner, glm::dvec2 opposite) {
  const glm::dvec2 box = glm::abs(opposite - corner);
  pan((0.5 - (corner + opposite) / 2.0) * area_);
  return zoom(1 / std::max({box.x, box.y, 1e-4}), {0.5, 0.5});
}

std::string Navigator::zoom_to_width(const Number& width) {
  set_locked(false);
  const std::array<Number, 2> spans = spans_of(scene());
  const double factor = spans[0].value() / width.value();
  // The limit itself may be typed, whatever the rounding.
  if (!limited(factor * (1 - 1e-9)).second.empty()) return zoom(factor, {0.5, 0.5});
  const Big height = big(spans[1]) * big(width) / big(spans[0]);
  here_.scene.width = width;
  here_.scene.height = spans[0] == spans[1] ? width : number_near(height, height * exactly);
  fit_frame();
  return {};
}

void Navigator::home() {
  if (is_coupled(scene())) return fit_frame();
  const int side = here_.asked ? std::min(here_.asked->columns, here_.asked->rows) : resolution();
  here_.asked.reset();
  Scene& whole = here_.scene;
  for (const std::string& axis : whole.axes) whole.values.erase(axis);
  whole.width.reset();
  whole.height.reset();
  whole.rotate = whole.skew = {};
  whole.size = {side, side};
  whole.turn = Scene().turn;
  whole.volume_zoom = Scene().volume_zoom;
  here_.locked = false;
  fit_frame();
}

void Navigator::remember(std::optional<Pause> leaving) {
  future_.clear();
  if (past_.size() == longest_history) past_.erase(past_.begin());
  past_.emplace_back(here_).pause = leaving;
}

std::optional<Pause> Navigator::travel(std::vector<Place>& from, std::vector<Place>& to,
                                       Pause now) {
  if (from.empty()) return std::nullopt;
  Place place = std::move(from.back());
  from.pop_back();
  const std::optional<Pause> pause = std::exchange(place.pause, std::nullopt);
  to.emplace_back(here_).pause = pause ? std::optional(now) : std::nullopt;
  // Within one map only the view goes back; colours and parameters stay as they are now.
  if (!pause && place.scene.model == scene().model && place.scene.axes == scene().axes) {
    const Size size = place.scene.size;
    place.scene = with_view_of(scene(), place.scene);
    place.scene.size = size;
  }
  if (place.scene.size != scene().size) held_cell_size_.reset();
  here_ = place;
  fit_frame();
  if (is_locked())
    here_.frame = {place.frame.centre, frame().span * (place.frame.span.y / frame().span.y),
                   frame().rotation};
  return pause;
}

}  // namespace swingmap
