#include "app/live/preview.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.hpp"
#include "core/compute/records/records.hpp"
#include "core/scene/region.hpp"

namespace swingmap {
namespace {

constexpr float slight = 0.1F;
constexpr float unknown = 1e9F;
constexpr float other_physics = 1e3F;
/// A picture a tenth of a second old is about as good as one of every fourth cell.
constexpr double blur_a_second = 20;

/// For each new cell along an axis, the old one that it falls in, or −1.
std::vector<int> sources(int old_count, int new_count, double first_share, double last_share) {
  std::vector<int> found;
  for (int i = 0; i < new_count; ++i) {
    const double share = first_share + (last_share - first_share) * (i + 0.5) / new_count;
    found.push_back(share >= 0 && share < 1 ? static_cast<int>(share * old_count) : -1);
  }
  return found;
}

}  // namespace

std::size_t Preview::count_guesses() const {
  return blur_.size() - static_cast<std::size_t>(std::count(blur_.begin(), blur_.end(), 0.0F));
}

void Preview::reframe(const Plan* before, const Plan& after) {
  const Size size = after.size();
  Field field(size, after.channels());
  std::vector<float> blur(size.count(), unknown);
  if (before != nullptr && before->kernel.map == after.kernel.map &&
      before->scene.axes == after.scene.axes && before->domain->can.pans &&
      after.domain->can.pans && field_.channels == field.channels) {
    const Region old_view = region_of(before->scene);
    const Region new_view = region_of(after.scene);
    const glm::dvec2 first = old_view.share_of(new_view.at({0, 0}));
    const glm::dvec2 last = old_view.share_of(new_view.at({1, 1}));
    const std::vector<int> columns = sources(field_.size.columns, size.columns, first.x, last.x);
    const std::vector<int> rows = sources(field_.size.rows, size.rows, first.y, last.y);
    const auto growth = static_cast<float>(old_view.span.x / field_.size.columns /
                                           (new_view.span.x / size.columns));
    const bool same_motion = before->same_motion(after);
    // A change of step or precision alone leaves the old picture as good as it was.
    const bool same_physics = before->scene.model == after.scene.model &&
                              before->centre.at({1, 1}) == after.centre.at({1, 1});
    for_each_index(rows.size(), 16, [&](std::size_t row) {
      for (Cell cell{0, static_cast<int>(row)}; cell.column < size.columns; ++cell.column) {
        const Cell source{columns[cell.column], rows[row]};
        if (source.column < 0 || source.row < 0) continue;
        std::copy_n(field_.at(source), field.channels, field.at(cell));
        const float old_blur = blur_[field_.size.index_of(source)];
        const bool same_cell = same_motion && before->place_of(source) == after.place_of(cell);
        const float moved = std::clamp((old_blur + 0.4F) * growth, slight, unknown);
        blur[size.index_of(cell)] =
            same_cell ? old_blur : moved + (same_physics ? 0 : other_physics);
      }
    });
  }
  field_ = std::move(field);
  blur_ = std::move(blur);
}

void Preview::age(double seconds, bool all) {
  const auto added = static_cast<float>(std::abs(seconds) * blur_a_second + 1e-3);
  for (float& blur : blur_) blur += all || blur > 0 ? added : 0;
}

void Preview::doubt(Cell cell) {
  float& blur = blur_[field_.size.index_of(cell)];
  blur = std::max(blur, slight);
}

void Preview::set(const Plan& plan, Cell cell, const double* values, int reach) {
  const Cell mirror = plan.mirror_of(cell);
  if (mirror != cell) {
    mirror_values(plan, values, field_.at(mirror));
    spread(mirror, reach);
  }
  for (std::size_t i = 0; i < field_.channels; ++i) field_.at(cell)[i] = values[i];
  spread(cell, reach);
}

void Preview::spread(Cell cell, int reach) {
  const Size size = field_.size;
  blur_[size.index_of(cell)] = 0;
  if (reach == 0) return;
  for (int row = cell.row - reach; row <= cell.row + reach; ++row) {
    for (int column = cell.column - reach; column <= cell.column + reach; ++column) {
      if (!size.holds({column, row})) continue;
      // Judging by the reach, not the distance, replaces whole blocks and so leaves no speckle.
      const int distance = std::max(std::abs(row - cell.row), std::abs(column - cell.column));
      const float offered = static_cast<float>(reach + distance) / 2;
      float& blur = blur_[size.index_of({column, row})];
      if (blur <= offered) continue;
      blur = offered;
      std::copy_n(field_.at(cell), field_.channels, field_.at({column, row}));
    }
  }
}

}  // namespace swingmap
