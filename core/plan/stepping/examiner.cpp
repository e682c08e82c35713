#include "core/plan/stepping/examiner.hpp"

#include <fmt/format.h>

namespace swingmap {

ProbeResult Examiner::result_of(const Exam& exam, const Stepping& stepping, bool whole) const {
  ProbeQuestion question = exam.question;
  if (whole) question.enough = never;
  if (!rate_) return probe(exam.sample, stepping, question);
  const double steps = question.time / stepping.dt.value();
  const double turn = *rate_ * stepping.dt.value();
  const double cube = turn * turn * turn;
  return {std::min(1.0, steps * cube * cube / 72), steps};
}

void Examiner::excuse_runaways(const Number& suited_step) {
  for (Exam& exam : exams_) {
    if (rate_ || !exam.sample.model->may_run_away()) return;
    const auto lost = result_of(exam, {&integrators::rk4, suited_step}, true).lost;
    if (lost.none()) continue;
    const Stepping finer{&integrators::rk4, Number(suited_step.value() / 4), {}, false};
    exam.sample = exam.sample.without(lost & result_of(exam, finer, true).lost);
  }
}

ProbeResult Examiner::worst(const Stepping& stepping) const {
  ProbeResult most;
  for (const Exam& exam : exams_) {
    const ProbeResult one = result_of(exam, stepping, true);
    most = {std::max(most.drift, one.drift), std::max(most.steps, one.steps)};
  }
  return most;
}

bool Examiner::passes(const Stepping& stepping) const {
  return std::ranges::all_of(exams_, [&](const Exam& exam) {
    return result_of(exam, stepping, false).drift <= exam.question.enough;
  });
}

std::optional<Stepping> Examiner::shortened(Stepping stepping, double shortest) const {
  stepping.single = false;
  for (; stepping.dt.value() >= shortest; stepping.dt = round_step(0.51 * stepping.dt.value())) {
    if (passes(stepping)) return stepping;
  }
  return std::nullopt;
}

std::optional<Stepping> Examiner::tightened(Stepping stepping) const {
  stepping.single = false;
  for (; stepping.tolerance.value() >= 1e-13;
       stepping.tolerance = round_step(0.0101 * stepping.tolerance.value())) {
    if (passes(stepping)) return stepping;
  }
  return std::nullopt;
}

Number round_step(double longest) {
  const auto exponent = static_cast<int>(std::floor(std::log10(std::max(longest, 1e-300))));
  Number step;
  for (const char* digits : {"5", "2.5", "2", "1"}) {
    step = Number(Number::parse(fmt::format("{}e{}", digits, exponent)).value());
    if (step.value() <= longest) break;
  }
  return step;
}

}  // namespace swingmap
