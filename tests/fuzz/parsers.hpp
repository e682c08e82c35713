#pragma once

#include <string_view>

namespace swingmap::testing {

/// Gives all but the first byte to the parser that it names: n for a number, p a PNG, s a scene, m
/// a work folder's manifest, t a tile in one, k a shard, and w a sweep. Refusing the input is fine;
/// any exception that gets out is a bug. It writes in the working folder.
void try_parser(std::string_view input);

}  // namespace swingmap::testing
