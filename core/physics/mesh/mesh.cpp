#include "core/physics/mesh/mesh.hpp"

#include <algorithm>
#include <map>

#include "core/base/error.hpp"
#include "core/graph/portable.hpp"
#include "core/physics/coupled/coupling.hpp"

namespace swingmap {
namespace {

/// Friction holds a slow point back at no more than this many times the hardness, in 1/s.
constexpr double firmest_grip = 3;

/// The angle between two faces, as in Bridson, Marino and Fedkiw (2003).
struct Fold {
  glm::dvec2 turn;                   ///< Its cosine and sine; it is 0 when they lie flat.
  std::array<glm::dvec3, 4> slopes;  ///< Its gradient, by each of the hinge's points.
};

inline Fold fold_of(const Mesh::Points& x, const std::array<std::uint32_t, 4>& points) {
  const glm::dvec3 edge = x[points[1]] - x[points[0]];
  const glm::dvec3 left = x[points[2]] - x[points[0]];
  const glm::dvec3 right = x[points[3]] - x[points[0]];
  const glm::dvec3 first = glm::cross(edge, left);
  const glm::dvec3 second = glm::cross(right, edge);
  const double edge_square = glm::dot(edge, edge);
  const double first_square = glm::dot(first, first);
  const double second_square = glm::dot(second, second);
  const double length = std::sqrt(edge_square);
  const double per_both = 1 / std::sqrt(first_square * second_square);
  const double scale = length * per_both * per_both;
  const glm::dvec3 by_left = scale * second_square * first;
  const glm::dvec3 by_right = scale * first_square * second;
  const glm::dvec3 by_end =
      (glm::dot(left, edge) * by_left + glm::dot(right, edge) * by_right) * (-1 / edge_square);
  return {per_both * glm::dvec2(glm::dot(first, second), length * glm::dot(first, right)),
          {-by_end - by_left - by_right, by_end, by_left, by_right}};
}

}  // namespace

Mesh::Mesh(Surface its_surface, Physics its_physics, std::vector<std::uint32_t> its_pinned)
    : surface(std::move(its_surface)),
      physics(its_physics),
      pinned(std::move(its_pinned)),
      volume_(volume_of(surface.points)) {
  struct Sides {
    std::vector<std::uint32_t> far_corners;
    int balance = 0;  ///< The faces that run one way along it, less those that run the other.
  };
  std::map<std::pair<std::uint32_t, std::uint32_t>, Sides> edges;
  for (const auto& [from, to] : surface.lines) edges.try_emplace(std::minmax(from, to));
  for (const auto& face : surface.faces) {
    for (std::size_t i = 0; i < 3; ++i) {
      Sides& sides = edges[std::minmax(face[i], face[(i + 1) % 3])];
      sides.far_corners.push_back(face[(i + 2) % 3]);
      sides.balance += face[i] < face[(i + 1) % 3] ? 1 : -1;
    }
  }
  bool is_closed = volume_ != 0;
  for (const auto& [ends, sides] : edges) {
    const auto [from, to] = ends;
    springs_.push_back(
        {{from, to},
         (1 - physics.tension) * glm::distance(surface.points[from], surface.points[to])});
    is_closed = is_closed && sides.balance == 0;
    if (sides.far_corners.size() != 2 || physics.bending == 0) continue;
    const std::array points{from, to, sides.far_corners[0], sides.far_corners[1]};
    // A face with no area has no direction to bend from.
    if (const glm::dvec2 turn = fold_of(surface.points, points).turn; std::isfinite(turn.x))
      hinges_.push_back({points, turn});
  }
  if (physics.pressure > 0 && !is_closed)
    throw InputError(
        "pressure needs a closed surface, whose faces all look the same way. Set it to 0, or "
        "choose a ball.");
}

Mesh::Points Mesh::part_of(std::span<const double> state, std::size_t part) {
  Points points;
  for (std::size_t i = part; i < state.size(); i += 6)
    points.emplace_back(state[i], state[i + 2], state[i + 4]);
  return points;
}

void Mesh::put_part(const Points& points, std::size_t part, std::span<double> state) {
  for (std::size_t i = 0; i < 3 * points.size(); ++i)
    state[2 * i + part] = points[i / 3][static_cast<int>(i % 3)];
}

double Mesh::volume_of(const Points& places) const {
  double sum = 0;
  for (const auto& [a, b, c] : surface.faces)
    sum +=
        glm::dot(places[a] - places[0], glm::cross(places[b] - places[a], places[c] - places[a]));
  return sum / 6;
}

double Mesh::squeeze_of(const Points& places) const {
  return portable::log(volume_ / volume_of(places));
}

std::array<Mesh::Contact, 2> Mesh::contacts_at(glm::dvec3 place) const {
  std::array<Contact, 2> contacts{{{{0, 1, 0}, physics.floor ? *physics.floor - place.y : 0}, {}}};
  if (const double square = glm::dot(place, place); square < physics.sphere * physics.sphere) {
    const double distance = std::sqrt(square);
    contacts[1] = {place / distance, physics.sphere - distance};
  }
  return contacts;
}

double Mesh::depth_at(glm::dvec3 place) const {
  return std::ranges::max(contacts_at(place), {}, &Contact::depth).depth;
}

void Mesh::accelerate(const Points& places, const Points& velocities, Points& accelerations) const {
  const double per_mass = 1 / point_mass();
  accelerations.resize(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    glm::dvec3 own = glm::dvec3(0, -physics.gravity, 0) - physics.drag * velocities[i];
    for (const auto& [outward, depth] : contacts_at(places[i])) {
      if (depth <= 0) continue;
      const double push = physics.hardness * physics.hardness * depth;
      const glm::dvec3 slip = velocities[i] - glm::dot(velocities[i], outward) * outward;
      own += push * outward - std::min(firmest_grip * physics.hardness,
                                       physics.friction * push / (glm::length(slip) + 1e-300)) *
                                  slip;
    }
    accelerations[i] = own;
  }
  for (const auto& [ends, length] : springs_) {
    const glm::dvec3 along = places[ends[1]] - places[ends[0]];
    const double per_length = 1 / glm::length(along);
    const double parting = glm::dot(velocities[ends[1]] - velocities[ends[0]], along) * per_length;
    const glm::dvec3 pull =
        per_mass *
        (physics.stiffness * (1 - length * per_length) + physics.damping * parting * per_length) *
        along;
    accelerations[ends[0]] += pull;
    accelerations[ends[1]] -= pull;
  }
  for (const auto& [points, rest] : hinges_) {
    const auto [turn, slopes] = fold_of(places, points);
    const double torque = per_mass * physics.bending * (turn.y * rest.x - turn.x * rest.y);
    for (std::size_t i = 0; i < points.size(); ++i) accelerations[points[i]] -= torque * slopes[i];
  }
  if (physics.pressure > 0) {
    const double push = per_mass * physics.pressure *
                        portable::exp(physics.firmness * squeeze_of(places)) /
                        std::copysign(6, volume_);
    for (const auto& face : surface.faces) {
      const glm::dvec3 outward =
          push * glm::cross(places[face[1]] - places[face[0]], places[face[2]] - places[face[0]]);
      for (const std::uint32_t corner : face) accelerations[corner] += outward;
    }
  }
  for (const std::uint32_t point : pinned) accelerations[point] = glm::dvec3(0);
}

void Mesh::step(std::span<double> state, double h, int count) const {
  using Both = std::array<Points, 2>;
  Both start{part_of(state, 0), part_of(state, 1)};
  Both now = start;
  Both end = start;
  Points accelerations;
  for (int stages = 0; stages < count * Coupling::stages; ++stages) {
    const StageOfStep<double> stage = Coupling().stage(stages % Coupling::stages, 0, h);
    accelerate(now[0], now[1], accelerations);
    for (std::size_t part = 0; part < 2; ++part) {
      const Points& slopes = part == 0 ? now[1] : accelerations;
      for (std::size_t i = 0; i < slopes.size(); ++i) {
        end[part][i] += stage.weight * slopes[i];
        if (stage.is_last > 0) start[part][i] = end[part][i];
        now[part][i] = start[part][i] + stage.reach * slopes[i];
      }
    }
  }
  put_part(start[0], 0, state);
  put_part(start[1], 1, state);
}

double Mesh::energy(std::span<const double> state) const {
  const Points places = part_of(state, 0);
  const Points velocities = part_of(state, 1);
  const auto half_square = [](double x) { return x * x / 2; };
  double sum = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    sum += point_mass() * (half_square(glm::length(velocities[i])) + physics.gravity * places[i].y);
    for (const Contact& contact : contacts_at(places[i]))
      sum += point_mass() * half_square(physics.hardness * std::max(contact.depth, 0.0));
  }
  for (const auto& [ends, length] : springs_)
    sum +=
        physics.stiffness * half_square(glm::distance(places[ends[0]], places[ends[1]]) - length);
  for (const auto& [points, rest] : hinges_)
    sum += physics.bending * (1 - glm::dot(fold_of(places, points).turn, rest));
  if (physics.pressure == 0) return sum;
  const double excess = physics.firmness - 1;
  const double squeeze = squeeze_of(places);
  return sum + physics.pressure * std::abs(volume_) *
                   (excess == 0 ? squeeze : std::expm1(excess * squeeze) / excess);
}

// Gershgorin's bound, with each point's springs spread over two directions.
double Mesh::fastest_rate() const {
  const Points& x = surface.points;
  std::vector<double> stiffnesses(x.size());
  std::vector<double> dampings(x.size());
  for (const auto& [ends, length] : springs_) {
    for (const std::uint32_t end : ends) {
      const double share = surface.lines.empty() ? 1 : 2;
      stiffnesses[end] += share * physics.stiffness * (1 + physics.tension) +
                          physics.pressure * glm::distance(x[ends[0]], x[ends[1]]);
      dampings[end] += share * physics.damping;
    }
  }
  for (const auto& [points, rest] : hinges_) {
    const std::array<glm::dvec3, 4> slopes = fold_of(x, points).slopes;
    double all = 0;
    for (const glm::dvec3 slope : slopes) all += glm::length(slope);
    for (std::size_t i = 0; i < points.size(); ++i)
      stiffnesses[points[i]] += physics.bending * all * glm::length(slopes[i]);
  }
  double gas = 0;
  for (const auto& [a, b, c] : surface.faces) {
    const glm::dvec3 twice_the_area = glm::cross(x[b] - x[a], x[c] - x[a]);
    if (physics.pressure > 0)
      gas += physics.firmness * physics.pressure * glm::dot(twice_the_area, twice_the_area) /
             std::abs(2 * volume_);
  }
  const double contact = physics.floor || physics.sphere > 0 ? physics.hardness : 0;
  const double ringing =
      std::sqrt((std::ranges::max(stiffnesses) + gas) / point_mass() + contact * contact);
  return std::max(ringing, std::ranges::max(dampings) / point_mass() + physics.drag +
                               (physics.friction > 0 ? firmest_grip * contact : 0));
}

double Mesh::fastest_decay() const { return 2 * physics.damping / point_mass() + physics.drag / 2; }

}  // namespace swingmap
