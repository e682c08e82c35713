#include "app/cli/terminal.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <atomic>
#include <csignal>
#include <ctime>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap::cli {
namespace {

std::atomic<bool> stop_requested = false;
std::atomic<std::time_t> first_asked = 0;

/// Asking again later ends the process outright. `timeout` sends its one signal twice.
extern "C" void request_stop(int signal) {
  const std::time_t now = std::time(nullptr);
  if (!stop_requested.exchange(true)) first_asked = now;
  const bool is_overdue = now > first_asked + 1;
  std::signal(signal, is_overdue ? SIG_DFL : request_stop);
  if (is_overdue) std::raise(signal);
}

[[noreturn]] void fail_to_print() {
  throw Failure("can't write to standard output: {}.", std::generic_category().message(errno));
}

}  // namespace

void catch_signals() {
  std::signal(SIGINT, request_stop);
  std::signal(SIGTERM, request_stop);
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, and we can say why.
#endif
}

void hold_standard_streams() {
#ifndef _WIN32
  // Read-only, so that writing still fails as it would have.
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
#endif
}

bool interrupted() { return stop_requested; }

void ignore_broken_pipes() {
#ifdef SIGPIPE
  std::signal(SIGPIPE, SIG_IGN);
#endif
}

void tell(const std::string& text) {
#ifdef SIGPIPE
  const auto before = std::signal(SIGPIPE, SIG_IGN);
#endif
  std::fputs(text.c_str(), stderr);
#ifdef SIGPIPE
  std::signal(SIGPIPE, before);
#endif
}

void warn(std::string_view message) { tell(fmt::format("swingmap: warning: {}\n", message)); }
void note(std::string_view message) { tell(fmt::format("swingmap: note: {}\n", message)); }

ProgressBar::ProgressBar(std::string activity, bool quiet)
    : activity_(std::move(activity)), quiet_(quiet), on_terminal_(isatty(fileno(stderr)) != 0) {}

ProgressBar::~ProgressBar() { erase(); }

void ProgressBar::erase() {
  if (drawn_) tell("\r\x1b[K");
  drawn_ = false;
}

void ProgressBar::show(double share) {
  if (interrupted()) throw Cancelled();
  // A job of days should not fill its log.
  const double plain_gap = std::clamp(whole_.seconds() / 20, 2.0, 60.0);
  if (quiet_ || since_shown_.seconds() < (on_terminal_ ? 0.1 : plain_gap)) return;
  since_shown_.lap();
  const std::string left =
      share > 0 ? fmt::format(", {} left", rough_duration(whole_.seconds() * (1 - share) / share))
                : "";
  if (!on_terminal_) return tell(fmt::format("{}: {:.0f}%{}\n", activity_, 100 * share, left));
  constexpr std::size_t width = 30;
  tell(fmt::format("\r{} [{:{}}] {:3.0f}%{}\x1b[K", activity_,
                   std::string(static_cast<std::size_t>(share * width), '#'), width, 100 * share,
                   left));
  drawn_ = true;
}

Progress ProgressBar::progress() {
  return [this](double share) { show(share); };
}

TableOutput::TableOutput(const std::string& name) {
  if (name == "-") return;
  if (extension_of(name) != ".csv") {
    throw InputError("can't write a table as {}. End the name with .csv, or give - to print it.",
                     in_quotes(name));
  }
  file_.emplace(name);
}

void TableOutput::write(std::string_view text) {
  stop_if_asked();
  if (file_) return file_->write(text);
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_print();
}

void TableOutput::commit() {
  if (file_) return file_->commit();
  if (std::fflush(stdout) != 0) fail_to_print();
}

}  // namespace swingmap::cli
