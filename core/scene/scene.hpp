#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/field.hpp"
#include "core/base/number.hpp"
#include "core/base/text.hpp"
#include "core/physics/maps/map.hpp"
#include "core/physics/models/model.hpp"
#include "core/scene/look/palette.hpp"

namespace swingmap {

enum class EngineChoice { automatic, gl, cpu, gl_fragment, gl_compute };
enum class Precision { automatic, single, full, deep };
enum class Scale { automatic, linear, log };
enum class Edges { free, fixed, periodic };
enum class Background { automatic, dark, white };
enum class AngleUnit { radians, degrees };
enum class Sea { navy, palette };

inline constexpr EnumNames<EngineChoice, 5> engine_names{
    "engine", {"auto", "gl", "cpu", "gl-fragment", "gl-compute"}};
inline constexpr EnumNames<Precision, 4> precision_names{"precision",
                                                         {"auto", "single", "double", "deep"}};
inline constexpr EnumNames<Scale, 3> scale_names{"scale", {"auto", "linear", "log"}};
inline constexpr EnumNames<Edges, 3> edge_names{"kind of edge", {"free", "fixed", "periodic"}};
inline constexpr EnumNames<Background, 3> background_names{"background", {"auto", "dark", "white"}};
inline constexpr EnumNames<AngleUnit, 2> angle_unit_names{"angle unit", {"radians", "degrees"}};
inline constexpr EnumNames<Sea, 2> sea_names{"colour of the chaos", {"navy", "palette"}};

/// Start values and parameters by name. Those left out have their defaults.
using Assignments = std::map<std::string, Number, std::less<>>;

/// A pendulum kept for comparison: the scene's, with some values of its own.
struct Pin {
  std::string name;
  Rgba colour;
  Assignments values;

  bool operator==(const Pin&) const = default;
};

/// Colours that stand apart, in turn.
Rgba pin_colour(std::size_t index);

inline constexpr int most_cells_across = 262144;
/// For what is held whole in memory, or is opened by programs that hold it so.
inline constexpr int most_pixels_across = 16384;
inline constexpr int most_supersample = 8;
inline constexpr int most_volume_side = 512;
inline constexpr std::size_t longest_list = 501;
inline constexpr std::size_t most_pins = 64;
inline constexpr std::size_t most_slice_orbits = 128;
inline constexpr int most_repeats = 10'000;
inline constexpr double most_skew = 20;

/// What a sample of a map's values says about its colours. See core/compute/studies/spread.hpp.
struct Spread {
  double least = 0;
  double greatest = 0;
  /// A range for a scene that gives none, if the map's usual one would hide much.
  std::optional<std::array<Number, 2>> fitted;

  bool operator==(const Spread&) const = default;
};

/// All that decides a picture, as a plain value. settings.cpp says what each member means.
struct Scene {
  std::string title;
  std::string notes;

  ModelRef model = all_models().front();
  std::array<std::string, 2> axes{"theta1", "theta2"};
  Assignments values;  ///< Those of the two axes are the view's centre.
  std::map<std::string, std::vector<Number>, std::less<>> lists;
  std::string mesh = "sheet";  ///< Or "ball", or the text of an OBJ file.
  std::optional<Number> width;
  std::optional<Number> height;
  Number rotate;
  Number skew;
  std::optional<Number> energy;
  std::string solve;  ///< Empty for the first speed that is not an axis.
  Size size{350, 350};

  Number coupling;
  Edges edges = Edges::free;

  std::optional<int> volume;  ///< Cells along each edge of a cube of start angles.
  std::array<Number, 2> turn{Number::parse("-35deg"), Number::parse("25deg")};
  Number volume_zoom{1.0};
  std::array<Number, 3> cut{Number(1.0), Number(1.0), Number(1.0)};

  Number time{10.0};
  std::optional<Number> end_time;
  Number skip;
  std::optional<Number> dt;
  const Integrator* integrator = nullptr;  ///< Null for automatic.
  std::optional<Number> tolerance;
  EngineChoice engine = EngineChoice::automatic;
  Precision precision = Precision::automatic;

  const Map* map = &maps::state;
  Number nudge{1e-4};
  std::string palette;  ///< Empty for the one that suits the map.
  std::vector<Palette> palettes;
  std::optional<std::array<Number, 2>> range;
  Scale scale = Scale::automatic;
  Number palette_offset;
  int palette_repeat = 1;

  std::vector<std::string> colour_by;  ///< Two state variables, or none.
  Number fade;
  int fade_cells = 600;
  Sea chaos_colour = Sea::navy;
  int supersample = 1;
  int cell_size = 1;
  bool show_axes = false;
  bool energy_contours = false;
  bool flip_boundary = false;
  AngleUnit angle_unit = AngleUnit::radians;
  bool show_title = false;
  Background background = Background::automatic;
  std::optional<Number> text_size;
  std::optional<Number> dpi;
  std::vector<Pin> pins;
  std::optional<Assignments> twin;  ///< The start that the window launches, with a twin.
  std::vector<Assignments> orbits;  ///< The starts whose sections it draws on a slice.

  // These are not settings, and no file holds them.
  std::optional<Spread> spread;
  bool exact = false;  ///< Every pendulum is stepped all the way, with no shortcuts.

  /// Where the window's timeline ends, in seconds.
  [[nodiscard]] double last_time() const {
    return std::max(time.value(), end_time.value_or(time).value());
  }
  [[nodiscard]] const Variable& axis(std::size_t which) const {
    return model->variables[model->index_of(axes.at(which))];
  }
  /// Whether it shows a formula's mean, least or greatest value over time.
  [[nodiscard]] bool gathers() const {
    return map == &maps::formula && model->has.gathering != ModelAbilities::Gathering::none;
  }
  [[nodiscard]] bool names_fixed_steps() const {
    return integrator != nullptr && !integrator->adapts();
  }

  bool operator==(const Scene&) const = default;
};

/// What a first run shows.
Scene opening_scene();

/// These keep what still has a meaning and drop the rest.
void set_model(Scene& scene, const Model& model);
void set_axes(Scene& scene, std::string_view x, std::string_view y);
/// Throws InputError if the model has no such variable or the value is impossible.
void assign(Assignments& values, const Model& model, std::string_view name, const Number& value);

/// The same from text, which may also be a list, or the start of one of a chain's masses.
void assign(Scene& scene, std::string_view name, std::string_view text);
/// Where a name such as x1 or v3 comes in a chain's state.
std::optional<std::size_t> place_in_chain(std::string_view name);
/// The name at a place in a chain's state.
std::string name_in_chain(std::size_t place);
/// The numbers with commas between.
std::string joined_text(std::span<const Number> numbers);

/// The start angle that runs through a volume's layers, if the scene's axes are two of three.
std::optional<std::size_t> layer_axis(const Scene& scene);

/// Throws InputError for settings that are each fine but can't go together.
void validate(const Scene& scene);

/// The scene with those of `values` that its model has. One that gives the speed that a slice sets
/// takes it off the slice.
Scene centred_on(Scene scene, const Assignments& values);

}  // namespace swingmap
