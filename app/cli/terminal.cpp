#include "app/cli/terminal.hpp"

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <ctime>
#include <memory>

#include <bit>
#include "core/base/error.hpp"
#include "core/base/stopwatch.hpp"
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

void open_standard_streams() {
#ifdef _WIN32
  // A program with a window has no console of its own, but borrows that of whoever started it.
  // Joining one would forget any redirection.
  const bool prints = _get_osfhandle(fileno(stdout)) >= 0;
  const bool tells = _get_osfhandle(fileno(stderr)) >= 0;
  if (AttachConsole(ATTACH_PARENT_PROCESS) != 0) {
    if (!prints) std::freopen("CONOUT$", "w+", stdout);
    if (!tells) std::freopen("CONOUT$", "w+", stderr);
  }
  std::setvbuf(stderr, nullptr, _IOFBF, BUFSIZ);  // Or letters would go out a byte at a time.
  for (std::FILE* const stream : {stdout, stderr}) {
    auto* const handle = std::bit_cast<HANDLE>(_get_osfhandle(fileno(stream)));
    if (DWORD mode = 0; GetConsoleMode(handle, &mode) != 0) {
      SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
      SetConsoleOutputCP(CP_UTF8);
    }
    _setmode(fileno(stream), _O_BINARY);  // Tables are the same bytes on every system.
  }
#else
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
  std::fflush(stderr);
#ifdef SIGPIPE
  std::signal(SIGPIPE, before);
#endif
}

void tell_failure(std::string_view message) {
  tell(fmt::format("swingmap: {}\n", message));
#ifdef _WIN32
  // After a double click there is nowhere else to read it.
  if (_get_osfhandle(fileno(stderr)) < 0)
    MessageBoxA(nullptr, std::string(message).c_str(), "swingmap", MB_ICONERROR);
#endif
}

class Terminal::Bar {
 public:
  Bar(Terminal& terminal, std::string activity, bool quiet)
      : terminal_(terminal), activity_(std::move(activity)), quiet_(quiet) {}
  ~Bar() { terminal_.erase_bar(); }
  Bar(const Bar&) = delete;
  Bar& operator=(const Bar&) = delete;

  void show(double share) {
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
    terminal_.shows_bar_ = true;
  }

 private:
  Terminal& terminal_;
  std::string activity_;
  bool quiet_;
  bool on_terminal_ = isatty(fileno(stderr)) != 0;
  Stopwatch whole_;
  Stopwatch since_shown_;
};

void Terminal::erase_bar() {
  if (shows_bar_) tell("\r\x1b[K");
  shows_bar_ = false;
}

void Terminal::say(Tone tone, const std::string& message) {
  constexpr std::array beginnings{"", "swingmap: note: ", "swingmap: warning: "};
  erase_bar();
  tell(beginnings.at(static_cast<std::size_t>(tone)) + message + '\n');
}

Progress Terminal::progress(const std::string& activity, bool quiet) {
  return [bar = std::make_shared<Bar>(*this, activity, quiet)](double share) { bar->show(share); };
}

void Terminal::print(std::string_view text) {
  erase_bar();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_print();
}

void Terminal::flush() {
  if (std::fflush(stdout) != 0) fail_to_print();
}

}  // namespace swingmap::cli
