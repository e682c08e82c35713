#include "app/cli/command_line.hpp"

#include <fmt/format.h>

#include <filesystem>
#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "app/commands/options.hpp"
#include "core/base/deep_stack.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/output/formats/movie.hpp"

namespace swingmap::cli {
namespace {

using commands::Command;

/// The explorer, which has no name, comes first.
const std::vector<Command>& every_command() {
  static const std::vector<Command> list = [] {
    std::vector<Command> all{
        {"",
         "Explore the double-pendulum fractal: every pixel is a pendulum.\n\nCommands:\n",
         "",
         "  swingmap                        open the explorer\n"
         "  swingmap picture.png            go back to where a picture was taken\n"
         "  swingmap render -o map.png --size 1024x1024 --time 6\n"
         "  swingmap trace -o swing.csv --center 120deg,-10deg\n"
         "  swingmap render --help          more about one command\n",
         {},
         explore}};
    std::ranges::copy(commands::all_commands(), std::back_inserter(all));
    all.push_back({"info",
                   "Show the GL devices, vector instructions, precisions and limits found here",
                   "",
                   "  swingmap info\n"
                   "  swingmap info --check           a full check, to paste into a bug report\n"
                   "  swingmap info --device 2        check and time the engines on another GPU\n",
                   {{"check", "", "Check every map on every engine, and time a 4K picture"},
                    commands::device_option},
                   info});
    for (const Command& named : std::span(all).subspan(1))
      all.front().summary += fmt::format("  {:9} {}\n", named.name, named.summary);
    return all;
  }();
  return list;
}

/// Takes the command's name off the front of `arguments`.
const Command& take_command(std::vector<std::string>& arguments) {
  const std::span<const Command> named = std::span(every_command()).subspan(1);
  std::error_code missing;
  if (arguments.empty() || arguments[0].find_first_of("-./\\") != std::string::npos ||
      (std::filesystem::is_regular_file(arguments[0], missing) &&
       std::ranges::count(named, arguments[0], &Command::name) == 0)) {
    return every_command().front();
  }
  const Command& command = named[find_named("command", arguments[0], named)];
  arguments.erase(arguments.begin());
  return command;
}

void parse_and_run(std::vector<std::string>& arguments) {
  const Command& command = take_command(arguments);
  Terminal terminal;
  commands::Request request(terminal);
  if (const auto help = read_options(command, arguments, request)) return terminal.print(*help);
  limit_threads(request.threads);
  // If ffmpeg dies, the write then fails and we can say why.
  if (is_movie_name(request.output)) ignore_broken_pipes();
  const auto act = [&] {
    // The window stops by its own rules.
    const StopSignal signal([&] { return !command.name.empty() && interrupted(); });
    const InputFiles inputs;
    command.run(request);
  };
#ifdef __APPLE__
  // There even a hidden window needs the main thread, whose stack the linker has made deep.
  act();
#else
  // A window needs the main thread.
  command.name.empty() ? act() : on_deep_stack(act);
#endif
}

}  // namespace

int run(std::vector<std::string> arguments) {
  open_standard_streams();
  catch_signals();
  const auto report = [](std::string_view message, int status) {
    tell_failure(message);
    return status;
  };
  try {
    parse_and_run(arguments);
    return 0;
  } catch (const InputError& error) {
    return report(error.what(), 2);
  } catch (const Cancelled&) {
    return report("interrupted; no unfinished file was left.", 1);
  } catch (const std::bad_alloc&) {
    return report("out of memory. Ask for a smaller size.", 1);
  } catch (const std::exception& error) {
    return report(error.what(), 1);
  }
}

}  // namespace swingmap::cli
