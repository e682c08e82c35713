#pragma once

// The kinds of Spelling that many settings share, and the readers of their values.

#include <fmt/ranges.h>

#include "core/base/error.hpp"
#include "core/scene/settings.hpp"

namespace swingmap::spellings {

using Form = Setting::Form;
/// Throws InputError.
using Parser = std::function<Number(std::string_view)>;

inline constexpr double largest_span = 1e30;

inline std::array<std::string, 2> two_of(std::string_view text, std::string_view separators,
                                         std::string_view example) {
  const std::vector<std::string> pieces = split_list(text, separators);
  if (pieces.size() != 2) {
    throw InputError("{} is not two values. Write it like {}.", in_quotes(text), example);
  }
  if (pieces[0].empty() || pieces[1].empty()) {
    throw InputError("{} lacks a value. Write it like {}, with no space.", in_quotes(text),
                     example);
  }
  return {pieces[0], pieces[1]};
}

inline Number above_zero(std::string_view text) { return positive_number(text, largest_span); }

inline Parser within(double least, double most) {
  return [=](std::string_view text) {
    Number number = Number::parse(text);
    if (number.value() >= least && number.value() <= most) return number;
    throw InputError("{} is out of range. Give a number from {:g} to {:g}.", in_quotes(text), least,
                     most);
  };
}

inline Number seconds(std::string_view text) {
  Number number = Number::parse(text);
  if (number.value() < 0) throw InputError("{} is negative. Time starts at 0.", in_quotes(text));
  return number;
}

inline bool is_auto(std::string_view text) { return text.empty() || lower_case(text) == "auto"; }

/// A number that is 0 unless it is given.
inline Spelling amount(std::string_view name, std::string_view placeholder, std::string help,
                       Number Scene::*member, const Parser& parse) {
  return Spelling(
      name, placeholder, Form::number, std::move(help),
      [=](Scene& scene, std::string_view text) {
        scene.*member = parse(text.empty() ? "0" : text);
      },
      [=](const Scene& scene) {
        return (scene.*member).value() != 0 ? (scene.*member).text() : "";
      });
}

inline Spelling optional_number(std::string_view name, std::string_view placeholder,
                                std::string help, std::optional<Number> Scene::*member,
                                const Parser& parse) {
  return Spelling(
      name, placeholder, Form::number, std::move(help),
      [=](Scene& scene, std::string_view text) {
        scene.*member = is_auto(text) ? std::nullopt : std::optional(parse(text));
      },
      [=](const Scene& scene) { return scene.*member ? (scene.*member)->text() : ""; });
}

template <class Enum, std::size_t Count>
Spelling choice(std::string_view name, std::string_view help, Enum Scene::*member,
                const EnumNames<Enum, Count>& names) {
  return Spelling(
      name, "NAME", Form::text, fmt::format("{}: {}", help, fmt::join(names.names, ", ")),
      [=](Scene& scene, std::string_view text) { scene.*member = names.parse(text); },
      [=](const Scene& scene) {
        return std::string(scene.*member != Enum{} ? names[scene.*member] : "");
      });
}

inline Spelling factor(std::string_view name, std::string help, int Scene::*member, int most) {
  return Spelling(
      name, "N", Form::number, std::move(help),
      [=](Scene& scene, std::string_view text) {
        scene.*member =
            text.empty() ? Scene().*member : static_cast<int>(parse_whole(text, 1, most));
      },
      [=](const Scene& scene) {
        return scene.*member == Scene().*member ? "" : std::to_string(scene.*member);
      });
}

inline Spelling flag(std::string_view name, std::string help, bool Scene::*member) {
  static constexpr EnumNames<bool, 2> truths{"value", {"false", "true"}};
  return Spelling(
      name, "", Form::flag, std::move(help),
      [=](Scene& scene, std::string_view text) { scene.*member = truths.parse(text); },
      [=](const Scene& scene) { return scene.*member ? "true" : ""; });
}

inline Spelling words(std::string_view name, std::string_view placeholder, std::string help,
                      std::string Scene::*member) {
  return Spelling(
      name, placeholder, Form::text, std::move(help),
      [=](Scene& scene, std::string_view text) { scene.*member = text; },
      [=](const Scene& scene) { return scene.*member; });
}

/// A fixed number of numbers.
template <std::size_t Count>
Spelling numbers(std::string_view name, std::string_view placeholder, std::string help,
                 std::array<Number, Count> Scene::*member, const Parser& parse) {
  const auto read = [=](Scene& scene, std::string_view text) {
    const std::vector<std::string> pieces = split_list(text);
    if (pieces.size() != Count) {
      throw InputError("{} is not {} values. Write it like {}.", in_quotes(text), Count,
                       joined_text(Scene().*member));
    }
    std::ranges::transform(pieces, (scene.*member).begin(), parse);
  };
  return {name, placeholder, Form::list, std::move(help), read, [=](const Scene& scene) {
            return scene.*member != Scene().*member ? joined_text(scene.*member) : "";
          }};
}

}  // namespace swingmap::spellings
