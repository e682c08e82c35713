#pragma once

// The other models at their defaults, undamped, as textbooks give them. They share no code with
// core/, and serve as independent truth and as the benchmarks' baselines.

#include <array>
#include <cmath>
#include <glm/glm.hpp>

namespace swingmap::testing {

inline constexpr double textbook_g = 9.81;

struct TextbookSimple {
  using State = std::array<double, 2>;
  [[nodiscard]] static State slope(const State& s) { return {s[1], -textbook_g * std::sin(s[0])}; }
};

struct TextbookTriple {
  using State = std::array<double, 6>;
  [[nodiscard]] static State slope(const State& s) {
    glm::dmat3 mass(0);
    glm::dvec3 force(0);
    for (int i = 0; i < 3; ++i) {
      mass[i][i] = 3 - i;
      force[i] -= (3 - i) * textbook_g * std::sin(s.at(2 * std::size_t(i)));
      for (int j = i + 1; j < 3; ++j) {
        const double* const upper = &s.at(2 * std::size_t(i));
        const double* const lower = &s.at(2 * std::size_t(j));
        const double sine = (3 - j) * std::sin(upper[0] - lower[0]);
        mass[i][j] = mass[j][i] = (3 - j) * std::cos(upper[0] - lower[0]);
        force[i] -= sine * lower[1] * lower[1];
        force[j] += sine * upper[1] * upper[1];
      }
    }
    const glm::dvec3 alpha = glm::inverse(mass) * force;
    return {s[1], alpha[0], s[3], alpha[1], s[5], alpha[2]};
  }
};

struct TextbookElastic {
  using State = std::array<double, 8>;
  [[nodiscard]] static State slope(const State& s) {
    const auto& [t1, w1, t2, w2, r1, v1, r2, v2] = s;
    const double pull1 = 100 * (r1 - 1);
    const double pull2 = 100 * (r2 - 1);
    const double sine = std::sin(t1 - t2);
    const double cosine = std::cos(t1 - t2);
    return {w1, (-textbook_g * std::sin(t1) - pull2 * sine - 2 * v1 * w1) / r1,
            w2, (pull1 * sine - 2 * v2 * w2) / r2,
            v1, r1 * w1 * w1 + textbook_g * std::cos(t1) - pull1 + pull2 * cosine,
            v2, r2 * w2 * w2 + pull1 * cosine - 2 * pull2};
  }
};

struct TextbookSpace {
  using State = std::array<double, 4>;
  [[nodiscard]] static State slope(const State& s) {
    const auto& [t1, w1, t2, w2] = s;
    const glm::dvec2 arm1(std::sin(t1), -std::cos(t1));
    const glm::dvec2 arm2(std::sin(t2), -std::cos(t2));
    const auto pull = [](glm::dvec2 place) {
      const glm::dvec2 toward = glm::dvec2(0, -3) - place;
      const double square = glm::dot(toward, toward) + 0.25;
      return 40 / (square * std::sqrt(square)) * toward;
    };
    const auto moment = [](glm::dvec2 arm, glm::dvec2 force) {
      return arm.x * force.y - arm.y * force.x;
    };
    const glm::dvec2 lower = pull(arm1 + arm2);
    const double sine = std::sin(t1 - t2);
    const double cosine = std::cos(t1 - t2);
    const double torque1 = moment(arm1, pull(arm1) + lower) - w2 * w2 * sine;
    const double torque2 = moment(arm2, lower) + w1 * w1 * sine;
    const double below = 2 - cosine * cosine;
    return {w1, (torque1 - cosine * torque2) / below, w2, (2 * torque2 - cosine * torque1) / below};
  }
};

}  // namespace swingmap::testing
