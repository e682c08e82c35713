#include "core/output/reports/section_report.hpp"

#include <fmt/ranges.h>

#include "core/base/error.hpp"
#include "core/base/table.hpp"
#include "core/output/draw/swing_plots.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/formats/csv.hpp"
#include "core/output/reports/measures.hpp"
#include "core/physics/models/columns.hpp"
#include "core/plan/idle.hpp"
#include "core/scene/settings.hpp"
#include "core/scene/slice.hpp"

namespace swingmap {
namespace {

constexpr std::size_t most_section_points = 20'000'000;
constexpr std::size_t most_section_starts = 1 << 21;

/// One line of a sweep: a variable or the energy, and its values.
struct SweptValues {
  SweptValues(const Model& model, const SectionOrder& order) {
    if (order.sweep.empty()) return;
    const std::vector<std::string> sides = split(order.sweep, "=");
    const std::vector<std::string> ends = split(sides.back(), ":");
    if (sides.size() != 2 || ends.size() != 2)
      throw InputError("{} is not a sweep. Write NAME=FROM:TO, as in g=5:15.",
                       in_quotes(order.sweep));
    const bool is_energy = lower_case(sides[0]) == "energy" &&
                           std::ranges::count(model.variables, sides[0], &Variable::name) == 0;
    variable = is_energy ? nullptr : &model.variables[model.index_of(sides[0])];
    name = variable != nullptr ? variable->name : "energy";
    const double from = Number::parse(ends[0]).value();
    const double to = Number::parse(ends[1]).value();
    if (from == to)
      throw InputError("the sweep starts and ends at {:g}. Give it two different ends.", from);
    values.clear();
    for (long i = 0; i < order.sweep_values; ++i)
      values.push_back(std::lerp(
          from, to, static_cast<double>(i) / static_cast<double>(order.sweep_values - 1)));
  }

  [[nodiscard]] Scene at(Scene scene, double value) const {
    if (variable != nullptr) assign(scene.values, *scene.model, name, Number(value));
    if (variable == nullptr && !name.empty()) {
      scene.energy = Number(value);
      check_slice(scene);
    }
    return scene;
  }

  std::string name;  ///< Empty if there is no sweep.
  const Variable* variable = nullptr;
  std::vector<double> values{0};
};

std::size_t state_variable(const Model& model, const std::string& name) {
  const std::size_t index = model.index_of(name);
  if (index >= model.shown_size)
    throw InputError("{} does not move. Name one of {}.", in_quotes(name), state_columns(model));
  return index;
}

std::optional<Crossing> crossing_of(const Scene& scene, const SectionOrder& order) {
  const Model& model = *scene.model;
  if (!order.cross.empty() && !order.period.empty())
    throw InputError("a section is taken at a crossing or at a period, not both. Keep one.");
  if (!order.cross.empty()) {
    const std::vector<std::string> sides = split(order.cross, "=");
    if (sides.size() != 2)
      throw InputError("{} is not a crossing. Write NAME=VALUE, as in {}=0.",
                       in_quotes(order.cross), model.variables[0].name);
    return Crossing{state_variable(model, sides[0]), Number::parse(sides[1]).value()};
  }
  if (!order.period.empty() || model.drive_period(centre_of(scene).values)) return std::nullopt;
  if (const auto slice = return_to_slice(scene)) return slice;
  const std::optional<SectionPlane> plane = SectionPlane::of(model);
  const std::size_t variable = plane ? plane->crossing.value_or(0) : 0;
  return Crossing{variable, model.variables[variable].middle.value_or(0)};
}

/// Row by row from the top left.
std::vector<glm::dvec2> cell_points(const Scene& scene) {
  const View view(scene);
  std::vector<glm::dvec2> points;
  for (const Cell cell : cells_of(view.cells)) points.push_back(view.point_of(cell));
  return points;
}

class SectionRun {
 public:
  SectionRun(const Scene& scene, const SectionOrder& order)
      : scene_(scene), order_(order), model_(*scene.model), swept_(model_, order) {
    const auto [first, last] = ends_of_sweep(scene, order);
    const double time = order.chooses_time ? 1e5 * natural_tick(last) : scene.time.value();
    question_ = {&model_, crossing_of(last, order), scene.skip.value(), scene.time.value(),
                 instrument_stepping(last, time)};
    const auto demands = [](const Stepping& one) {
      return std::pair(one.integrator->is_implicit, -one.dt.value());
    };
    if (const Stepping other = instrument_stepping(first, time);
        demands(other) > demands(question_.stepping))
      question_.stepping = other;
    usual_period_ = model_.drive_period(centre_of(last).values).value_or(0);
    choose_shown();
    each_ = order.starts.empty() ? scene.size.count() : order.starts.size();
    if (each_ * swept_.values.size() > most_section_starts)
      throw InputError("that is {} runs, and the limit is {}. Lower the size or the samples.",
                       each_ * swept_.values.size(), most_section_starts);
    for (const double value : swept_.values) add_starts(value);
    question_.most_points = most_section_points / starts_.size();
    // So many are for a picture, and this is still far finer than a picture can show.
    if (starts_.size() > 100 && !scene.tolerance && question_.stepping.adapts())
      question_.stepping.tolerance = Number(1e-8);
    if (order.chooses_time) {
      const double cycle = question_.crossing
                               ? time_between_crossings()
                               : std::ranges::max(starts_, {}, &SectionStart::period).period;
      const bool may_settle = model_.is_lossy(model_.constants(starts_.back().values));
      if (question_.from == 0 && (sweeps() || may_settle)) question_.from = 300 * cycle;
      question_.to = std::max(question_.to == usual_time(scene).value() ? 0 : question_.to,
                              question_.from + (sweeps() ? 200 : 1000) * cycle);
    }
    if (!(question_.to > question_.from))
      throw InputError(
          "the time, {:g} s, must be later than the {:g} s that are skipped. Lengthen it.",
          question_.to, question_.from);
  }

  void run(const Progress& progress) {
    if (!order_.carries) {
      trails_ = take_section(question_, starts_, progress);
      return;
    }
    const auto count = static_cast<double>(starts_.size());
    for (std::size_t first = 0; first < starts_.size(); first += each_) {
      for (std::size_t i = first; first > 0 && i < first + each_; ++i) {
        if (const State& last = trails_[i - each_].last; !last.empty())
          std::copy_n(last.begin(), model_.shown_size, starts_[i].values.begin());
      }
      // The next run starts with the drive, so this one must end with it.
      SectionQuestion question = question_;
      const double period =
          model_.drive_period(starts_[first].values).value_or(starts_[first].period);
      if (period > 0 && question.to - question.from > period)
        question.to = std::floor(question.to / period + 1e-9) * period;
      std::ranges::move(take_section(question, std::span(starts_).subspan(first, each_),
                                     stage_of(progress, static_cast<double>(first) / count,
                                              static_cast<double>(first + each_) / count)),
                        std::back_inserter(trails_));
    }
  }

  Report report() && {
    Report report{{plot()}};
    describe(report);
    const bool adds_column = sweeps() && !(swept_.variable != nullptr &&
                                           model_.index_of(swept_.name) < model_.shown_size);
    const std::string column = !sweeps() ? "" : "," + swept_.name + (adds_column ? "" : "_start");
    report.write_table = [trails = std::make_shared<std::vector<SectionTrail>>(std::move(trails_)),
                          model = scene_.model, column, values = swept_.values,
                          each = each_](const Report::Write& write) {
      write(fmt::format("start,t,{}{}\n", state_columns(*model), column));
      for (std::size_t i = 0; i < trails->size(); ++i) {
        const std::span<const double> points = (*trails)[i].points;
        const std::string end = column.empty() ? "" : fmt::format(",{}", values[i / each]);
        for (std::size_t at = 0; at < points.size(); at += 1 + model->state_size)
          write(fmt::format("{},{}{}\n", i % each,
                            csv_numbers(points.subspan(at, 1 + model->shown_size)), end));
      }
    };
    return report;
  }

 private:
  [[nodiscard]] bool sweeps() const { return !swept_.name.empty(); }

  /// By a few trial runs: the slowest one's for a sweep, and otherwise the middling one's.
  [[nodiscard]] double time_between_crossings() const {
    constexpr std::size_t runs = 7;
    const double usual = round_spacing(4 * natural_tick(scene_));
    SectionQuestion trial = question_;
    trial.from = 0;
    trial.to = (trial.stepping.integrator->is_implicit ? 1e7 : 5000) * usual;
    trial.most_points = 60;
    std::vector<SectionStart> few;
    for (std::size_t i = 0; i < runs; ++i)
      few.push_back(starts_[i * (starts_.size() - 1) / (runs - 1)]);
    std::vector<double> cycles;
    const std::size_t stride = 1 + model_.state_size;
    for (const SectionTrail& trail : take_section(trial, few)) {
      if (trail.points.size() == trial.most_points * stride)
        cycles.push_back((trail.points[59 * stride] - trail.points[19 * stride]) / 40);
    }
    if (cycles.empty()) return usual;
    return Number::parse(fmt::format("{:.2g}", 1.05 * quantile_of(cycles, sweeps() ? 1 : 0.5)))
        .value();
  }

  void choose_shown() {
    const std::size_t wanted = sweeps() ? 1 : 2;
    if (!order_.plot.empty()) {
      for (const std::string& name : split(order_.plot, ","))
        shown_.push_back(state_variable(model_, name));
      if (shown_.size() != wanted)
        throw InputError("name {} to plot.", sweeps() ? "one variable" : "two variables");
      return;
    }
    const auto& crossing = question_.crossing;
    if (crossing && crossing->slice_speed)
      shown_ = {model_.index_of(scene_.axes[0]), model_.index_of(scene_.axes[1])};
    for (std::size_t i = 0; i < model_.shown_size; ++i) {
      if (!crossing || (i != crossing->variable && model_.speeds[crossing->variable] != i))
        shown_.push_back(i);
    }
    shown_.insert(shown_.end(), {model_.shown_size - 1, 0});
    shown_.resize(wanted);
  }

  void add_starts(double value) {
    const auto add = [&](const Values& values) {
      stop_if_asked();
      const double period = order_.period.empty() ? model_.drive_period(values).value_or(0)
                                                  : positive_number(order_.period, 1e300).value();
      starts_.push_back({values, period > 0 ? period : usual_period_});
    };
    stop_if_asked();
    for (const Assignments& start : order_.starts) {
      const Centre centre = centre_of(swept_.at(centred_on(scene_, start), value));
      add(centre.at(centre.point()));
    }
    if (!order_.starts.empty()) return;
    const Scene scene = swept_.at(scene_, value);
    const Centre centre = centre_of(scene);
    for (const glm::dvec2 point : cell_points(scene)) add(centre.at(point));
  }

  [[nodiscard]] Plot plot() const {
    const AngleUnit unit = scene_.angle_unit;
    const Variable* const x = sweeps() ? swept_.variable : &model_.variables[shown_[0]];
    const Variable& y = model_.variables[shown_.back()];
    const double x_factor = x != nullptr ? shown_per_unit(*x, unit) : 1;
    const double y_factor = shown_per_unit(y, unit);
    Plot plot{x != nullptr ? title_of(*x, unit) : "energy", title_of(y, unit), {}};
    std::map<std::size_t, std::size_t> series_of_start;
    for (std::size_t i = 0; i < trails_.size(); ++i) {
      const std::vector<double>& points = trails_[i].points;
      if (points.empty()) continue;
      const std::size_t own =
          series_of_start.try_emplace(i % each_, series_of_start.size() % 64).first->second;
      if (own == plot.series.size())
        plot.series.push_back({"", each_ == 1 ? ink::accent : pin_colour(own), {}, true});
      for (std::size_t at = 1; at < points.size(); at += 1 + model_.state_size)
        plot.series[own].points.emplace_back(
            x_factor * (sweeps() ? swept_.values[i / each_] : points[at + shown_[0]]),
            y_factor * points[at + shown_.back()]);
    }
    if (sweeps())
      plot.x_range =
          x_factor * glm::dvec2(std::ranges::min(swept_.values), std::ranges::max(swept_.values));
    return plot;
  }

  void describe(Report& report) const {
    std::size_t points = 0;
    std::size_t absent = 0;
    std::size_t lost = 0;
    bool is_cut_short = false;
    for (std::size_t i = 0; i < trails_.size(); ++i) {
      const std::size_t count = trails_[i].points.size() / (1 + model_.state_size);
      points += count;
      is_cut_short = is_cut_short || count >= question_.most_points;
      if (trails_[i].last.empty())
        ++(can_exist(model_.constants(starts_[i].values)) ? lost : absent);
    }
    std::string when = order_.period.empty() ? "once in each period of the drive"
                                             : fmt::format("every {:g} s", starts_.front().period);
    if (const auto& crossing = question_.crossing)
      when = fmt::format("each time that {} {} {:g}{}", model_.variables[crossing->variable].label,
                         crossing->slice_speed ? "passes" : "rises through", crossing->value,
                         crossing->slice_speed ? " on the slice" : "");
    report.findings.push_back(fmt::format(
        "{} points from {} run{}, taken {}, from {:g} to {:g} s.", points, trails_.size() - absent,
        trails_.size() - absent == 1 ? "" : "s", when, question_.from, question_.to));
    if (absent > 0)
      report.findings.push_back(
          fmt::format("{} more starts are left out, since no pendulum can start there.", absent));
    if (lost > 0)
      report.warnings.push_back(
          fmt::format("{} runs blew up, and have no points from then on.", lost));
    if (is_cut_short)
      report.warnings.push_back(
          fmt::format("runs were ended early, at the limit of {} points in all. Use fewer starts, "
                      "or a shorter time.",
                      most_section_points));
    if (points == 0)
      report.warnings.emplace_back(
          order_.chooses_time
              ? "the section is empty. Choose another start or crossing."
              : "the section is empty. Choose another start or crossing, or leave out the time.");
  }

  const Scene& scene_;
  const SectionOrder& order_;
  const Model& model_;
  SweptValues swept_;
  SectionQuestion question_;
  double usual_period_ = 0;  ///< For a start whose own drive is at rest.
  std::vector<std::size_t> shown_;
  std::size_t each_ = 0;  ///< Starts for each value of the sweep.
  std::vector<SectionStart> starts_;
  std::vector<SectionTrail> trails_;
};

}  // namespace

Scene with_few_starts(Scene scene) {
  fix_spans(scene);

  const Centre centre = centre_of(scene);
  const auto exists = [&](glm::dvec2 point) {
    return can_exist(scene.model->constants(centre.at(point)));
  };
  // An odd count would put starts at rest, and on lines of symmetry. A slice may fill little of its
  // view.
  for (int side = 6; side <= 96; side += 2) {
    scene.size = {side, side};
    if (std::ranges::count_if(cell_points(scene), exists) >= 30) break;
  }
  return scene;
}

std::vector<Assignments> load_starts(const std::filesystem::path& path, const Model& model) {
  const NumberTable table = load_table(path);
  std::vector<Assignments> starts;
  blaming(path.string(), [&] {
    if (table.rows.size() > most_section_starts)
      throw InputError("it has {} starts, and the limit is {}. Keep fewer.", table.rows.size(),
                       most_section_starts);
    const std::vector<VariableColumn> columns = variables_in(table.headings, model);
    for (std::size_t i = 0; i < table.columns(); ++i) {
      const Heading& heading = table.headings[i];
      // pandas and R put the rows' numbers or names first.
      const bool is_index = i == 0 && (heading.text.empty() || heading.run == "Unnamed");
      if (std::ranges::count(columns, i, &VariableColumn::column) > 0 ||
          (!columns.empty() && (is_index || table.is_blank(i))))
        continue;
      if (heading.text.empty())
        throw InputError("its {} columns need a first line with as many names, such as {}.",
                         table.columns(), state_columns(model));
      throw InputError("{} is not in a unit of {}. Mend the heading.", in_quotes(heading.text),
                       model.variables[model.index_of(heading.name)].name);
    }
    if (table.first_skipped_line > 0)
      throw InputError("line {} is not a row of numbers. Mend it or remove it.",
                       table.first_skipped_line);
    for (const std::vector<double>& row : table.rows) {
      stop_if_asked();
      Assignments& start = starts.emplace_back();
      for (const auto& [variable, column, scale] : columns) {
        const std::string_view name = model.variables[variable].name;
        const double value = row[column] * scale.value_or(1);
        if (!std::isfinite(value))
          throw InputError("start {} has no {}. Fill in every column.", starts.size(),
                           in_quotes(name));
        assign(start, model, name, Number(value));
      }
    }
  });
  return starts;
}

std::optional<Crossing> return_to_slice(const Scene& scene) {
  const Centre centre = centre_of(scene);
  if (!centre.slice || scene.model->state_size != 4 ||
      std::max(centre.axes[0], centre.axes[1]) >= 4)
    return std::nullopt;
  const std::size_t left = 0 + 1 + 2 + 3 - centre.axes[0] - centre.axes[1] - centre.slice->first;
  return Crossing{left, centre.values[left], centre.slice->first};
}

std::vector<std::string> sweepable_names(const Scene& scene) {
  std::vector<std::string> names;
  if (scene.energy) names.emplace_back("energy");
  for (const Variable& variable : scene.model->variables.subspan(scene.model->shown_size)) {
    const std::string name(variable.name);
    if (variable.is_used && why_idle(name, {&scene, 1}, {"", Reader::every_topic()}).empty())
      names.insert(name == "drive" && !scene.energy ? names.begin() : names.end(), name);
  }
  return names;
}

std::string sweep_about(const Scene& scene, const std::string& name) {
  const bool is_energy = scene.energy && name == "energy";
  const std::size_t i = is_energy ? 0 : scene.model->index_of(name);
  const double now = is_energy ? scene.energy->value() : centre_of(scene).values[i];
  const double reach = now == 0 ? scene.model->variables[i].span : std::abs(now) / 2;
  return fmt::format("{}={:.3g}:{:.3g}", name, now == 0 ? 0 : now - reach, now + reach);
}

std::array<Scene, 2> ends_of_sweep(const Scene& scene, const SectionOrder& order) {
  const SweptValues swept(*scene.model, order);
  return {swept.at(scene, swept.values.front()), swept.at(scene, swept.values.back())};
}

Report section_report(const Scene& scene, const SectionOrder& order, const Progress& progress) {
  SectionRun run(scene, order);
  run.run(progress);
  return std::move(run).report();
}

}  // namespace swingmap
