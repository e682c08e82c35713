#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <vector>

#include "core/base/memo.hpp"
#include "core/compute/engines/planes.hpp"
#include "core/graph/program.hpp"

namespace swingmap {

/// What a formula finds beyond the cells of a source.
enum class Beyond { nearest, wrapped, zero };

/// A graph that an engine computes for each cell of some planes, from cells of others.
class Formula {
 public:
  struct Port {
    Format format;
    Beyond beyond;
  };
  /// A lane input: a number of the cell that a source offers, or of one beside that.
  struct Input {
    /// In place of a number's place: how far across or down that cell the source points, 0 to 1.
    static constexpr int across = -1;
    static constexpr int down = -2;

    std::size_t port;
    int number;
    Cell beside;
  };

  explicit Formula(bool is_single);

  /// Returns its number. Sources are given to an engine in the same order.
  std::size_t add_port(Format format, Beyond beyond = Beyond::nearest);
  Exprs read(std::size_t port, std::size_t first, std::size_t count, Cell beside = {});
  /// See Input::across.
  std::array<Expr, 2> fraction(std::size_t port);
  /// More inputs that are the same in every cell. Their values are given in the same order.
  Exprs share(std::size_t count);

  bool single;  ///< Float rather than double arithmetic.
  std::vector<Port> ports;
  std::vector<Input> inputs;
  std::size_t shared_count = 0;
  Graph graph;  ///< Its results are the target's numbers.
  Format target = Format::colour;

  Memo memo;  ///< Its machine code.
  /// No other formula ever has the same, whereas its address is used again once it has died.
  std::uint64_t serial;

 private:
  Expr input(const Input& wanted);
};

/// Where a formula's port reads. The middle of the target's cell (x, y) is at (x + ½, y + ½), and
/// points at that times `scale`, plus `offset`.
struct Source {
  const Planes* planes = nullptr;
  glm::dvec2 scale{1};
  glm::dvec2 offset{0};
  Area cells = planes->area;  ///< Those that may be read.

  /// For the first cell of `area`, in cells from the corner of `cells`.
  [[nodiscard]] glm::dvec2 first_position(const Area& area) const {
    return scale * (glm::dvec2(area.corner.column, area.corner.row) + 0.5) + offset -
           glm::dvec2(cells.corner.column, cells.corner.row);
  }
};

/// For look_up(). An engine may keep a copy for as long as it lives.
using Table = std::shared_ptr<const std::vector<float>>;

/// A formula with all that it reads.
struct Pass {
  const Formula& formula;
  std::vector<Source> sources;
  std::vector<double> shared = {};
  Table table = nullptr;
};

}  // namespace swingmap
