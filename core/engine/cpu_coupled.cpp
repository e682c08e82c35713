#include "core/engine/cpu_coupled.hpp"

#include "core/base/parallel.hpp"

namespace swingmap {
namespace {

constexpr std::size_t sites_a_task = 4096;

/// The field as one plane for each number, so that vectors run along rows. Each plane has a border
/// of one site for the edges' neighbours, and room for a last vector to run over.
template <class Scalar>
class Planes {
 public:
  Planes(const VectorTarget& target, const Kernel& kernel, const Coupling& coupling,
         std::vector<Scalar>& space)
      : target_(target),
        coupling_(coupling),
        numbers_(kernel.model->state_size),
        constants_(kernel.constant_count()),
        shared_(kernel.own_constants || kernel.model->layout != Layout::pendulum
                    ? 0
                    : kernel.model->constant_count),
        pitch_(static_cast<std::size_t>(coupling.size.columns) + 1 + target.block),
        area_(pitch_ * static_cast<std::size_t>(coupling.size.rows + 2)) {
    space.resize(area_ * (4 * numbers_ + constants_ - shared_));
    first_ = space.data();
    job_ = {kernel.model, static_cast<std::size_t>(coupling.size.columns), pitch_, area_, shared_};
  }

  void load(Pendulums sites) {
    job_.shared_constants = sites.constants.data();
    for_each_row([&](std::size_t row) {
      for (std::size_t i = 0; i < numbers_; ++i) {
        for (const Group group : {stage_a, start, sum})
          copy_row(sites.records, numbers_, i, row, line(group, i, row));
      }
      for (std::size_t i = shared_; i < constants_; ++i)
        copy_row(sites.constants, constants_, i, row, line(constants, i - shared_, row));
      fill_border(stage_a, row);
    });
  }

  void take_stage(const StageOfStep<double>& stage, bool from_a) {
    const Group to = from_a ? stage_b : stage_a;
    for_each_row([&](std::size_t row) {
      target_.take_stage(job_, stage,
                         {line(from_a ? stage_a : stage_b, 0, row), line(to, 0, row),
                          line(start, 0, row), line(sum, 0, row), line(constants, 0, row)});
      fill_border(to, row);
    });
  }

  void save(std::span<double> records) const {
    for_each_row([&](std::size_t row) {
      for (std::size_t i = 0; i < numbers_; ++i) {
        const Scalar* const from = line(start, i, row);
        for (std::size_t x = 0; x < job_.columns; ++x)
          records[(row * job_.columns + x) * numbers_ + i] = from[x];
      }
    });
  }

 private:
  enum Group : std::size_t { stage_a, stage_b, start, sum, constants };

  [[nodiscard]] Scalar* line(Group group, std::size_t number, std::size_t row) const {
    return first_ + (group * numbers_ + number) * area_ + (row + 1) * pitch_ + 1;
  }

  template <class Body>
  void for_each_row(const Body& body) const {
    for_each_index(static_cast<std::size_t>(coupling_.size.rows), 1 + sites_a_task / job_.columns,
                   body);
  }

  /// The spare places repeat the last site, so that they hold ordinary numbers.
  void copy_row(std::span<const double> from, std::size_t stride, std::size_t number,
                std::size_t row, Scalar* to) const {
    for (std::size_t x = 0; x + 1 < pitch_; ++x) {
      to[x] = static_cast<Scalar>(
          from[(row * job_.columns + std::min(x, job_.columns - 1)) * stride + number]);
    }
  }

  void fill_border(Group group, std::size_t row) const {
    const auto rows = static_cast<std::size_t>(coupling_.size.rows);
    const bool wraps = coupling_.periodic;
    for (std::size_t i = 0; i < numbers_; ++i) {
      Scalar* const own = line(group, i, row);
      own[-1] = wraps ? own[job_.columns - 1] : 0;
      own[job_.columns] = wraps ? own[0] : 0;
      const auto copy_to = [&](Scalar* border) {
        for (std::size_t x = 0; x < job_.columns; ++x) border[x] = wraps ? own[x] : 0;
      };
      if (row == 0) copy_to(line(group, i, rows));
      if (row + 1 == rows) copy_to(line(group, i, 0) - pitch_);
    }
  }

  const VectorTarget& target_;
  const Coupling& coupling_;
  std::size_t numbers_;
  std::size_t constants_;
  std::size_t shared_;  ///< Constants, from the first, that are the same at every site.
  std::size_t pitch_;
  std::size_t area_;
  Scalar* first_ = nullptr;
  StageLayout job_;
};

}  // namespace

template <class Scalar>
void advance_coupled(const VectorTarget& target, const Kernel& kernel, Pendulums sites,
                     const Coupling& coupling, const Steps& steps, std::vector<Scalar>& space) {
  Planes<Scalar> planes(target, kernel, coupling, space);
  planes.load(sites);
  for (int step = 0; step < steps.count; ++step) {
    for (int stage = 0; stage < Coupling::stages; ++stage) {
      planes.take_stage(coupling.stage(stage, steps.time_of(step), steps.h), stage % 2 == 0);
    }
  }
  planes.save(sites.records);
}

template void advance_coupled(const VectorTarget&, const Kernel&, Pendulums, const Coupling&,
                              const Steps&, std::vector<float>&);
template void advance_coupled(const VectorTarget&, const Kernel&, Pendulums, const Coupling&,
                              const Steps&, std::vector<double>&);

}  // namespace swingmap
