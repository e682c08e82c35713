#include "app/live/cell_store.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/parallel.hpp"
#include "core/compute/records/records.hpp"

namespace swingmap {
namespace {

constexpr std::size_t most_checkpoints = 16;

/// How many places `before` must move down to line up with `after`, and which starts then match.
struct Alignment {
  int shift = 0;
  std::vector<bool> kept;

  Alignment(const std::vector<double>& before, const std::vector<double>& after) {
    const auto count = static_cast<int>(after.size());
    if (count > 1) {
      const double cells = (after[0] - before[0]) / (before.back() - before[0]) * (count - 1);
      shift = std::abs(cells) < count ? static_cast<int>(std::lround(cells)) : 0;
    }
    for (int i = 0; i < count; ++i) {
      kept.push_back(i + shift >= 0 && i + shift < count && before[i + shift] == after[i]);
    }
  }
};

}  // namespace

CellStore::Records CellStore::make_records() const {
  return Records(new double[size_.count() * record_size_]);
}

void CellStore::retarget(std::shared_ptr<const Plan> plan) {
  if (plan_ && plan_->same_motion(*plan) && size_ == plan->size()) {
    if (plan_->domain->places != plan->domain->places) {
      fill_mirror_half();
      shift_to(*plan);
    }
  } else {
    if (size_ != plan->size() || record_size_ != plan->kernel.record_size()) {
      checkpoints_.clear();
      records_.reset();
      size_ = plan->size();
      record_size_ = plan->kernel.record_size();
    }
    if (!records_) records_ = make_records();
    origin_ = {};
    steps_.assign(size_.count(), -1);
    saved_.assign(size_.count(), 0);
  }
  plan_ = std::move(plan);
  space_checkpoints();
}

void CellStore::fill_mirror_half() {
  if (!plan_->mirror_x && !plan_->mirror_y) return;
  for_each_index(static_cast<std::size_t>(size_.rows), 8, [&](std::size_t row) {
    for (Cell cell{0, static_cast<int>(row)}; cell.column < size_.columns; ++cell.column) {
      if (plan_->is_computed(cell)) continue;
      const std::size_t to = slot_of(cell);
      const std::size_t from = slot_of(plan_->mirror_of(cell));
      const auto reflect = [&](const Records& records) {
        mirror_record(plan_->kernel, &records[from * record_size_], &records[to * record_size_]);
      };
      steps_[to] = steps_[from];
      saved_[to] = saved_[from];
      if (steps_[to] >= 0) reflect(records_);
      for (std::size_t k = 0; k < checkpoints_.size(); ++k) {
        if ((saved_[to] >> k & 1) != 0) reflect(checkpoints_[k]);
      }
    }
  });
}

void CellStore::shift_to(const Plan& plan) {
  const Alignment across(plan_->domain->places[0], plan.domain->places[0]);
  const Alignment down(plan_->domain->places[1], plan.domain->places[1]);
  origin_ = {(origin_.column + across.shift + size_.columns) % size_.columns,
             (origin_.row + down.shift + size_.rows) % size_.rows};
  for (int row = 0; row < size_.rows; ++row) {
    for (int column = 0; column < size_.columns; ++column) {
      if (down.kept[row] && across.kept[column]) continue;
      steps_[slot_of({column, row})] = -1;
      saved_[slot_of({column, row})] = 0;
    }
  }
}

void CellStore::space_checkpoints() {
  const std::size_t count = std::min(
      most_checkpoints, checkpoint_bytes_ / (size_.count() * record_size_ * sizeof(double)));
  const auto last_step =
      static_cast<std::size_t>(moment_at(plan_->scene.last_time(), plan_->dt.value()).steps);
  // Powers of two let half the checkpoints survive when the timeline is doubled.
  const auto interval = static_cast<std::int64_t>(std::bit_ceil(last_step / (count + 1) + 32));
  if (interval == interval_ && count == checkpoints_.size()) return;

  std::vector<Records> respaced(count);
  std::vector<std::uint16_t> saved(saved_.size(), 0);
  for (std::size_t k = 0; k < count; ++k) {
    const std::int64_t step = static_cast<std::int64_t>(k + 1) * interval;
    const auto old = static_cast<std::size_t>(step / interval_ - 1);
    const bool survives = step % interval_ == 0 && old < checkpoints_.size();
    respaced[k] = survives ? std::move(checkpoints_[old]) : make_records();
    for (std::size_t i = 0; survives && i < saved.size(); ++i)
      saved[i] |= (saved_[i] >> old & 1) << k;
  }
  checkpoints_ = std::move(respaced);
  saved_ = std::move(saved);
  interval_ = interval;
}

std::int64_t CellStore::best_step(Cell cell, std::int64_t goal) const {
  const std::size_t slot = slot_of(cell);
  const auto passed = std::min<std::int64_t>(goal / interval_, most_checkpoints);
  const std::int64_t checkpoint = interval_ * std::bit_width(saved_[slot] & ((1U << passed) - 1));
  return steps_[slot] <= goal ? std::max<std::int64_t>(steps_[slot], checkpoint) : checkpoint;
}

void CellStore::load(Cell cell, std::int64_t step, double* record) const {
  const std::size_t slot = slot_of(cell);
  if (step == 0) return start_record(*plan_, cell, record);
  const Records& source = step == steps_[slot] ? records_ : checkpoints_[step / interval_ - 1];
  std::copy_n(&source[slot * record_size_], record_size_, record);
}

void CellStore::save(Cell cell, std::int64_t step, const double* record) {
  const std::size_t slot = slot_of(cell);
  steps_[slot] = static_cast<std::int32_t>(step);
  std::copy_n(record, record_size_, &records_[slot * record_size_]);
  if ((step & (interval_ - 1)) != 0) return;
  if (const auto k = static_cast<std::size_t>(step / interval_ - 1); k < checkpoints_.size()) {
    std::copy_n(record, record_size_, &checkpoints_[k][slot * record_size_]);
    saved_[slot] |= 1U << k;
  }
}

std::int64_t CellStore::next_checkpoint(std::int64_t step) const {
  return (step / interval_ + 1) * interval_;
}

}  // namespace swingmap
