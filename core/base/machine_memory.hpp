#pragma once

namespace swingmap {

/// The bytes that this process could hold at most: the machine's, or less if a limit is set.
double machine_memory();

}  // namespace swingmap
