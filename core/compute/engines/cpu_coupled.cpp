#include <memory>

#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/engines/cpu_planes.hpp"
#include "core/physics/cpu_kernels.hpp"
#include "core/physics/mesh/mesh.hpp"

namespace swingmap {
namespace {

constexpr std::size_t sites_a_task = 4096;

/// The field as one plane for each number, so that vectors run along rows. Each plane has a border
/// of one site for the edges' neighbours, and room for a last vector to run over.
template <class Scalar>
class BorderedField {
 public:
  BorderedField(const Routine& routine, const Kernel& kernel, const Coupling& coupling,
                std::vector<Scalar>& space)
      : routine_(routine),
        coupling_(coupling),
        numbers_(kernel.model->state_size),
        constants_(kernel.constant_count()),
        shared_(shared_constants_of(kernel)),
        columns_(static_cast<std::size_t>(coupling.size.columns)),
        pitch_((columns_ + 2 * line_length - 1) / line_length * line_length),
        // An odd number of lines keeps the planes from competing for the same places in the cache.
        area_((pitch_ / line_length * static_cast<std::size_t>(coupling.size.rows + 2) | 1) *
              line_length) {
    const std::size_t needed = area_ * (4 * numbers_ + constants_ - shared_) * sizeof(Scalar);
    std::size_t room = needed + line_bytes;
    space.resize(room / sizeof(Scalar));
    void* aligned = space.data();
    first_ = static_cast<Scalar*>(std::align(line_bytes, needed, aligned, room));
  }

  void load(Residents sites) {
    common_.resize(first_shared_constant + shared_);
    std::copy_n(sites.shared.begin(), shared_, common_.begin() + first_shared_constant);
    for_each_row([&](std::size_t row) {
      for (std::size_t i = 0; i < numbers_; ++i) {
        for (const Group group : {stage_a, start, sum})
          copy_row(sites.records, i, row, line(group, i, row));
      }
      for (std::size_t i = shared_; i < constants_; ++i)
        copy_row(*sites.own, i, row, line(constants, i - shared_, row));
      fill_border(stage_a, row);
    });
  }

  void take_stage(const StageOfStep<double>& stage, bool from_a) {
    const Group from = from_a ? stage_a : stage_b;
    const Group to = from_a ? stage_b : stage_a;
    const auto& [weight, reach, is_last, drive] = stage;
    std::ranges::copy(std::array{weight, reach, is_last, drive.sin, drive.cos}, common_.begin());
    std::vector<std::int64_t> inputs;
    for (const Group group : {from, start, sum}) add_offsets(inputs, group, numbers_);
    add_offsets(inputs, constants, constants_ - shared_);
    for (const Cell side : Side::offsets) add_offsets(inputs, from, numbers_, side);
    std::vector<std::int64_t> results;
    // Only the last stage changes the start. Until then the sum overwrites that result.
    for (const Group group : {to, is_last > 0 ? start : sum, sum}) {
      add_offsets(results, group, numbers_);
    }
    for_each_row([&](std::size_t row) {
      Scalar* const base = line(stage_a, 0, row);
      routine_.run({common_.data(), base, inputs.data(), base, results.data(),
                    static_cast<std::int64_t>(columns_)});
      fill_border(to, row);
    });
  }

  void save(Planes& records) const {
    for_each_row([&](std::size_t row) {
      for (std::size_t i = 0; i < numbers_; ++i) {
        std::copy_n(line(start, i, row), columns_,
                    on_cpu<Scalar>(records).at(i, {0, static_cast<int>(row)}));
      }
    });
  }

 private:
  /// Rows start on cache lines, each of which holds a whole number of vectors.
  static constexpr std::size_t line_bytes = 64;
  static constexpr std::size_t line_length = line_bytes / sizeof(Scalar);

  enum Group : std::size_t { stage_a, stage_b, start, sum, constants };

  [[nodiscard]] Scalar* line(Group group, std::size_t number, std::size_t row) const {
    return first_ + (group * numbers_ + number) * area_ + (row + 1) * pitch_;
  }

  /// From a site in the first plane to the same site, or one beside it, in `count` planes.
  void add_offsets(std::vector<std::int64_t>& offsets, Group group, std::size_t count,
                   Cell beside = {}) const {
    for (std::size_t i = 0; i < count; ++i) {
      offsets.push_back(line(group, i, 0) - line(stage_a, 0, 0) + beside.column +
                        beside.row * static_cast<std::int64_t>(pitch_));
    }
  }

  template <class Body>
  void for_each_row(const Body& body) const {
    for_each_index(static_cast<std::size_t>(coupling_.size.rows), 1 + sites_a_task / columns_,
                   body);
  }

  /// The spare places repeat the last site, so that they hold ordinary numbers.
  void copy_row(const Planes& from, std::size_t number, std::size_t row, Scalar* to) const {
    std::copy_n(on_cpu<Scalar>(from).at(number, {0, static_cast<int>(row)}), columns_, to);
    std::fill(to + columns_, to + pitch_ - 1, to[columns_ - 1]);
  }

  void fill_border(Group group, std::size_t row) const {
    const auto rows = static_cast<std::size_t>(coupling_.size.rows);
    const bool wraps = coupling_.periodic;
    for (std::size_t i = 0; i < numbers_; ++i) {
      Scalar* const own = line(group, i, row);
      own[-1] = wraps ? own[columns_ - 1] : 0;
      own[columns_] = wraps ? own[0] : 0;
      const auto copy_to = [&](Scalar* border) {
        for (std::size_t x = 0; x < columns_; ++x) border[x] = wraps ? own[x] : 0;
      };
      if (row == 0) copy_to(line(group, i, rows));
      if (row + 1 == rows) copy_to(line(group, i, 0) - pitch_);
    }
  }

  const Routine& routine_;
  const Coupling& coupling_;
  std::size_t numbers_;
  std::size_t constants_;
  std::size_t shared_;  ///< Constants, from the first, that are the same at every site.
  std::size_t columns_;
  std::size_t pitch_;
  std::size_t area_;
  Scalar* first_ = nullptr;
  std::vector<double> common_;  ///< The routine's shared inputs.
};

/// `space` is scratch memory, kept from call to call.
template <class Scalar>
void advance_field(const Routine& routine, const Kernel& kernel, Residents sites,
                   const Coupling& coupling, const Steps& steps, std::vector<Scalar>& space) {
  BorderedField<Scalar> planes(routine, kernel, coupling, space);
  planes.load(sites);
  for (int step = 0; step < steps.count; ++step) {
    for (int stage = 0; stage < Coupling::stages; ++stage) {
      planes.take_stage(coupling.stage(stage, steps.time_of(step), steps.h), stage % 2 == 0);
    }
  }
  planes.save(sites.records);
}

}  // namespace

void CpuEngine::step_coupled(const Kernel& kernel, Residents sites, const Coupling& coupling,
                             const Steps& steps) {
  if (coupling.mesh) {
    doubles_.resize(sites.records.area.count() * kernel.record_size());
    sites.records.read(sites.records.area, doubles_);
    coupling.mesh->step(doubles_, steps.h, steps.count);
    return sites.records.write(sites.records.area, doubles_);
  }
  const Routine& routine = cpu_routine(kernel, target_);
  if (kernel.single) return advance_field(routine, kernel, sites, coupling, steps, floats_);
  advance_field(routine, kernel, sites, coupling, steps, doubles_);
}

}  // namespace swingmap
