#include "app/commands/request.hpp"
#include "core/output/formats/movie.hpp"
#include "core/plan/stepping/drift.hpp"

namespace swingmap::commands {

void Request::warn_of_idle(std::span<const Scene> scenes, const Reader& reader) const {
  std::set<std::string> said;
  const auto check = [&](const std::string& option, const std::string& name) {
    const std::string why = why_idle(name, scenes, reader);
    if (!why.empty() && said.insert(option).second)
      warn(fmt::format("{} does nothing {}.", option, why));
  };
  for (const Given& given : settings) check(given.where, given.name);
  const Model& model = *scenes.front().model;
  for (const Given& given : variables)
    check("--set " + model.name_for(given.name), model.name_for(given.name));
  // An instrument's sweep is not of the scene.
  for (const std::string& sweep :
       reader.own_way.contains(Topic::transient) ? std::vector<std::string>() : all("sweep")) {
    const std::string name = model.name_for(split(sweep, "=").front());
    check("--sweep " + name, name);
  }
  if (until_detail) check("--until-detail", "time");
  if (has("samples") && (!takes_samples || is_movie_name(output)))
    warn(
        "--samples does nothing here. It counts the rows of trace and response, the values of a "
        "sweep in section, and the starts of shares.");
}

void Request::warn_of_idle(const Scene& chosen, const char* where, Bearing reach) const {
  Reader reader{where, {Topic::system}, {}, reach};
  if (reach != Bearing::body) reader.topics.insert(Topic::ends);
  if (wants_figure()) reader.own_way.insert({Topic::size, Topic::label, Topic::unit, Topic::paper});
  warn_of_idle({&chosen, 1}, reader);
}

void Request::warn_of_unmeasured(std::span<const Scene> scenes, const char* where,
                                 std::set<Topic> more) const {
  const bool is_fixed = scenes.front().names_fixed_steps();
  Reader reader{where, {Topic::system, Topic::start}, std::move(more)};
  if (reader.own_way.contains(Topic::transient))
    reader.own_way.insert({Topic::time, Topic::accuracy, is_fixed ? Topic::step : Topic::time});
  if (wants_figure()) reader.own_way.insert({Topic::size, Topic::unit, Topic::label, Topic::paper});
  warn_of_idle(scenes, reader);
}

bool Request::warn_of_drift(const Plan& plan, double time) const {
  const std::optional<Drift> drift = drift_of(plan, time);
  if (!drift) return false;
  std::string remedy;
  for (const Given& setting : drift->remedy)
    remedy += fmt::format("--{} {} ", setting.name, setting.text);
  warn(fmt::format("this run drifts. {} {}", drift->what,
                   remedy.empty() ? "Shorten --time, or try a far lower --dt."
                                  : remedy + "would keep that within 0.01%."));
  return true;
}

void note_centred_axes(const Request& request, const Scene& scene) {
  for (std::size_t axis = 0; axis < 2 && !request.quiet; ++axis) {
    const Variable& variable = scene.axis(axis);
    if (variable.middle && !scene.values.contains(variable.name) &&
        *variable.middle != Number::parse(variable.default_text).value()) {
      request.note(
          fmt::format("{0} is {1:g}, the middle of its axis. --set {0}=… gives it another value.",
                      variable.name, *variable.middle));
    }
  }
}

}  // namespace swingmap::commands
