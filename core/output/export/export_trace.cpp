#include "core/output/export/export_trace.hpp"

#include "core/base/error.hpp"
#include "core/compute/trace/chain_run.hpp"
#include "core/output/draw/chain.hpp"
#include "core/output/draw/chain_plots.hpp"
#include "core/output/draw/swing_plots.hpp"
#include "core/output/formats/csv.hpp"
#include "core/physics/systems/system_text.hpp"

namespace swingmap {
namespace {

class PendulumSource final : public TraceSource {
 public:
  PendulumSource(const Plan& plan, bool fixed_step)
      : model_(*plan.kernel.model), constants_(plan.constants), unit_(plan.scene.angle_unit) {
    study_.model = study_.track.model = &model_;
    study_.values = start_values(plan.scene);
    if (model_.has.check_start) model_.has.check_start(study_.values);
    trajectory_ =
        plan.is_deep() ? exact_trajectory(plan)
        : fixed_step
            ? fixed_step_trajectory(model_, study_.values, *plan.kernel.integrator, plan.dt.value())
            : adaptive_trajectory(model_, study_.values,
                                  plan.scene.tolerance.value_or(Number(trace_tolerance)).value(),
                                  plan.kernel.adapts() ? plan.scene.integrator : nullptr);
  }

  [[nodiscard]] std::string columns() const override {
    return state_columns(model_) + (model_.has.energy ? ",energy" : "");
  }

  [[nodiscard]] double smooth_step() const override {
    return smooth_interval(model_, study_.values);
  }

  std::vector<double> row_at(double time) override {
    state_ = trajectory_->state_at(time);
    std::vector<double> row(state_.begin(), state_.begin() + model_.shown_size);
    if (model_.has.energy)
      row.push_back(std::isnan(state_[0]) ? blown_up
                                          : model_.energy(constants_, state_.data(), time));
    return row;
  }

  void keep(double interval) override {
    study_.track.interval = interval;
    if (!std::isnan(state_[0])) study_.track.states.push_back(state_);
  }

  [[nodiscard]] std::vector<Plot> plots() const override {
    std::vector<Plot> all;
    for (const VariableGroup& group : variable_groups(model_, unit_)) all.push_back(plot_of(group));
    const std::vector<std::array<std::size_t, 2>> pairs = phase_pairs(model_);
    for (const auto& pair : std::span(pairs).first(std::min<std::size_t>(pairs.size(), 3))) {
      const auto title = [&](std::size_t i) {
        return title_of(model_.variables[i].label, model_.variables[i], unit_);
      };
      const Swing swing{"", arm_colour(&pair - pairs.data()), &study_, &study_.track};
      Plot& portrait = all.emplace_back(Plot{
          title(pair[0]), title(pair[1]), {phase_series(swing, pair, {0, never, never}, unit_)}});
      portrait.stands_aside = true;
    }
    return all;
  }

  void draw(Canvas& canvas, Rect box, std::size_t row) const override {
    const Swing swing{"", ink::warning, &study_, &study_.track};
    const double time = study_.track.time_of(row);
    const Rig rig(canvas, box, {&swing, 1});
    rig.draw_guides();
    rig.draw_path(swing, std::max(0.0, time - 100 * smooth_step()), time, true);
    rig.draw_arms(swing, time);
  }

 private:
  [[nodiscard]] Plot plot_of(const VariableGroup& group) const {
    const Track& track = study_.track;
    const double factor = shown_per_unit(model_.variables[group.members[0]], unit_);
    Plot plot = time_plot(group.title, {0, std::max(track.duration(), 1e-9)});
    for (const std::size_t i : group.members) {
      const Rgba colour = arm_colour(plot.series.size());
      Series& series =
          plot.series.emplace_back(Series{std::string(model_.variables[i].label), colour, {}});
      for (std::size_t sample = 0; sample < track.states.size(); ++sample) {
        series.points.emplace_back(track.time_of(sample), factor * track.states[sample][i]);
      }
    }
    return plot;
  }

  const Model& model_;
  Constants constants_;
  AngleUnit unit_;
  std::unique_ptr<Trajectory> trajectory_;
  State state_;
  Study study_;
};

class ChainSource final : public TraceSource {
 public:
  ChainSource(const Plan& plan, bool fixed_step)
      : run_(plan, !fixed_step),
        drawing_(plan),
        count_(plan.size().count()),
        smooth_step_(0.2 / std::max(4.0, plan.demands.frequency)) {}

  [[nodiscard]] std::string columns() const override {
    std::string names = name_in_chain(0);
    for (std::size_t i = 1; i < 2 * count_; ++i) names += "," + name_in_chain(i);
    return names + ",energy";
  }
  [[nodiscard]] double smooth_step() const override { return smooth_step_; }

  std::vector<double> row_at(double time) override {
    last_ = {time, run_.state_at(time)};
    std::vector<double> row = last_.state;
    row.push_back(run_.energy());
    return row;
  }

  void keep(double /*interval*/) override { samples_.push_back(last_); }

  [[nodiscard]] std::vector<Plot> plots() const override {
    const double end = std::max(samples_.back().time, 1e-9);
    return {chain_time_plot(samples_, false, 0, end), chain_time_plot(samples_, true, 0, end)};
  }

  void draw(Canvas& canvas, Rect box, std::size_t row) const override {
    drawing_.draw(canvas, box, samples_.at(row).state, samples_.at(row).time);
  }

 private:
  ChainRun run_;
  ChainDrawing drawing_;
  std::size_t count_;
  double smooth_step_;
  ChainSample last_{};
  std::deque<ChainSample> samples_;
};

/// A mesh's centre of mass, and its energy.
class MeshSource final : public TraceSource {
 public:
  explicit MeshSource(const Plan& plan) : model_(*plan.kernel.model), run_(plan, false) {}

  [[nodiscard]] std::string columns() const override { return state_columns(model_) + ",energy"; }
  [[nodiscard]] double smooth_step() const override { return 0.01; }

  std::vector<double> row_at(double time) override {
    const std::vector<double>& state = run_.state_at(time);
    const std::size_t n = model_.state_size;
    row_.assign(n, 0);
    for (std::size_t i = 0; i < state.size(); ++i)
      row_[i % n] += state[i] * static_cast<double>(n) / static_cast<double>(state.size());
    row_.push_back(run_.energy());
    time_ = time;
    return row_;
  }

  void keep(double /*interval*/) override {
    for (std::size_t i = 0; i < row_.size(); ++i) kept_.at(i).emplace_back(time_, row_[i]);
  }

  [[nodiscard]] std::vector<Plot> plots() const override {
    const TimeSpan span{0, std::max(time_, 1e-9)};
    std::vector<Plot> all{time_plot("centre of mass (m)", span), time_plot("energy (J)", span)};
    for (std::size_t axis = 0; axis < 3; ++axis)
      all[0].series.push_back(
          {std::string(model_.variables[2 * axis].label), arm_colour(axis), kept_.at(2 * axis)});
    all[1].series.push_back({"", ink::text, kept_.back()});
    return all;
  }

  void draw(Canvas& /*canvas*/, Rect /*box*/, std::size_t /*row*/) const override {
    throw InputError("a trace follows only a mesh's centre. For a movie of it, use render.");
  }

 private:
  const Model& model_;
  ChainRun run_;
  double time_ = 0;
  std::vector<double> row_;
  std::array<std::vector<glm::dvec2>, 7> kept_;
};

}  // namespace

std::unique_ptr<TraceSource> trace_source(const Plan& plan, bool fixed_step) {
  if (plan.kernel.model->layout == Layout::chain)
    return std::make_unique<ChainSource>(plan, fixed_step);
  if (plan.kernel.model->layout == Layout::mesh) return std::make_unique<MeshSource>(plan);
  if (plan.kernel.coupled) {
    throw InputError(
        "a trace follows one pendulum or a chain, not a whole field. Render it, or for one "
        "pendulum set the coupling to 0.");
  }
  return std::make_unique<PendulumSource>(plan, fixed_step);
}

}  // namespace swingmap
