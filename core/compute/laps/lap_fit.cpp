#include "core/compute/laps/lap_fit.hpp"

#include <glm/geometric.hpp>
#include <numeric>

#include "core/graph/portable.hpp"

namespace swingmap {
namespace {

/// Total degrees: for the place, and for the duration and the sum, which need few digits.
constexpr int place_degree = 7;
constexpr int rough_degree = 3;
/// The sum is a quadratic form in the nudge, so these six nudges tell all of it.
constexpr std::array<glm::dvec3, 6> node_nudges{
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}}};
/// Two thirds more than there are terms, so that what the fit leaves over is a fair check of it.
constexpr std::size_t lap_nodes = 198;
/// A fair fit misses by less than this share of its box.
constexpr double roughest_fit = 1e-4;

/// The powers of each term, in the order of nested Horner sums.
std::vector<glm::ivec3> terms_of(int degree) {
  std::vector<glm::ivec3> terms;
  for (int i = degree; i >= 0; --i) {
    for (int j = degree - i; j >= 0; --j) {
      for (int k = degree - i - j; k >= 0; --k) terms.emplace_back(i, j, k);
    }
  }
  return terms;
}

Expr polynomial(const Expr*& coefficient, int degree, std::span<const Expr> at) {
  if (at.empty()) return *coefficient++;
  Expr sum;
  for (int power = degree; power >= 0; --power) {
    const Expr inner = polynomial(coefficient, degree - power, at.subspan(1));
    sum = sum * at.front() + inner;
  }
  return sum;
}

/// Evenly scattered, and crowded toward the faces as Chebyshev's points are.
glm::dvec3 lap_node(std::size_t index) {
  const std::size_t group = index % node_nudges.size();
  const std::size_t place = group * (lap_nodes / node_nudges.size()) + index / node_nudges.size();
  // The inverse powers of the root of x⁴ = x + 1, which play the golden ratio's part in space.
  const glm::dvec3 share =
      glm::fract(0.5 + static_cast<double>(place) *
                           glm::dvec3(0.8191725133961645, 0.6710436067037893, 0.5497004779019703));
  return {portable::cos(pi * share.x), portable::cos(pi * share.y), portable::cos(pi * share.z)};
}

/// Least squares on every `stride`th node from `first`, by Gram–Schmidt. Its sums are in a fixed
/// order, so that a map has the same bits everywhere.
class NodeFitter {
 public:
  NodeFitter(int degree, std::size_t first, std::size_t stride) : first_(first), stride_(stride) {
    for (const glm::ivec3 term : terms_of(degree)) {
      std::vector<double> column;
      for (std::size_t i = first; i < lap_nodes; i += stride) {
        double& product = column.emplace_back(1);
        const glm::dvec3 node = lap_node(i);
        for (int axis = 0; axis < 3; ++axis) {
          for (int power = 0; power < term[axis]; ++power) product *= node[axis];
        }
      }
      std::vector<double> parts = take_parts(column);
      const std::vector<double> more = take_parts(column);
      std::ranges::transform(parts, more, parts.begin(), std::plus());
      parts.push_back(
          std::sqrt(std::inner_product(column.begin(), column.end(), column.begin(), 0.0)));
      for (double& entry : column) entry /= parts.back();
      basis_.push_back(std::move(column));
      triangle_.push_back(std::move(parts));
    }
  }

  /// Appends the coefficients, and returns the worst miss.
  double fit(const std::function<double(std::size_t node)>& value,
             std::vector<double>& numbers) const {
    std::vector<double> rest;
    for (std::size_t i = first_; i < lap_nodes; i += stride_) rest.push_back(value(i));
    std::vector<double> parts = take_parts(rest);
    for (std::size_t j = parts.size(); j-- > 0;) {
      parts[j] /= triangle_[j][j];
      for (std::size_t i = 0; i < j; ++i) parts[i] -= parts[j] * triangle_[j][i];
    }
    numbers.insert(numbers.end(), parts.begin(), parts.end());
    return std::abs(std::ranges::max(rest, {}, [](double miss) { return std::abs(miss); }));
  }

 private:
  std::vector<double> take_parts(std::vector<double>& values) const {
    std::vector<double> parts;
    for (const std::vector<double>& unit : basis_) {
      const double part =
          parts.emplace_back(std::inner_product(unit.begin(), unit.end(), values.begin(), 0.0));
      for (std::size_t i = 0; i < values.size(); ++i) values[i] -= part * unit[i];
    }
    return parts;
  }

  std::size_t first_;
  std::size_t stride_;
  std::vector<std::vector<double>> basis_;
  std::vector<std::vector<double>> triangle_;
};

/// For the place, for the duration, and then for each of node_nudges.
const std::vector<NodeFitter>& node_fitters() {
  static const std::vector<NodeFitter> fitters = [] {
    std::vector<NodeFitter> all{{place_degree, 0, 1}, {rough_degree, 0, 1}};
    for (std::size_t i = 0; i < node_nudges.size(); ++i)
      all.emplace_back(rough_degree, i, node_nudges.size());
    return all;
  }();
  return fitters;
}

/// Some of a box's pendulums, after their return.
class Returns {
 public:
  Returns(const Gate& gate, const LapBox& box, double duration, const LapFollower& follow,
          std::span<const glm::dvec3> nodes)
      : gate_(gate), duration_(duration), records_(nodes.size()) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      records_[i].phase = {{box.middle + box.half * nodes[i], 0},
                           {box.half * node_nudges[i % node_nudges.size()], 0}};
      records_[i].status = LapRecord::Status::on_gate;
    }
    follow(records_, duration - margin_, duration + margin_);
  }

  const LapRecord& operator[](std::size_t i) const { return records_[i]; }
  [[nodiscard]] bool came(std::size_t i) const {
    return records_[i].status == LapRecord::Status::on_gate &&
           std::abs(records_[i].time - duration_) <= margin_;
  }
  [[nodiscard]] bool all_came() const {
    for (std::size_t i = 0; i < records_.size(); ++i) {
      if (!came(i)) return false;
    }
    return true;
  }
  /// From where the first came to.
  [[nodiscard]] glm::dvec3 offset(std::size_t i) const {
    return gate_.shortest(records_[i].phase.point - records_[0].phase.point);
  }

 private:
  const Gate& gate_;
  double duration_;
  /// Less than any time between two crossings.
  double margin_ = gate_.is_driven() ? gate_.period / 2 : gate_.tick;
  std::vector<LapRecord> records_;
};

/// Those that count for much beside the greatest.
glm::bvec3 leading_axes(const glm::dvec3& sizes) {
  return glm::greaterThanEqual(sizes, glm::dvec3(0.35 * std::max({sizes.x, sizes.y, sizes.z})));
}

/// What a few pendulums show of a box, at little cost.
struct Scouting {
  bool all_came;
  glm::bvec3 wildest;  ///< The axes along which some do not come back, or else they move most.
};

Scouting scouted(const Gate& gate, const LapBox& box, const LapGuide& guide,
                 const LapFollower& follow) {
  std::vector<glm::dvec3> scouts(7, (guide.point - box.middle) / box.half);
  for (int i = 0; i < 6; ++i) scouts[1 + i][i / 2] = i % 2 * 2 - 1;
  for (int i = 0; i < 8; ++i) scouts.push_back(glm::dvec3(i % 2, i / 2 % 2, i / 4) * 2.0 - 1.0);
  const Returns returns(gate, box, guide.duration, follow, scouts);
  glm::dvec3 moves(0);
  for (int i = 0; i < 6; ++i) {
    const glm::dvec3 offset = returns.offset(1 + i);
    moves[i / 2] += returns.came(1 + i) ? std::hypot(offset.y, offset.z) : 1e3;
  }
  return {returns.all_came(), leading_axes(moves)};
}

/// How much each axis bears on a polynomial's highest terms.
glm::dvec3 tails_of(const double* coefficients) {
  static const std::vector<glm::ivec3> terms = terms_of(place_degree);
  glm::dvec3 tails(0);
  for (const glm::ivec3 term : terms) {
    const double size = std::abs(*coefficients++);
    if (term.x + term.y + term.z == place_degree) tails += size * glm::dvec3(term);
  }
  return tails;
}

}  // namespace

std::size_t lap_fit_size() {
  return 8 + 2 * terms_of(place_degree).size() +
         (1 + node_nudges.size()) * terms_of(rough_degree).size();
}

LapFit fit_lap(const Gate& gate, const LapBox& box, const LapGuide& guide,
               const LapFollower& follow) {
  const Scouting scouting = scouted(gate, box, guide, follow);
  LapFit fit{.box = box, .splits = scouting.wildest};
  if (!scouting.all_came) return fit;
  static const std::vector<glm::dvec3> nodes = [] {
    std::vector<glm::dvec3> all;
    for (std::size_t i = 0; i < lap_nodes; ++i) all.push_back(lap_node(i));
    return all;
  }();
  const Returns returns(gate, box, guide.duration, follow, nodes);
  if (!returns.all_came()) return fit;

  const glm::dvec3 scale = 1.0 / box.half;
  const glm::dvec4& first = returns[0].phase.point;
  fit.numbers = {box.middle.x, box.middle.y, box.middle.z,        scale.x,
                 scale.y,      scale.z,      first[Gate::across], first[Gate::aside]};
  const std::size_t head = fit.numbers.size();
  const std::vector<NodeFitter>& fitters = node_fitters();
  const auto fit_place = [&](int axis) {
    return fitters[0].fit([&](std::size_t i) { return returns.offset(i)[axis]; }, fit.numbers);
  };
  const std::array misses{fit_place(Gate::across), fit_place(Gate::aside)};
  // A satellite may be far longer one way than the other, and so then are its errors. This
  // finds its shape from how much each coordinate moves the other.
  const std::size_t count = (fit.numbers.size() - head) / 2;
  const double* const across = &fit.numbers[head];
  const double* const aside = across + count;
  const double shear =
      std::abs(aside[count - place_degree - 2] * scale.y / (across[count - 2] * scale.z));
  const double shape = generic::clamp(std::sqrt(shear), 1, 100);
  fit.error = std::max(misses[0], misses[1] / shape);
  fit.is_fair = fit.error < roughest_fit * std::max(box.half.y, box.half.z / shape);
  if (fit.is_fair) fit.splits = leading_axes(tails_of(across) + tails_of(aside) / shape);
  fitters[1].fit([&](std::size_t i) { return returns[i].time; }, fit.numbers);
  for (const NodeFitter& fitter : std::span(fitters).subspan(2))
    fitter.fit([&](std::size_t i) { return returns[i].sum; }, fit.numbers);
  return fit;
}

Leap<Expr> leap_graph(const Exprs& numbers, const Exprs& point, const Exprs& nudge) {
  Exprs at;
  Exprs by;
  for (std::size_t i = 0; i < 3; ++i) {
    at.push_back((point[i] - numbers[i]) * numbers[3 + i]);
    by.push_back(nudge[i] * numbers[3 + i]);
  }
  const Expr* coefficient = &numbers[8];
  Leap<Expr> leap;
  for (std::size_t i = 0; i < 2; ++i) {
    const Expr offset = polynomial(coefficient, place_degree, at);
    leap.point.at(i) = numbers[6 + i] + offset;
    // One variable at a time, the outer ones' derivatives cost next to nothing.
    for (std::size_t axis = 0; axis < 3; ++axis)
      leap.nudge.at(i) = leap.nudge.at(i) + by[axis] * tangents({offset}, {at[axis]}, {1})[0];
  }
  leap.duration = polynomial(coefficient, rough_degree, at);
  Exprs sums;
  for (std::size_t i = 0; i < node_nudges.size(); ++i)
    sums.push_back(polynomial(coefficient, rough_degree, at));
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    leap.sum =
        leap.sum + sums[i] * by[i] * by[i] + (sums[3 + i] - sums[j] - sums[k]) * by[j] * by[k];
  }
  leap.sum = max(leap.sum, 0);
  return leap;
}

}  // namespace swingmap
