#pragma once

#include "app/commands/command.hpp"

namespace swingmap::commands {

/// All that have a name: the command's own, those of every command, and the scene's.
std::vector<Option> options_of(const Command& command);

/// Fills the request from a command line's words, or throws InputError. If they ask for the help
/// or the version, it returns that text.
std::optional<std::string> read_options(const Command& command, std::vector<std::string> words,
                                        Request& request);

}  // namespace swingmap::commands
