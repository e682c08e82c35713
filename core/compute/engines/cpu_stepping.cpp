#include <atomic>
#include <numeric>

#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/engines/cpu_planes.hpp"
#include "core/physics/cpu_kernels.hpp"

namespace swingmap {
namespace {

/// Takes pendulums through rows of lanes, where the routine steps them.
template <class T>
class LaneStepper {
 public:
  using Row = LaneRow<T>;

  LaneStepper(const Routine& routine, const Kernel& kernel, std::span<const double> constants)
      : routine_(routine),
        kernel_(kernel),
        size_(kernel.record_size()),
        offsets_(Row::offsets(size_ + kernel.constants_stride())),
        common_(constants.first(shared_constants_of(kernel))) {}

  /// Steps pendulums `first` up to `end` on the calling thread. load(i, first, count, lanes) gives
  /// number i of some records, or after those of their constants, and store() takes it back.
  /// Returns the steps taken.
  template <class Load, class Store>
  [[nodiscard]] double run(std::size_t first, std::size_t end, const Steps& steps, const Load& load,
                           const Store& store) const {
    const std::array clock = clock_of(kernel_, steps);
    Doubles<32> shared(clock.begin(), clock.end());
    shared.insert(shared.end(), common_.begin(), common_.end());
    if (kernel_.adapts()) return run_adaptive(first, end, shared, load, store);
    Row* const rows = Row::scratch(offsets_.size());
    for (std::size_t next = first; next < end; next += Row::length) {
      const std::size_t used = std::min(Row::length, end - next);
      for (std::size_t i = 0; i < offsets_.size(); ++i) load(i, next, used, rows[i].lanes.data());
      step(rows, used, shared, steps.count);
      for (std::size_t i = 0; i < size_; ++i) store(i, next, used, rows[i].lanes.data());
    }
    return static_cast<double>(end - first) * steps.count;
  }

 private:
  void step(Row* rows, std::size_t used, std::span<const double> shared, int count) const {
    for (std::size_t i = 0; i < offsets_.size(); ++i) rows[i].pad(used, routine_.block());
    routine_.run({shared.data(), rows, offsets_.data(), rows, offsets_.data(),
                  static_cast<std::int64_t>(used), count});
  }

  /// Pendulums reach the goal at different times, so each lane is refilled as its own does.
  template <class Load, class Store>
  [[nodiscard]] double run_adaptive(std::size_t next, std::size_t end,
                                    std::span<const double> shared, const Load& load,
                                    const Store& store) const {
    Row* const rows = Row::scratch(offsets_.size());
    const auto is_done = [&, limit = static_cast<T>(shared[0])](std::size_t lane) {
      return adaptive::is_busy<double>(rows[size_ - 1].lanes[lane], limit) == 0;
    };
    std::array<std::size_t, Row::length> owners{};
    std::size_t used = 0;
    const auto let_go = [&] {
      for (std::size_t lane = 0, count = 0; lane < used; lane += std::max<std::size_t>(count, 1)) {
        count = 0;
        while (lane + count < used && is_done(lane + count) &&
               owners[lane + count] == owners[lane] + count)
          ++count;
        for (std::size_t i = 0; count > 0 && i < size_; ++i)
          store(i, owners[lane], count, &rows[i].lanes[lane]);
      }
      for (std::size_t lane = used; lane-- > 0;) {
        if (!is_done(lane) || lane == --used) continue;
        owners[lane] = owners[used];
        for (std::size_t i = 0; i < offsets_.size(); ++i) rows[i].lanes[lane] = rows[i].lanes[used];
      }
    };
    double taken = 0;
    for (std::size_t newest = 0; next < end || used > 0; let_go()) {
      // Lanes are refilled a good many at a time, and looked at less often the longer they last.
      if (next < end && used <= Row::length * 3 / 4) {
        const std::size_t fresh = std::min(Row::length - used, end - next);
        for (std::size_t i = 0; i < offsets_.size(); ++i)
          load(i, next, fresh, &rows[i].lanes[used]);
        std::iota(&owners[used], &owners[used] + fresh, next);
        used += fresh;
        next += fresh;
        newest = 0;
        continue;
      }
      stop_if_asked();
      const int attempts = 1 + static_cast<int>(std::min<std::size_t>(newest++ / 4, 3));
      step(rows, used, shared, attempts);
      taken += static_cast<double>(used) * attempts;
    }
    return taken;
  }

  const Routine& routine_;
  const Kernel& kernel_;
  std::size_t size_;
  std::vector<std::int64_t> offsets_;
  std::span<const double> common_;
};

/// Shares out `count` pendulums in whole blocks, and adds up what `body` returns.
double in_blocks(const Routine& routine, std::size_t count, const Steps& steps,
                 const std::function<double(std::size_t, std::size_t)>& body) {
  constexpr std::size_t steps_worth_a_task = 8192;
  const std::size_t block = routine.block();
  const std::size_t grain =
      1 + steps_worth_a_task / (block * static_cast<std::size_t>(steps.count + 1));
  std::atomic<double> taken = 0;
  in_parallel((count + block - 1) / block, grain, [&](std::size_t begin, std::size_t end) {
    taken += body(begin * block, std::min(count, end * block));
  });
  return taken;
}

template <class T>
double advance_as(const Routine& routine, const Kernel& kernel, Pendulums pendulums,
                  const Steps& steps) {
  const std::size_t size = kernel.record_size();
  const std::size_t stride = kernel.constants_stride();
  const auto load = [&](std::size_t i, std::size_t first, std::size_t count, T* lanes) {
    const std::size_t apart = i < size ? size : stride;
    const double* const from = i < size ? &pendulums.records[first * size + i]
                                        : &pendulums.constants[first * stride + i - size];
    for (std::size_t j = 0; j < count; ++j) lanes[j] = static_cast<T>(from[j * apart]);
  };
  const auto store = [&](std::size_t i, std::size_t first, std::size_t count, const T* lanes) {
    for (std::size_t j = 0; j < count; ++j) pendulums.records[(first + j) * size + i] = lanes[j];
  };
  const LaneStepper<T> stepper(routine, kernel, pendulums.constants);
  const std::size_t total = pendulums.records.size() / size;
  return in_blocks(routine, total, steps, [&](std::size_t begin, std::size_t end) {
    return stepper.run(begin, end, steps, load, store);
  });
}

template <class T>
class PlaneStepper {
 public:
  PlaneStepper(const Routine& routine, const Kernel& kernel, Residents pendulums, const Area& area)
      : stepper_(routine, kernel, pendulums.shared), pendulums_(pendulums), area_(area) {}

  /// These step the area's cells from `begin` up to `end`, and return the steps taken.
  [[nodiscard]] double step_all(std::size_t begin, std::size_t end, const Steps& steps) const {
    const auto load = [&](std::size_t i, std::size_t first, std::size_t count, T* lanes) {
      for_each_run(area_, first, count, [&](Cell cell, std::size_t done, std::size_t length) {
        std::copy_n(at(i, cell), length, lanes + done);
      });
    };
    const auto store = [&](std::size_t i, std::size_t first, std::size_t count, const T* lanes) {
      for_each_run(area_, first, count, [&](Cell cell, std::size_t done, std::size_t length) {
        std::copy_n(lanes + done, length, at(i, cell));
      });
    };
    return stepper_.run(begin, end, steps, load, store);
  }

  /// Packing those whose event has not come keeps every lane busy.
  [[nodiscard]] double step_running(std::size_t begin, std::size_t end, const Steps& steps) const {
    const Cell corner = pendulums_.records.area.corner;
    const T* const clocks = at(pendulums_.records.depth - 1, corner);
    std::vector<std::uint32_t> running;
    running.reserve(end - begin);
    for_each_run(area_, begin, end - begin,
                 [&](Cell cell, std::size_t /*done*/, std::size_t length) {
                   const auto first = static_cast<std::uint32_t>(at(0, cell) - at(0, corner));
                   for (std::uint32_t i = first; i < first + length; ++i) {
                     if (clocks[i] > 0) running.push_back(i);
                   }
                 });
    const auto load = [&](std::size_t i, std::size_t first, std::size_t count, T* lanes) {
      const T* const plane = at(i, corner);
      for (std::size_t j = 0; j < count; ++j) lanes[j] = plane[running[first + j]];
    };
    const auto store = [&](std::size_t i, std::size_t first, std::size_t count, const T* lanes) {
      T* const plane = at(i, corner);
      for (std::size_t j = 0; j < count; ++j) plane[running[first + j]] = lanes[j];
    };
    double taken = 0;
    for (int done = 0; done < steps.count && !running.empty();) {
      if (done > 0) std::erase_if(running, [&](std::uint32_t i) { return !(clocks[i] > 0); });
      const auto leg = static_cast<int>(
          std::min<std::int64_t>(steps_between_packings(steps.taken + done), steps.count - done));
      taken += stepper_.run(0, running.size(), {steps.taken + done, steps.dt, steps.h, leg}, load,
                            store);
      done += leg;
    }
    return taken;
  }

 private:
  [[nodiscard]] T* at(std::size_t number, Cell cell) const {
    const std::size_t size = pendulums_.records.depth;
    return number < size ? on_cpu<T>(pendulums_.records).at(number, cell)
                         : on_cpu<T>(*pendulums_.own).at(number - size, cell);
  }

  LaneStepper<T> stepper_;
  Residents pendulums_;
  Area area_;
};

template <class T>
double step_as(const Routine& routine, const Kernel& kernel, Residents pendulums, const Area& area,
               const Steps& steps) {
  const PlaneStepper<T> stepper(routine, kernel, pendulums, area);
  return in_blocks(routine, area.count(), steps, [&](std::size_t begin, std::size_t end) {
    return kernel.map->has_event() && !kernel.adapts() ? stepper.step_running(begin, end, steps)
                                                       : stepper.step_all(begin, end, steps);
  });
}

}  // namespace

double CpuEngine::advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) {
  if (steps.count == 0 || pendulums.records.empty()) return 0;
  const auto run = kernel.single ? advance_as<float> : advance_as<double>;
  return run(cpu_routine(kernel, target_), kernel, pendulums, steps);
}

double CpuEngine::step(const Kernel& kernel, Residents pendulums, const Area& area,
                       const Steps& steps) {
  if (steps.count == 0 || area.is_empty()) return 0;
  const auto run = kernel.single ? step_as<float> : step_as<double>;
  return run(cpu_routine(kernel, target_), kernel, pendulums, area, steps);
}

}  // namespace swingmap
