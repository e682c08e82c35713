#pragma once

#include "core/plan/stepping/probe.hpp"

namespace swingmap {

/// Tries ways of stepping on a scene's pendulums, and finds those that keep their energy.
class Examiner {
 public:
  /// Some pendulums, and the most that they may drift: `question.enough`.
  struct Exam {
    Sample sample;
    ProbeQuestion question;
  };

  explicit Examiner(std::vector<Exam> exams = {}) : exams_(std::move(exams)) {}
  /// For masses and springs that ring at up to `rate` rad/s, which need no trial: RK4 takes a known
  /// share of a vibration's energy in each step.
  Examiner(double rate, const ProbeQuestion& question) : exams_{{{}, question}}, rate_(rate) {}

  /// Typed equations may truly run away to infinity, which no step mends. This leaves out the
  /// pendulums that do so at a step of RK4 that suits their demands, and at a quarter of that.
  void excuse_runaways(const Number& suited_step);

  /// The most that any exam finds, with no run cut short.
  [[nodiscard]] ProbeResult worst(const Stepping& stepping) const;
  [[nodiscard]] bool passes(const Stepping& stepping) const;

  /// These go down in doubles, from the stepping itself, to the first that passes. The step about
  /// halves each time, and stays above `shortest`.
  [[nodiscard]] std::optional<Stepping> shortened(Stepping stepping, double shortest) const;
  [[nodiscard]] std::optional<Stepping> tightened(Stepping stepping) const;

 private:
  /// A `whole` run is never cut short.
  [[nodiscard]] ProbeResult result_of(const Exam& exam, const Stepping& stepping, bool whole) const;

  std::vector<Exam> exams_;
  std::optional<double> rate_;
};

/// The largest of 1, 2, 2.5 or 5 times a power of ten that is within `longest`.
Number round_step(double longest);

}  // namespace swingmap
