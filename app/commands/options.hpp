#pragma once

#include "app/commands/commands.hpp"

namespace swingmap::commands {

struct Option {
  std::string name;         ///< Without its dashes.
  std::string placeholder;  ///< Empty for a flag.
  std::string help;
};

std::vector<Option> options_of(const Command& command);

/// Fills the request from a command line's words, or throws InputError. If they ask for the help
/// or the version, it returns that text.
std::optional<std::string> read_options(const Command& command, std::vector<std::string> words,
                                        Request& request);

}  // namespace swingmap::commands
