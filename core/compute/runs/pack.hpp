#pragma once

#include "core/base/parallel.hpp"
#include "core/compute/runs/runner.hpp"

namespace swingmap {

/// Those pendulums of a batch that are being stepped, packed together to keep every lane busy.
class Pack {
 public:
  Pack(const Kernel& kernel, Batch& batch)
      : batch_(batch), size_(kernel.record_size()), stride_(kernel.constants_stride()) {
    if (stride_ == 0) constants_ = batch.constants;
    records_.reserve(batch.records.size());
  }

  [[nodiscard]] std::size_t count() const { return owners_.size(); }
  [[nodiscard]] Pendulums pendulums() { return {records_, constants_}; }

  void admit(std::span<const std::size_t> places) {
    for (const std::size_t i : places) {
      owners_.push_back(i);
      const auto append = [&](std::vector<double>& to, const double* all, std::size_t each) {
        to.insert(to.end(), all + i * each, all + (i + 1) * each);
      };
      append(records_, batch_.records.data(), size_);
      if (stride_ > 0) append(constants_, batch_.constants.data(), stride_);
    }
  }

  /// Gives back to the batch those for which leaves(place in it, record, constants) is true.
  template <class Leaves>
  void release(const Leaves& leaves) {
    has_left_.resize(count());
    for_each_index(count(), 512, [&](std::size_t j) {
      has_left_[j] = leaves(owners_[j], &records_[j * size_], &constants_[j * stride_]);
      if (has_left_[j] != 0)
        std::copy_n(&records_[j * size_], size_, &batch_.records[owners_[j] * size_]);
    });
    std::size_t left = count();
    for (std::size_t j = left; j-- > 0;) {
      if (has_left_[j] == 0 || j == --left) continue;
      owners_[j] = owners_[left];
      std::copy_n(&records_[left * size_], size_, &records_[j * size_]);
      std::copy_n(&constants_[left * stride_], stride_, &constants_[j * stride_]);
    }
    owners_.resize(left);
    records_.resize(left * size_);
    if (stride_ > 0) constants_.resize(left * stride_);
  }

 private:
  Batch& batch_;
  std::size_t size_;
  std::size_t stride_;
  std::vector<std::size_t> owners_;
  std::vector<double> records_;
  std::vector<double> constants_;
  std::vector<char> has_left_;
};

}  // namespace swingmap
