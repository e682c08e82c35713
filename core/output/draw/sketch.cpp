#include "core/output/draw/sketch.hpp"

#include <algorithm>

namespace swingmap {

std::array<std::string, 2> portrait_labels(const Model& model) {
  const auto label = [&](std::string_view name) {
    return std::string(model.variables[model.index_of(name)].label);
  };
  if (model.state_size == 1) return {"t", std::string(model.variables[0].label)};
  return {label(model.default_axes[0]), label(model.default_axes[1])};
}

Sketch::Sketch(const Study& study)
    : model_(*study.model), values_(study.values), constants_(model_.constants(study.values)) {}

std::vector<Shape> Sketch::shapes(const State& state, double time) const {
  if (!is_portrait()) return model_.shapes(values_, constants_, state, time);
  const auto [x, y] = portrait_place(model_, state.data(), time);
  const glm::dvec2 place(x, y);
  return {{Shape::Kind::point, place, place}};
}

std::vector<glm::dvec2> Sketch::pens(const State& state, double time) const {
  const std::vector<Shape> all = shapes(state, time);
  std::vector<glm::dvec2> places;
  glm::dvec2 last = all.back().to;
  for (const Shape& shape : all) {
    if (shape.kind == Shape::Kind::trail) places.push_back(shape.to);
    if (shape.kind == Shape::Kind::point) last = shape.to;
  }
  return places.empty() ? std::vector{last} : places;
}

std::array<glm::dvec2, 2> Sketch::bounds(const Track& track) const {
  constexpr std::size_t most_looks = 200;
  std::vector<glm::dvec2> places;
  const auto look_at = [&](const State& state, double time) {
    for (const Shape& shape : shapes(state, time))
      places.insert(places.end(), {shape.from, shape.to});
  };
  // Arms get room to swing right round.
  for (int quarter = 0; quarter < 4; ++quarter) {
    State pose = track.states.front();
    for (const std::size_t i : model_.angles)
      pose[i] = pi * (is_portrait() ? quarter % 2 * 1.998 - 0.999 : quarter / 2.0);
    look_at(pose, 0);
  }
  const auto is_lost = [](glm::dvec2 place) { return !std::isfinite(place.x + place.y); };
  const auto reach_of = [](glm::dvec2 place) { return glm::length(place); };
  std::erase_if(places, is_lost);
  const double first_reach = places.empty() ? 0 : reach_of(std::ranges::max(places, {}, reach_of));
  for (std::size_t i = 0; i < track.states.size(); i += 1 + track.states.size() / most_looks)
    look_at(track.states[i], track.time_of(i));
  std::erase_if(places, is_lost);
  if (places.empty()) return {glm::dvec2(-1), glm::dvec2(1)};
  std::ranges::sort(places, {}, reach_of);
  const double limit = 4 * std::max(first_reach, reach_of(places[places.size() * 4 / 5]));
  std::array corners{places[0], places[0]};
  for (const glm::dvec2 place : places) {
    if (reach_of(place) <= limit)
      corners = {glm::min(corners[0], place), glm::max(corners[1], place)};
  }
  return corners;
}

}  // namespace swingmap
