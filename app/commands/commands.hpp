#pragma once

#include <span>

#include "app/commands/request.hpp"

namespace swingmap::commands {

struct Command {
  std::string name;
  std::string summary;
  std::string output;  ///< Help for -o; empty if it writes no file.
  std::string examples;
  void (*action)(const Request&);
};

/// Those that need no window and no terminal.
std::span<const Command> all_commands();

// They throw InputError, Failure or Cancelled.
void render(const Request& request);
void trace(const Request& request);
void islands(const Request& request);
void section(const Request& request);
void spectrum(const Request& request);
void shares(const Request& request);
void fit(const Request& request);
void modes(const Request& request);
void bands(const Request& request);
void response(const Request& request);

struct Starts {
  std::span<const double> numbers;  ///< Row after row.
  std::size_t columns;
  std::vector<std::string> names = {};  ///< Without any, the columns are the state in its order.
};
/// Puts each start's state at the scene's time at the front of `ends`, which is as long as the
/// starts' numbers. It prints the state's names.
void evolve(const Request& request, Starts starts, std::span<double> ends);

}  // namespace swingmap::commands
