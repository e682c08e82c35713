#include "app/python/command_thread.hpp"

#include <utility>
#include "core/base/deep_stack.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/reports/fit_report.hpp"

namespace swingmap::python {

CommandThread::CommandThread(std::function<void(Console&)> work)
    : work_(std::move(work)), done_(std::async(std::launch::async, [this] {
        on_deep_stack([this] {
          const StopSignal signal([this] { return must_stop_.load(); });
          work_(*this);
        });
      })) {}

bool CommandThread::has_ended() const {
  return done_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void CommandThread::stop() {
  must_stop_ = true;
  done_.wait();
}

std::vector<std::pair<CommandThread::Tone, std::string>> CommandThread::take_messages() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(messages_, {});
}

const CommandThread::Outcome& CommandThread::outcome() const {
  done_.get();
  return outcome_;
}

void CommandThread::say(Tone tone, const std::string& message) {
  const std::scoped_lock lock(mutex_);
  messages_.emplace_back(tone, message);
}

Progress CommandThread::progress(const std::string& /*activity*/, bool /*quiet*/) {
  return [](double /*share*/) { stop_if_asked(); };
}

void CommandThread::take_fit(const FitReport& report) {
  outcome_.fitted_scene = to_toml(report.scene);
  outcome_.rms = report.rms;
}

}  // namespace swingmap::python
