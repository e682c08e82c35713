#include "app/python/job.hpp"

#include <utility>
#include "core/base/deep_stack.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/reports/fit_report.hpp"

namespace swingmap::python {

Job::Job(std::function<void(Console&)> work)
    : work_(std::move(work)), done_(std::async(std::launch::async, [this] {
        on_deep_stack([this] {
          const StopSignal signal([this] { return must_stop_.load(); });
          work_(*this);
        });
      })) {}

bool Job::has_ended() const {
  return done_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void Job::stop() {
  must_stop_ = true;
  done_.wait();
}

std::vector<std::pair<Job::Tone, std::string>> Job::take_messages() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(messages_, {});
}

const Job::Outcome& Job::outcome() const {
  done_.get();
  return outcome_;
}

void Job::say(Tone tone, const std::string& message) {
  const std::scoped_lock lock(mutex_);
  messages_.emplace_back(tone, message);
}

Progress Job::progress(const std::string& /*activity*/, bool /*quiet*/) {
  return [](double /*share*/) { stop_if_asked(); };
}

void Job::take_fit(const FitReport& report) {
  outcome_.fitted_scene = to_toml(report.scene);
  outcome_.rms = report.rms;
}

}  // namespace swingmap::python
