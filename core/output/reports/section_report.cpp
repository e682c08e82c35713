#include "core/output/reports/section_report.hpp"

#include <fmt/ranges.h>

#include "core/base/error.hpp"
#include "core/base/table.hpp"
#include "core/output/draw/swing_plots.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/formats/csv.hpp"
#include "core/output/reports/measures.hpp"
#include "core/physics/models/columns.hpp"
#include "core/scene/settings.hpp"
#include "core/scene/slice.hpp"

namespace swingmap {
namespace {

constexpr std::size_t most_section_points = 20'000'000;
constexpr std::size_t most_section_starts = 1 << 21;

/// The word before any colon, and the rest.
std::pair<std::string, std::string> kind_and_rest(const std::string& cross) {
  const std::size_t colon = cross.find(':');
  if (colon == std::string::npos) return {"rising", trimmed(cross)};
  return {lower_case(trimmed(cross.substr(0, colon))), trimmed(cross.substr(colon + 1))};
}

Crossing typed_crossing(const Model& model, const std::string& cross) {
  constexpr std::array<std::string_view, 4> kinds{"rising", "falling", "min", "max"};
  const auto [word, text] = kind_and_rest(cross);
  const std::size_t kind = find_name("kind of crossing", word, kinds);
  const std::vector<std::string> sides = split(text, "=");
  const std::string name = model.name_for(sides[0]);
  Crossing crossing{.way = kind % 2 == 0 ? 1.0 : -1.0};
  if (model.has_variable(name)) crossing.variable = state_variable(model, name);
  if (kind >= 2) {
    crossing.formula = std::make_shared<Level>(
        model, fmt::format("({})'", model.has_variable(name) && sides.size() == 1 ? name : text));
    return crossing;
  }
  if (model.has_variable(name) && sides.size() <= 2) {
    try {
      crossing.value = sides.size() == 1 ? 0 : Number::parse(sides[1]).value();
      return crossing;
    } catch (const InputError&) {
      // The right side is a formula.
    }
  }
  crossing.formula = std::make_shared<Level>(model, text);
  return crossing;
}

std::optional<Crossing> crossing_of(const Scene& scene, const SectionOrder& order) {
  const Model& model = *scene.model;
  if (!order.cross.empty() && !order.period.empty())
    throw InputError("a section is taken at a crossing or at a period, not both. Keep one.");
  if (!order.cross.empty()) return typed_crossing(model, order.cross);
  if (!order.period.empty() || model.drive_period(centre_of(scene).values)) return std::nullopt;
  if (auto slice = return_to_slice(scene)) return slice;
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
      : scene_(scene), order_(order), model_(*scene.model), swept_(model_, order.sweep) {
    for (long i = 0; i < (sweeps() ? order.sweep_values : 1); ++i)
      values_.push_back(
          std::lerp(swept_.from, swept_.to,
                    static_cast<double>(i) / static_cast<double>(order.sweep_values - 1)));
    const auto [first, last] = swept_.ends(scene);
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
    if (each_ * values_.size() > most_section_starts)
      throw InputError("that is {} runs, and the limit is {}. Lower the size or the samples.",
                       each_ * values_.size(), most_section_starts);
    for (const double value : values_) add_starts(value);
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
                          model = scene_.model, column, values = values_,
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

  [[nodiscard]] bool is_at_extremes() const {
    return kind_and_rest(order_.cross).first.starts_with('m');
  }
  /// One variable on both axes is plotted against its value at the point before.
  [[nodiscard]] bool plots_successors() const { return !sweeps() && shown_[0] == shown_[1]; }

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
    if (is_at_extremes()) shown_ = {crossing->variable, crossing->variable};
    if (crossing && crossing->slice_speed)
      shown_ = {model_.index_of(scene_.axes[0]), model_.index_of(scene_.axes[1])};
    for (std::size_t i = 0; i < model_.shown_size; ++i) {
      if (!crossing || crossing->formula ||
          (i != crossing->variable && model_.speeds[crossing->variable] != i))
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
    const std::size_t stride = 1 + model_.state_size;
    const std::size_t lag = plots_successors() ? stride : 0;
    if (lag > 0) plot.y_title = "next " + plot.y_title;
    std::map<std::size_t, std::size_t> series_of_start;
    for (std::size_t i = 0; i < trails_.size(); ++i) {
      const std::vector<double>& points = trails_[i].points;
      if (points.empty()) continue;
      const std::size_t own =
          series_of_start.try_emplace(i % each_, series_of_start.size() % 64).first->second;
      if (own == plot.series.size())
        plot.series.push_back({"", each_ == 1 ? ink::accent : pin_colour(own), {}, true});
      for (std::size_t at = 1; at + lag < points.size(); at += stride)
        plot.series[own].points.emplace_back(
            x_factor * (sweeps() ? values_[i / each_] : points[at + shown_[0]]),
            y_factor * points[at + lag + shown_.back()]);
    }
    if (sweeps())
      plot.x_range = x_factor * glm::dvec2(std::ranges::min(values_), std::ranges::max(values_));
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
                         crossing->slice_speed
                             ? "passes"
                             : (crossing->way > 0 ? "rises through" : "falls through"),
                         crossing->value, crossing->slice_speed ? " on the slice" : "");
    if (const auto [kind, text] = kind_and_rest(order_.cross); is_at_extremes()) {
      when = fmt::format("at each {}imum of {}", kind, text);
    } else if (question_.crossing && question_.crossing->formula) {
      when = fmt::format("at each {} crossing of {}", kind, text);
    }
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
  ParameterSweep swept_;
  std::vector<double> values_;  ///< Of the sweep.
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

std::size_t state_variable(const Model& model, const std::string& name) {
  const std::size_t index = model.index_of(name);
  if (index >= model.shown_size)
    throw InputError("{} does not move. Name one of {}.", in_quotes(name), state_columns(model));
  return index;
}

std::optional<Crossing> return_to_slice(const Scene& scene) {
  const Centre centre = centre_of(scene);
  if (!centre.slice || scene.model->state_size != 4 ||
      std::max(centre.axes[0], centre.axes[1]) >= 4)
    return std::nullopt;
  const std::size_t left = 0 + 1 + 2 + 3 - centre.axes[0] - centre.axes[1] - centre.slice->first;
  return Crossing{left, centre.values[left], centre.slice->first};
}

Report section_report(const Scene& scene, const SectionOrder& order, const Progress& progress) {
  SectionRun run(scene, order);
  run.run(progress);
  return std::move(run).report();
}

}  // namespace swingmap
