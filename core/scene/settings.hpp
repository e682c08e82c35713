#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene/scene.hpp"

namespace swingmap {

/// One member of a Scene as users name and type it: `--NAME TEXT` on the command line, `NAME = …`
/// in a file, and a field or tooltip in the panel.
struct Setting {
  enum class Form { text, number, list, flag };

  std::string_view name;
  std::string_view placeholder;
  Form form;
  std::string help;
  /// Throws InputError.
  std::function<void(Scene&, std::string_view)> read;
  /// Empty when a file need not mention it.
  std::function<std::string(const Scene&)> write;
};

/// In the order in which they apply.
std::span<const Setting> all_settings();
/// Throws InputError for an unknown name.
const Setting& find_setting(std::string_view name);

/// A setting or variable that a user gave, and where, for messages.
struct Given {
  std::string name;
  std::string text;
  std::string where;
};

/// Applies settings in their proper order, whatever order they came in, and then variables. Throws
/// an InputError that starts with the culprit's `where`.
void apply_given(Scene& scene, std::span<const Given> settings, std::span<const Given> variables);

/// A number above 0 and up to `most`, or an InputError.
Number positive_number(std::string_view text, double most);

/// Runs `action`, putting `where` before the message of any InputError.
void blaming(std::string_view where, const std::function<void()>& action);

}  // namespace swingmap
