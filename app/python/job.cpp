#include "app/python/job.hpp"

#include <future>

#include "core/output/formats/scene_file.hpp"
#include "core/output/reports/fit_report.hpp"

namespace swingmap::python {

void Job::run(const std::function<void()>& work) {
  std::future<void> done = std::async(std::launch::async, [&] {
    const StopSignal signal([this] { return must_stop_.load(); });
    work();
  });
  const auto has_ended = [&] {
    const pybind11::gil_scoped_release others_may_run;
    return done.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
  };
  try {
    for (bool is_last = false; !is_last;) {
      is_last = has_ended();
      deliver();
      if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
    }
  } catch (...) {
    must_stop_ = true;
    const pybind11::gil_scoped_release others_may_run;
    done.wait();
    throw;
  }
  done.get();
}

void Job::say(Tone tone, const std::string& message) {
  const std::scoped_lock lock(mutex_);
  unsaid_.emplace_back(tone, message);
}

void Job::deliver() {
  constexpr std::array tones{"result", "note", "warning"};
  std::unique_lock lock(mutex_);
  const auto messages = std::exchange(unsaid_, {});
  lock.unlock();
  for (const auto& [tone, message] : messages)
    listener_(tones.at(static_cast<std::size_t>(tone)), text_of(message));
}

Progress Job::progress(const std::string& /*activity*/, bool /*quiet*/) {
  return [](double /*share*/) { stop_if_asked(); };
}

void Job::take_fit(const FitReport& report) {
  fitted_scene = to_toml(report.scene);
  rms = report.rms;
}

pybind11::str text_of(std::string_view message) {
  return pybind11::bytes(message.data(), message.size()).attr("decode")("utf-8", "replace");
}

}  // namespace swingmap::python
