#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/plan/domains/network.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

/// As a share of a cell: close enough that a pan leaves every cell's start the same double.
inline constexpr double exactly = 1e-22;

/// Moves the view to within `cells_off` of a cell, along each axis where a pendulum can be there.
void centre_scene(Scene& scene, const std::array<Big, 2>& point, double cells_off);

/// The scene with the spans, rotation and skew of `other`, and the centre that `other` has along
/// its own axes.
Scene with_view_of(Scene scene, const Scene& other);

/// Where a clock stood.
struct Pause {
  double time = 0;
  bool is_playing = false;
  bool is_stirred = false;
};

/// A part of the map's area, in shares of it.
struct Crop {
  glm::dvec2 middle{0.5};
  double width = 1;
};

/// Where the user is on the map, and where they have been. The chosen scene's view always fits
/// wholly in the map's area, and more cells of the same size fill the rest.
class Navigator {
 public:
  /// The scene as the user chose it.
  [[nodiscard]] const Scene& scene() const { return here_.scene; }
  /// The same with all the cells that were asked for, if the area has too few pixels for them.
  [[nodiscard]] Scene as_asked() const;
  /// The scene with the cells that fill the area.
  [[nodiscard]] Scene filled() const;
  /// What the area shows. It is within half a cell of filled()'s view, unless the grid is locked.
  [[nodiscard]] const Region& frame() const { return here_.frame; }
  [[nodiscard]] glm::dvec2 area() const { return area_; }
  /// In pixels, before any magnifying under the grid lock.
  [[nodiscard]] double cell_size() const;
  /// In pixels, as drawn.
  [[nodiscard]] double shown_cell_size() const;
  /// 1 at home.
  [[nodiscard]] double magnification() const;
  /// Cells across the area's shorter side.
  [[nodiscard]] int resolution() const;
  /// The scene as an area of this size would show it.
  [[nodiscard]] Scene framed(Size size, Crop crop = {}) const;
  /// The scene cut down to the cells that are mostly in the frame.
  [[nodiscard]] Scene visible_cells() const;
  [[nodiscard]] bool is_locked() const { return here_.locked || is_coupled(scene()); }
  /// Whether the resolution is left to the window, wherever that has a meaning.
  [[nodiscard]] bool prefers_automatic() const { return here_.automatic; }
  /// Whether it has one now. The scene then has a cell for each pixel.
  [[nodiscard]] bool is_automatic() const { return here_.automatic && !is_locked() && !is_whole(); }
  /// Changes whenever filled() may have.
  [[nodiscard]] long revision() const { return revision_; }

  void set_area(glm::dvec2 pixels);
  /// Keeps the frame unless the scene's view differs.
  void set_scene(Scene chosen);
  /// Any other choice of size ends this, but for the default size.
  void set_automatic(bool automatic);
  /// Resamples the same frame; the size then holds when the area changes.
  void set_cell_size(double pixels);
  /// Resamples the same frame with this many cells across the area's shorter side.
  void set_resolution(int cells_across);
  /// While locked, moving only magnifies the cells there are. A coupled field is always locked.
  void set_locked(bool locked);

  /// Moves the picture by `pixels`, as a drag does.
  void pan(glm::dvec2 pixels);
  /// Magnifies about a share of the frame. Returns why it stopped short, if it did.
  std::string zoom(double factor, glm::dvec2 anchor);
  /// The same, to a box between two shares of the frame.
  std::string zoom_to(glm::dvec2 corner, glm::dvec2 opposite);
  /// The same, about the middle, until the scene has this width with all its digits.
  std::string zoom_to_width(const Number& width);
  void home();

  /// Notes the present place; call it once before each gesture. Before another scene is opened,
  /// give the clock too: the whole scene then comes back, and not only its view.
  void remember(std::optional<Pause> leaving = {});
  [[nodiscard]] bool can_go_back() const { return !past_.empty(); }
  [[nodiscard]] bool can_go_forward() const { return !future_.empty(); }
  /// These return the clock of a whole scene that has come back.
  std::optional<Pause> back(Pause now = {}) { return travel(past_, future_, now); }
  std::optional<Pause> forward(Pause now = {}) { return travel(future_, past_, now); }

 private:
  struct Place {
    Scene scene;
    Region frame = View(scene).region;
    bool locked = false;
    bool automatic = false;
    std::optional<Size> asked = {};
    std::optional<Pause> pause = {};
  };

  /// Whether the scene's own cells are all that there can be.
  [[nodiscard]] bool is_whole() const { return scene().volume || is_coupled(scene()); }
  [[nodiscard]] glm::dvec2 cells() const;
  [[nodiscard]] glm::dvec2 spacing() const { return View(scene()).cell; }
  /// The factor nearest `factor` that the limits allow, and the limit that it met.
  [[nodiscard]] std::pair<double, std::string> limited(double factor) const;
  void fit_frame();
  void resample(double pixels);
  /// Gives the scene the frame's scale, and keeps `point` at the share `anchor`.
  void follow_frame(const std::array<Big, 2>& point, glm::dvec2 anchor);
  std::optional<Pause> travel(std::vector<Place>& from, std::vector<Place>& to, Pause now);

  Place here_;
  glm::dvec2 area_{350, 350};
  std::optional<double> held_cell_size_;
  std::vector<Place> past_;
  std::vector<Place> future_;
  long revision_ = 0;
};

}  // namespace swingmap
