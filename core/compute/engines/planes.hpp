#pragma once

#include <span>

#include "core/base/field.hpp"
#include "core/scene/look/rgba.hpp"

namespace swingmap {

/// A colour is one number: red + 256·green + 65,536·blue, which a float holds exactly.
enum class Format { single, full, colour };

inline Format format_for(bool single) { return single ? Format::single : Format::full; }

inline double packed(Rgba colour) { return colour.r + 256 * (colour.g + 256 * colour.b); }

/// `depth` numbers for each cell of an area, where an engine keeps them. They start undefined.
/// Only that engine's thread may use them, and every area given must lie within theirs.
class Planes {
 public:
  Planes(const Area& its_area, std::size_t its_depth, Format its_format)
      : area(its_area), depth(its_depth), format(its_format) {}
  Planes(const Planes&) = delete;
  Planes& operator=(const Planes&) = delete;
  virtual ~Planes() = default;

  Area area;  ///< Moving its corner renumbers the cells, and costs nothing.
  const std::size_t depth;
  const Format format;

  /// These take `depth` numbers for each cell of `part`, row by row. They are not for colours.
  virtual void write(const Area& part, std::span<const double> numbers) = 0;
  virtual void read(const Area& part, std::span<double> numbers) const = 0;
  /// For colours.
  [[nodiscard]] virtual Image image(const Area& part) const = 0;

  /// Takes some cells' first `depth` numbers from planes of the same engine and format.
  virtual void copy(const Planes& from, const Area& part) = 0;
};

}  // namespace swingmap
