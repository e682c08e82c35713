#include <regex>
#include <sstream>

#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

const fs::path checkout = SWINGMAP_SOURCE;

class Manual : public ProgramTest {
 protected:
  static std::vector<fs::path> pages() {
    std::vector<fs::path> all{checkout / "README.md"};
    for (const fs::directory_entry& entry : fs::directory_iterator(checkout / "docs")) {
      if (entry.path().extension() == ".md") all.push_back(entry.path());
    }
    return all;
  }

  /// The lines of a page's code blocks in one language.
  static std::string code_in(const fs::path& page, const std::string& language) {
    std::istringstream text(bytes_of(page.string()));
    std::string code;
    bool is_inside = false;
    for (std::string line; std::getline(text, line);) {
      if (is_inside && line != "```") code += line + '\n';
      if (line.starts_with("```")) is_inside = line == "```" + language;
    }
    return code;
  }

  /// Runs a script with swingmap on the path. Sizes are cut down, so that it takes seconds.
  static void expect_to_run(const std::string& script) {
    fs::create_directories("bin");
    if (!fs::exists("bin/swingmap")) fs::create_symlink(SWINGMAP_PROGRAM, "bin/swingmap");
    std::string small = std::regex_replace(script, std::regex(R"(--size \d+x\d+)"), "--size 32x18");
    small = std::regex_replace(small, std::regex(R"(--volume \d+)"), "--volume 8");
    write_file("example.sh", small);
    const Outcome outcome = run_shell("PATH=$PWD/bin:$PATH HOME=$PWD sh -ex example.sh");
    EXPECT_EQ(outcome.status, 0) << outcome.output;
    EXPECT_THAT(outcome.output, ::testing::Not(HasSubstr("warning")));
  }
};

TEST_F(Manual, ExamplesRun) {
  int commands = 0;
  int scenes = 0;
  int programs = 0;
  for (const fs::path& page : pages()) {
    SCOPED_TRACE(page);
    const ScratchHome folder;
    if (const std::string scene = code_in(page, "toml"); !scene.empty()) {
      write_file("example.toml", scene);
      expect(0, "Wrote", "render example.toml -o example.png --size 8x8");
      ++scenes;
    }
    // The README's first two commands open the window and run this test.
    std::string script =
        std::regex_replace(code_in(page, "sh"), std::regex(R"(\./\w+\.sh +#.*)"), "");
    script = std::regex_replace(script, std::regex(R"(\./run\.sh)"), "swingmap");
    for (const std::string& line : split(script, "\n"))
      commands += line.starts_with("swingmap ") ? 1 : 0;
    expect_to_run(script);
    if (const std::string program = code_in(page, "python"); !program.empty()) {
      EXPECT_THAT(python(program), ::testing::Not(HasSubstr("Error")));
      ++programs;
    }
  }
  EXPECT_GT(commands, 20);
  EXPECT_GT(scenes, 0);
  EXPECT_GT(programs, 0);
}

TEST_F(Manual, LinksLeadSomewhere) {
  const std::regex link(R"(\]\(([^)# ]*)#?([^) ]*)\))");
  int files = 0;
  int headings = 0;
  for (const fs::path& page : pages()) {
    const std::string text = bytes_of(page.string());
    for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end; ++found) {
      if (found->str(1).starts_with("https:")) continue;
      const fs::path target = found->length(1) > 0 ? page.parent_path() / found->str(1) : page;
      ASSERT_TRUE(fs::exists(target)) << target;
      ++files;
      if (found->length(2) == 0) continue;
      ++headings;
      const std::string heading =
          "# " + std::regex_replace(found->str(2), std::regex("-"), " ") + "\n";
      std::string words = lower_case(bytes_of(target.string()));
      std::replace(words.begin(), words.end(), '-', ' ');
      EXPECT_NE(words.find(heading), std::string::npos) << page << found->str();
    }
  }
  EXPECT_GT(files, 30);
  EXPECT_GT(headings, 10);
}

TEST_F(Manual, AndTheManPageNameEveryOption) {
  std::string man = bytes_of((checkout / "docs/swingmap.1").string());
  man = std::regex_replace(man, std::regex(R"(\\f[BIPR]|\\)"), "");
  const std::string page = bytes_of((checkout / "docs/command-line.md").string());
  const std::regex option(R"(\n +(?:-\w, *)?(--[-a-z]+))");
  for (const std::string command :
       {"render", "trace", "islands", "response", "section", "orbit", "shares", "fit", "info"}) {
    const std::string help = expect(0, "--threads", command + " --help");
    int options = 0;
    for (std::sregex_iterator found(help.begin(), help.end(), option), end; found != end; ++found) {
      // So that --volume-zoom does not stand for --volume.
      const std::regex whole(found->str(1) + "(?![-a-z])");
      EXPECT_TRUE(std::regex_search(man, whole)) << found->str(1);
      EXPECT_TRUE(std::regex_search(page, whole)) << found->str(1);
      ++options;
    }
    EXPECT_GT(options, 30) << command;
  }
}

TEST_F(Manual, CoreKnowsNothingOfTheApp) {
  const Outcome found = run_shell(fmt::format(
      R"(grep -rlE '#include ("app/|<(GL|glad|imgui))|std(out|err)\b|std::(cout|cerr|exit)' '{}')",
      (checkout / "core").string()));
  EXPECT_EQ(found.output, "");
  EXPECT_EQ(found.status, 1);
}

TEST_F(Manual, WhatPythonSharesKnowsNothingOfTheWindowOrTheTerminal) {
  const Outcome found = run_shell(fmt::format(
      R"(cd '{}' && grep -rlE --exclude=glfw.hpp '#include ("app/(cli|live|session|ui)|<(GLFW|imgui))|std(out|err)\b' gl page commands python)",
      (checkout / "app").string()));
  EXPECT_EQ(found.output, "");
  // Only systems with no EGL may reach GLFW, for a hidden window.
  EXPECT_EQ(run_shell(fmt::format("cd '{}' && grep -rl gl/glfw.hpp gl page commands python",
                                  (checkout / "app").string()))
                .output,
            "gl/window_context.cpp\n");
  EXPECT_EQ(found.status, 1);
}

}  // namespace
}  // namespace swingmap::testing
