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

std::vector<Option> scene_options() {
  std::vector<Option> options{
      {"set", "NAME=VALUE", "A parameter or start value; repeatable", Option::Kind::repeatable},
      {"until-detail", "",
       "Set the time, and the colour range, to where the view first shows detail"}};
  for (const Setting& setting : all_settings()) {
    options.push_back({std::string(setting.name), std::string(setting.placeholder), setting.help,
                       Option::Kind::repeatable});
  }
  return options;
}

std::vector<Option> other_options(const Command& command) {
  std::vector<Option> options;
  if (!command.output.empty()) options.push_back({"output", "FILE", command.output});
  options.push_back({"threads", "N", "The most cores to use (all)", Option::Kind::repeatable});
  std::ranges::copy(command.options, std::back_inserter(options));
  options.push_back({"quiet", "", "Print only warnings and errors"});
  return options;
}

void take_option(Request& request, const std::string& name, const std::string& text) {
  if (name == "set") {
    const std::vector<std::string> sides = split(text, "=");
    if (sides.size() != 2)
      throw InputError("--set {}: write NAME=VALUE, as in --set g=9.8.", in_quotes(text));
    request.variables.push_back({sides[0], sides[1], "--set"});
  } else if (name == "threads") {
    blaming("--threads", [&] { request.threads = static_cast<int>(parse_whole(text, 1, 4096)); });
  } else {
    request.give(name, text);
  }
}

/// One that has a value takes exactly one word each time, even an empty one, or one that starts
/// with a minus sign.
CLI::Option* add_option(CLI::App& app, const Option& option, Request& request) {
  const auto take = [&request, name = option.name](const std::string& text) {
    take_option(request, name, text);
  };
  std::string flag = (option.kind == Option::Kind::positional ? "" : "--") + option.name;
  if (flag == "--output" || flag == "--quiet") flag = fmt::format("-{},{}", option.name[0], flag);
  if (option.placeholder.empty() && option.kind == Option::Kind::single) {
    const auto take_if_on = [take](std::int64_t count) {
      if (count > 0) take("");
    };
    return app.add_flag_function(flag, take_if_on, option.help);
  }
  if (option.placeholder.empty()) return app.add_flag(flag, option.help)->each(take);
  if (option.kind != Option::Kind::repeatable)
    return app.add_option_function<std::string>(flag, take, option.help)
        ->type_name(option.placeholder);
  return app.add_option(flag, option.help)
      ->type_name(option.placeholder)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->each(take);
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

}  // namespace

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = other_options(command);
  std::erase_if(options,
                [](const Option& option) { return option.kind == Option::Kind::positional; });
  std::ranges::copy(scene_options(), std::back_inserter(options));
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
  for (const Option& option : other_options(command)) add_option(app, option, request);
  request.takes_samples = command.has_option("samples");
  // It gets a warning that says where it does count.
  if (!request.takes_samples) add_option(app, samples_option, request)->group("");
  app.set_version_flag("--version", "swingmap " SWINGMAP_VERSION);
  app.add_option("scene", request.scene_file,
                 "A .toml scene, or a PNG, TIFF or page that swingmap wrote")
      ->type_name("FILE");
  for (const Option& option : scene_options()) add_option(app, option, request)->group("Scene");
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::Success& help_or_version) {
    std::ostringstream text;
    app.exit(help_or_version, text);
    return text.str();
  } catch (const CLI::ParseError& error) {
    throw InputError("{}. See {} --help.", error.what(), app.get_name());
  }
  reject_extras(app);
  request.output = request.text("output");
  request.quiet = request.has("quiet");
  request.until_detail = request.has("until-detail");
  if (!command.output.empty() && request.output.empty()) {
    throw InputError("say where the result goes with -o FILE. {}.", command.output);
  }
  return std::nullopt;
}

}  // namespace swingmap::commands
