#pragma once

// The kinds of Spelling that many settings share, and the readers of their values.

#include <fmt/ranges.h>

#include "core/base/error.hpp"
#include "core/scene/settings.hpp"

namespace swingmap::spellings {

using Form = Setting::Form;

inline constexpr double largest_span = 1e9;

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

inline Number within(std::string_view text, double least, double most) {
  Number number = Number::parse(text);
  if (number.value() < least || number.value() > most) {
    throw InputError("{} is out of range. Give a number from {:g} to {:g}.", in_quotes(text), least,
                     most);
  }
  return number;
}

inline Number seconds(std::string_view text) {
  Number number = Number::parse(text);
  if (number.value() < 0) throw InputError("{} is negative. Time starts at 0.", in_quotes(text));
  return number;
}

inline bool is_auto(std::string_view text) { return text.empty() || lower_case(text) == "auto"; }

inline Spelling optional_number(std::string_view name, std::string_view placeholder,
                                std::string help, std::optional<Number> Scene::*member,
                                Number (*parse)(std::string_view)) {
  return {name,
          placeholder,
          Form::number,
          std::move(help),
          [=](Scene& scene, std::string_view text) {
            scene.*member = is_auto(text) ? std::nullopt : std::optional(parse(text));
          },
          [=](const Scene& scene) { return scene.*member ? (scene.*member)->text() : ""; }};
}

template <class Enum, std::size_t Count>
Spelling choice(std::string_view name, std::string_view help, Enum Scene::*member,
                const EnumNames<Enum, Count>& names, bool always_written = true) {
  return {
      name,
      "NAME",
      Form::text,
      fmt::format("{}: {}", help, fmt::join(names.names, ", ")),
      [=](Scene& scene, std::string_view text) { scene.*member = names.parse(text); },
      [=](const Scene& scene) {
        return std::string(always_written || scene.*member != Enum{} ? names[scene.*member] : "");
      }};
}

inline Spelling factor(std::string_view name, std::string help, int Scene::*member, int most) {
  return {
      name,
      "N",
      Form::number,
      std::move(help),
      [=](Scene& scene, std::string_view text) {
        scene.*member = static_cast<int>(parse_whole(text, 1, most));
      },
      [=](const Scene& scene) { return scene.*member == 1 ? "" : std::to_string(scene.*member); }};
}

inline Spelling flag(std::string_view name, std::string help, bool Scene::*member) {
  return {name,
          "",
          Form::flag,
          std::move(help),
          [=](Scene& scene, std::string_view text) {
            scene.*member = EnumNames<bool, 2>{"value", {"false", "true"}}.parse(text);
          },
          [=](const Scene& scene) { return scene.*member ? "true" : ""; }};
}

inline Spelling words(std::string_view name, std::string_view placeholder, std::string help,
                      std::string Scene::*member) {
  return {name,
          placeholder,
          Form::text,
          std::move(help),
          [=](Scene& scene, std::string_view text) { scene.*member = text; },
          [=](const Scene& scene) { return scene.*member; }};
}

/// A fixed number of numbers, each from `least` to `most`.
template <std::size_t Count>
Spelling numbers(std::string_view name, std::string_view placeholder, std::string help,
                 std::array<Number, Count> Scene::*member, double least, double most) {
  const auto joined = [=](const Scene& scene) { return joined_text(scene.*member); };
  const auto read = [=](Scene& scene, std::string_view text) {
    const std::vector<std::string> pieces = split_list(text);
    if (pieces.size() != Count) {
      throw InputError("{} is not {} values. Write it like {}.", in_quotes(text), Count,
                       joined(Scene()));
    }
    for (std::size_t i = 0; i < Count; ++i) (scene.*member)[i] = within(pieces[i], least, most);
  };
  return {name, placeholder, Form::list, std::move(help), read, [=](const Scene& scene) {
            return scene.*member != Scene().*member ? joined(scene) : "";
          }};
}

}  // namespace swingmap::spellings
