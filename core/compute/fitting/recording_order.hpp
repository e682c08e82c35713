#pragma once

#include "core/scene/scene.hpp"

namespace swingmap {

/// What a user has said about a recording. Any text may be left empty.
struct RecordingOrder {
  std::string columns;  ///< A role for each column in turn, or ROLE=COLUMN by name or number.
  std::string between;  ///< FROM:TO, in the recording's own times.
  std::string trial;
  std::string rate;
  std::string zero;
  std::string relative;
  std::optional<AngleUnit> unit;
};

}  // namespace swingmap
