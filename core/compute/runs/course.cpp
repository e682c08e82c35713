#include "core/compute/runs/course.hpp"

#include "core/base/parallel.hpp"
#include "core/compute/deep/atlas.hpp"
#include "core/compute/records/records.hpp"
#include "core/compute/runs/sites.hpp"

namespace swingmap {
namespace {

/// Pendulums go as far as they can on the chart.
class DeepCourse final : public Course {
 public:
  DeepCourse(const Plan& plan, std::shared_ptr<const Chart> chart)
      : Course(plan), chart_(std::move(chart)) {}

  void leap(Batch& batch, std::int64_t to_step, const Progress& progress) override {
    if (!chart_ || !chart_->covers(to_step)) chart_ = chart_covering(plan(), to_step, progress);
    const Chart::Sheet* const sheet = chart_->sheet_before(to_step);
    if (sheet == nullptr || sheet->step <= batch.step) return;
    const std::size_t size = plan().kernel.record_size();
    for_each_index(batch.cells.size(), 256, [&](std::size_t i) {
      chart_->carry(plan(), batch.cells[i], batch.step, *sheet, &batch.records[i * size]);
    });
    batch.step = sheet->step;
  }

 private:
  std::shared_ptr<const Chart> chart_;
};

class CoupledCourse final : public Course {
 public:
  using Course::Course;

  void start(Cell cell, double* record) const override {
    std::copy_n(plan().values_at(cell).begin(), plan().kernel.record_size(), record);
  }
  double step(Engine& engine, Pendulums pendulums, const Steps& steps) const override {
    engine.advance_coupled(plan().kernel, pendulums, coupling_, steps);
    return static_cast<double>(plan().size().count()) * steps.count;
  }
  void read(const Batch& batch, std::size_t i, double time, double* values) const override {
    read_site(plan(), sites_in(plan(), batch.records), batch.cells[i], time, values);
  }

 private:
  const Coupling& coupling_ = plan().coupling();
};

}  // namespace

void Course::start(Cell cell, double* record) const { start_record(plan_, cell, record); }

double Course::step(Engine& engine, Pendulums pendulums, const Steps& steps) const {
  return engine.advance(plan_.kernel, pendulums, steps);
}

void Course::read(const Batch& batch, std::size_t i, double time, double* values) const {
  read_record(plan_, batch.cells[i], &batch.records[i * record_size_], time, values);
}

std::unique_ptr<Course> course_of(const Plan& plan, std::shared_ptr<const Chart> chart) {
  if (plan.kernel.coupled) return std::make_unique<CoupledCourse>(plan);
  if (plan.is_deep()) return std::make_unique<DeepCourse>(plan, std::move(chart));
  return std::make_unique<Course>(plan);
}

}  // namespace swingmap
