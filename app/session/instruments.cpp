#include "app/session/instruments.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "core/base/error.hpp"
#include "core/output/reports/measures.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

/// The fitted pendulum's whole map, with a pin where the recording starts.
Scene map_of_fit(const FitReport& fit) {
  Scene scene = fit.scene;
  Pin pin{"Recording", pin_colour(0), {}};
  for (const std::string& axis : scene.axes) pin.values.insert(scene.values.extract(axis));
  scene.pins = {pin};
  scene.width = scene.height = std::nullopt;
  return scene;
}

/// A real pendulum's arms have weight, which someone who drops a file on the first map has had no
/// cause to say.
FitReport best_model(const NumberTable& table, const RecordingOrder& order, Scene scene,
                     const std::string& free, const Progress& progress) {
  if (scene.model != &find_model("double") || !free.empty())
    return fit_report(table, order, scene, free, progress);
  const FitReport points = fit_report(table, order, scene, free, stage_of(progress, 0, 0.5));
  set_model(scene, find_model("compound"));
  FitReport rods = fit_report(table, order, scene, free, stage_of(progress, 0.5, 1));
  rods.findings.emplace_back(
      "Rigid arms fit it better than point masses, so the map now has those.");
  const bool is_better =
      rods.holds_until > points.holds_until ||
      (rods.holds_until == points.holds_until && rods.rms + 1e-5 < 0.7 * points.rms);
  return is_better ? rods : points;
}

/// Messages name the command line's options, which here are rows of the panel.
FitReport fit_file(const std::filesystem::path& file, const RecordingOrder& order,
                   const Scene& scene, const std::string& free, const Progress& progress) {
  try {
    return best_model(load_table(file), order, scene, free, progress);
  } catch (const InputError& error) {
    std::string message = error.what();
    for (const auto& [option, row] : {std::pair("--angle-unit", "Unit"),
                                      {"--zero", "Zero"},
                                      {"--relative", "Relative"},
                                      {"--rate", "Rate"}})
      boost::replace_all(message, option, fmt::format("“{}”", row));
    throw InputError("{}{}", message,
                     message == error.what() ? "" : " Look under “How to read and fit it”.");
  }
}

}  // namespace

std::string usual_sweep(const Scene& scene) {
  const Model& model = *scene.model;
  const Values values = centre_of(scene).values;
  if (model.shown_size == model.variables.size()) return "";
  const bool varies_energy = scene.energy.has_value();
  const std::size_t i = model.shown_size;
  const double now = varies_energy ? scene.energy->value() : values[i];
  const double reach = now == 0 ? model.variables[i].span : std::abs(now) / 2;
  return fmt::format("{}={:.3g}:{:.3g}", varies_energy ? "energy" : model.variables[i].name,
                     now == 0 ? 0 : now - reach, now + reach);
}

void Instruments::measure(const LiveMap& map, const Launch& launch) {
  constexpr std::size_t sampled_starts = 1000;
  Scene scene = map.navigator.framed(map.plan().size());
  if ((kind == Kind::spectrum || kind == Kind::bifurcation) && launch.is_open())
    scene = centred_on(scene, launch.values());
  SectionOrder order = section;
  order.chooses_time = time.empty();
  if (kind != Kind::bifurcation) order.sweep.clear();
  if (kind == Kind::bifurcation && order.sweep.empty()) order.sweep = usual_sweep(scene);
  order.carries = order.carries && !order.sweep.empty();
  if (kind == Kind::section || kind == Kind::bifurcation)
    scene = with_few_starts(scene, kind == Kind::bifurcation);
  if (kind == Kind::shares && has_outcomes(scene) && time.empty() && scene.map->has_event()) {
    scene.time = Number(map.playback.time());
  } else if (kind != Kind::fit) {
    if (!skip.empty()) find_setting("skip").read(scene, skip);
    scene.time = time.empty() ? time_to_measure(scene) : positive_number(time, 1e300);
  }
  lane_.cancel();
  lane_.submit([this, scene, order, asked = kind, file = recording_file, how = recording,
                names = free](EnginePool& /*engines*/, const Progress& progress) {
    Result found{asked, scene, {}};
    if (asked == Kind::fit) {
      found.report = found.fit =
          std::make_shared<FitReport>(fit_file(file, how, scene, names, progress));
      found.scene = found.fit->scene;
    } else {
      found.report = std::make_shared<Report>(
          asked == Kind::spectrum ? spectrum_report(scene, progress)
          : asked == Kind::shares ? shares_report(scene, sampled_starts, progress)
                                  : section_report(scene, order, progress));
    }
    return [this, found] {
      result_ = found;
      has_new_fit_ = found.fit != nullptr;
    };
  });
}

void Instruments::update(const std::function<void(const Scene&)>& open, double seconds) {
  lane_.deliver();
  if (std::exchange(has_new_fit_, false)) {
    open(map_of_fit(*result_->fit));
    clock = {};
    clock.set_end(result_->fit->recorded.duration());
    clock.play();
  }
  if (!is_open || kind != Kind::fit) clock.pause();
  clock.tick(seconds, never, never);
}

}  // namespace swingmap
