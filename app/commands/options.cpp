#include "app/commands/options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <sstream>

#include "core/base/error.hpp"

namespace swingmap::commands {
namespace {

std::string variables_help() {
  std::string text = "Variables for --set and --axes, with their defaults:\n";
  for (const Model* model : all_models()) {
    std::string line = fmt::format("  {:10}", model->name);
    for (const Variable& list : model->lists)
      line +=
          fmt::format(" {}={}{}", list.name, list.default_text,
                      list.name == "masses" || list.name == "pinned" || list.derived ? "" : ",...");
    for (const Variable& variable : model->variables) {
      line += fmt::format(" {}={}", variable.name, variable.default_text);
      if (line.size() < 80 || &variable == &model->variables.back()) continue;
      text += line + '\n';
      line.assign(12, ' ');
    }
    text += line + '\n';
  }
  return text +
         "Angles are radians. Any number may be written like 120deg, pi-0.1 or 'sqrt(2)/2'.\n"
         "A chain also takes x1, v1, x2, v2 and so on. Lists are written like masses=1,3.\n";
}

/// Newer versions of CLI11 would take an empty word for no word at all, and so let it pass.
CLI::Option* add_optional(CLI::App& app, const std::string& flag, std::optional<std::string>& text,
                          const std::string& help) {
  return app.add_option_function<std::string>(
      flag, [&text](const std::string& word) { text = word; }, help);
}

/// Takes exactly one word each time that it is given, even a word that starts with a minus sign.
CLI::Option* add_repeatable(CLI::App& app, const std::string& flag, std::string_view placeholder,
                            const std::string& help, const std::function<void(std::string)>& take) {
  return app.add_option(flag, help)
      ->type_name(std::string(placeholder))
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->each(take);
}

void add_scene_options(CLI::App& app, Request& request) {
  app.add_option("scene", request.scene_file,
                 "A .toml scene, or a PNG, TIFF or page that swingmap wrote")
      ->type_name("FILE");
  add_repeatable(app, "--set", "NAME=VALUE", "A parameter or start value; repeatable",
                 [&](const std::string& text) {
                   const std::vector<std::string> sides = split(text, "=");
                   if (sides.size() != 2) {
                     throw InputError("--set {}: write NAME=VALUE, as in --set g=9.8.",
                                      in_quotes(text));
                   }
                   request.variables.push_back({sides[0], sides[1], "--set"});
                 })
      ->group("Scene");
  app.add_flag("--until-detail", request.until_detail,
               "Set the time, and the colour range, to where the view first shows detail")
      ->group("Scene");
  for (const Setting& setting : all_settings()) {
    const std::string name(setting.name);
    const auto take = [&request, name](const std::string& text) {
      request.settings.push_back({name, text, "--" + name});
    };
    CLI::Option* option =
        setting.form == Setting::Form::flag
            ? app.add_flag("--" + name, setting.help)->each(take)
            : add_repeatable(app, "--" + name, setting.placeholder, setting.help, take);
    option->group("Scene");
  }
}

void add_render_options(CLI::App& app, Request& request) {
  add_repeatable(app, "--to", "SCENE", "A movie's next keyframe; repeatable",
                 [&](const std::string& file) { request.later_scene_files.push_back(file); });
  add_repeatable(
      app, "--sweep", "NAME=FROM:TO",
      "Make a movie in which a variable, the width, the time or the like changes; repeatable",
      [&](const std::string& sweep) { request.sweeps.push_back(sweep); });
  add_optional(app, "--key-times", request.key_times,
               "When the movie reaches each keyframe, in seconds from 0 (evenly)")
      ->type_name("0,T,...");
  app.add_flag("--with-scene", request.with_scene,
               "Also write the scene, as a.npy.toml beside a.npy");
  app.add_flag("--ease", request.ease, "Leave and reach each keyframe gently");
  add_optional(app, "--work", request.work,
               "Keep finished tiles or frames here, and go on from them")
      ->type_name("FOLDER");
  add_optional(app, "--shard", request.shard,
               "Only compute share K of N into the work folder, counting from 1")
      ->type_name("K/N");
  app.add_flag("--allow-seams", request.allow_seams,
               "Add to a work folder although this machine rounds differently");
}

void add_instrument_options(CLI::App& app, const std::string& command, Request& request) {
  const auto add = [&](const char* name, const char* placeholder, std::string& text,
                       const char* help) {
    app.add_option(name, text, help)->type_name(placeholder);
  };
  if (command == "section" || command == "shares")
    add("--pixels", "WxH", request.pixels, "The size of the plot (1280x800)");
  if (command == "section") {
    SectionOrder& order = request.section;
    add("--cross", "NAME=VALUE", order.cross,
        "Take a point each time that this variable rises through this value");
    add("--period", "T", order.period,
        "Take a point at each multiple of this time (that of any drive)");
    add("--starts", "FILE", request.starts_file,
        "A table of starts, with a column for each variable to set (the view's cells)");
    add("--sweep", "NAME=FROM:TO", order.sweep,
        "Draw a bifurcation diagram along a variable, or the energy");
    add("--plot", "X,Y", order.plot, "The variables to plot; with --sweep, just one");
    app.add_flag("--carry", order.carries,
                 "Start each value of the sweep where the last one ended");
  }
  if (command != "fit") return;
  RecordingOrder& order = request.recording;
  add("recording", "FILE", request.recording_file,
      "A table of times and angles, or of the joints' x and y");
  add("--free", "A,B,...", request.free,
      "The parameters to fit, or none (lengths, masses and friction)");
  add("--columns", "A,B,...", order.columns,
      "What each column is: t, trial, a variable, x0, y0, x1, y1 and so on, or -");
  add("--between", "FROM:TO", order.between, "Fit only the rows of these times");
  add("--trial", "N", order.trial, "Which trial to fit, counting from 1 (1)");
  add("--rate", "HZ", order.rate, "Rows a second, for a recording with no times");
  add("--zero", "ANGLE", order.zero,
      "What the recording reads when an arm hangs down (whichever suits it)");
  add("--relative", "yes|no", order.relative,
      "Whether each angle is from the arm above (whichever suits it)");
}

void add_other_options(CLI::App& app, const Command& command, Request& request) {
  if (!command.output.empty()) {
    app.add_option("-o,--output", request.output, command.output)->type_name("FILE");
  }
  add_repeatable(app, "--threads", "N", "The most cores to use (all)",
                 [&](const std::string& text) {
                   blaming("--threads",
                           [&] { request.threads = static_cast<int>(parse_whole(text, 1, 4096)); });
                 });
  request.takes_samples = command.name == "trace" || command.name == "response" ||
                          command.name == "section" || command.name == "shares";
  add_optional(app, "--samples", request.samples,
               command.name == "shares"
                   ? "Random starts (1000)"
                   : "Rows of a table, or values of a sweep, both ends included (500)")
      ->type_name("N")
      ->group(request.takes_samples ? "Options" : "");
  if (command.name == "render") add_render_options(app, request);
  add_instrument_options(app, command.name, request);
  if (command.name == "render" || command.name == "info") {
    add_optional(app, "--device", request.device,
                 "The GL device, as swingmap info numbers them from 1 (the first that works)")
        ->type_name("N");
  }
  if (command.name == "trace" || command.name == "render") {
    add_optional(app, "--fps", request.fps, "A movie's frames a second (25)")->type_name("N");
    add_optional(app, "--duration", request.duration,
                 "A movie's length in seconds (the simulated time; 10 between keyframes)")
        ->type_name("T");
  }
  if (command.name == "islands") {
    app.add_option("--near", request.near_to, "Give only the orbit nearest this point")
        ->type_name("X,Y");
    app.add_option("--max-period", request.max_period, "The longest period sought, in seconds (20)")
        ->type_name("T");
  }
  app.add_flag("-q,--quiet", request.quiet, "Print only warnings and errors");
  app.set_version_flag("--version", "swingmap " SWINGMAP_VERSION);
}

void reject_extras(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining();
  for (const std::string& extra : extras) {
    if (!extra.starts_with('-') || extra == "--") continue;
    std::vector<std::string> flags;
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    }
    const std::vector<std::string_view> names(flags.begin(), flags.end());
    const std::string typed = split(extra, "=").front();
    const std::string_view nearest = nearest_name(typed, names);
    if (nearest == lower_case(typed))
      throw InputError("write the option {} as {}.", in_quotes(extra), nearest);
    throw InputError("unknown option {}{} See {} --help.", in_quotes(typed),
                     nearest.empty() ? "." : fmt::format("; did you mean '{}'?", nearest),
                     app.get_name());
  }
  if (!extras.empty() && extras.back() != "--") {
    throw InputError("didn't expect {}. Give one scene file at most, and no spaces inside a value.",
                     in_quotes(extras.back()));
  }
}

class Unheard final : public Console {
 public:
  void say(Tone /*tone*/, const std::string& /*message*/) override {}
  Progress progress(const std::string& /*activity*/, bool /*quiet*/) override {
    return ignore_progress;
  }
  void print(std::string_view /*text*/) override {}
};

}  // namespace

std::vector<Option> options_of(const Command& command) {
  CLI::App app;
  Unheard console;
  Request unused(console);
  add_other_options(app, command, unused);
  add_scene_options(app, unused);
  std::vector<Option> options;
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_lnames().empty() || option->get_group().empty() ||
        option == app.get_help_ptr() || option == app.get_version_ptr())
      continue;
    options.push_back({option->get_lnames().front(),
                       option->get_expected_min() == 0 ? "" : option->get_type_name(),
                       option->get_description()});
  }
  return options;
}

std::optional<std::string> read_options(const Command& command, std::vector<std::string> words,
                                        Request& request) {
  CLI::App app(command.summary, trimmed("swingmap " + command.name));
  app.footer(variables_help() + "\nExamples:\n" + command.examples);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
  // These hold tables, which it would run together as paragraphs.
  app.get_formatter()->enable_description_formatting(false);
  app.get_formatter()->enable_footer_formatting(false);
#endif
  app.allow_extras();
  add_other_options(app, command, request);
  add_scene_options(app, request);
  try {
    std::reverse(words.begin(), words.end());
    app.parse(words);
  } catch (const CLI::Success& help_or_version) {
    std::ostringstream text;
    app.exit(help_or_version, text);
    return text.str();
  } catch (const CLI::ParseError& error) {
    throw InputError("{}. See {} --help.", error.what(), app.get_name());
  }
  reject_extras(app);
  if (!command.output.empty() && request.output.empty()) {
    throw InputError("say where the result goes with -o FILE. {}.", command.output);
  }
  return std::nullopt;
}

}  // namespace swingmap::commands
