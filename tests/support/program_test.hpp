#pragma once

#include <gmock/gmock.h>

#include "core/base/files.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {

/// For tests that run the program itself, in an empty folder.
class ProgramTest : public ::testing::Test {
 protected:
  static std::string bytes_of(const std::string& name) { return read_file(name, 1 << 28); }
  /// `before` may set variables or limits. Returns all that was printed.
  static std::string expect(int status, const std::string& words, const std::string& arguments,
                            const std::string& before = "") {
    const Outcome outcome = run_swingmap(arguments, before);
    EXPECT_EQ(outcome.status, status) << arguments << "\n" << outcome.output;
    EXPECT_THAT(outcome.output, ::testing::HasSubstr(words)) << arguments;
    return outcome.output;
  }
  /// Signals the program once a shell condition holds, however slow the machine is. In that, $$ is
  /// the process, and .said is a file of what it has printed.
  static Outcome signal_when(const std::string& condition, const char* signal,
                             const std::string& arguments, const std::string& before = "") {
    write_file(".said", "");
    const int status =
        run_shell(fmt::format("(until {} >/dev/null 2>&1; do sleep 0.01; kill -0 $$ || exit; done; "
                              "kill -{} $$) & {} exec '{}' {} >.said 2>&1",
                              condition, signal, before, SWINGMAP_PROGRAM, arguments))
            .status;
    return {status, bytes_of(".said")};
  }
  static std::string expect_interrupted(const std::string& condition, const std::string& arguments,
                                        const std::string& before = "") {
    const Outcome outcome = signal_when(condition, "INT", arguments, before);
    EXPECT_EQ(outcome.status, 1) << arguments << "\n" << outcome.output;
    EXPECT_THAT(outcome.output, ::testing::HasSubstr("interrupted")) << arguments;
    return outcome.output;
  }
  static void expect_same_bytes(const std::string& one, const std::string& other) {
    EXPECT_TRUE(bytes_of(one) == bytes_of(other)) << one << " differs from " << other;
  }
  static void expect_success(const std::string& command) {
    const Outcome outcome = run_shell(command);
    EXPECT_EQ(outcome.status, 0) << command << "\n" << outcome.output;
  }
  /// What Python prints, with NumPy, Pillow and tifffile as independent readers.
  static std::string python(const std::string& code) {
    write_file("check.py", "import numpy as np, tifffile\nfrom PIL import Image\n" + code);
    const Outcome outcome =
        run_shell("PYTHONPATH='" SWINGMAP_PACKAGES "' '" SWINGMAP_PYTHON "' check.py");
    EXPECT_EQ(outcome.status, 0) << code << "\n" << outcome.output;
    return outcome.output;
  }

 private:
  ScratchHome home_;
};

}  // namespace swingmap::testing
