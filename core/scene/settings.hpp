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
struct Spelling {
  enum class Form { text, lines, number, list, flag };
  /// Throws InputError.
  using Read = std::function<void(Scene&, std::string_view)>;
  /// Empty when a file need not mention it.
  using Write = std::function<std::string(const Scene&)>;

  Spelling(std::string_view its_name, std::string_view its_placeholder, Form its_form,
           std::string its_help, Read reader, Write writer)
      : name(its_name),
        placeholder(its_placeholder),
        form(its_form),
        help(std::move(its_help)),
        read(std::move(reader)),
        write(std::move(writer)) {}

  std::string_view name;
  std::string_view placeholder;
  Form form;
  std::string help;
  Read read;
  Write write;
};

/// What a setting changes, and so which kept work it makes stale.
enum class Effect {
  none,      ///< Neither the numbers nor the picture, but for rounding.
  picture,   ///< Only how the numbers are drawn.
  sampling,  ///< The numbers, by which pendulums are run and for how long.
  motion,    ///< The numbers, even of a pendulum that starts at the same place.
  sampling_and_picture,
  motion_and_picture,
};

/// The side of a job that a setting belongs to. A job that has no such side ignores the setting.
enum class Topic {
  system,  ///< What moves.
  ends,    ///< What lies beyond it.
  start,   ///< The pendulum at the view's centre.
  view,    ///< The others around it.
  size,
  time,
  transient,  ///< The part of it that is left out.
  step,       ///< A fixed step, and how it is taken.
  accuracy,   ///< The choice between that and an adaptive one.
  precision,
  engine,
  map,
  look,   ///< Of a map's picture.
  unit,   ///< That of axes, and the rest of how a figure is lettered.
  paper,  ///< The size of a still picture in print.
  label,  ///< Text that only a stored scene keeps.
};

/// What a scene lacks for a setting to have an effect, such as "without a volume", or else empty.
using Lack = std::string_view (*)(const Scene&);

/// How a movie treats a setting.
struct InMovie {
  enum class Rule {
    as_first,    ///< The first keyframe's value holds throughout.
    must_agree,  ///< Keyframes that differ are refused.
    by_amount,   ///< It blends by a steady amount.
    by_factor,   ///< It blends by a steady factor.
    with_view,   ///< It blends as a part of the view, whose centre and spans move together.
    settled,     ///< Each keyframe brings its own, and the movie works out what frames get.
  };

  Rule rule;
  /// Gives a scene a keyframe's value. Empty if keyframes have none of their own.
  std::function<void(Scene&, const Scene&)> take = {};
  /// Only for what blends by an amount or a factor.
  std::function<std::vector<Number>(const Scene&)> get = {};
  std::function<void(Scene&, std::span<const Number>)> set = {};

  [[nodiscard]] bool blends_alone() const {
    return rule == Rule::by_amount || rule == Rule::by_factor;
  }
  [[nodiscard]] bool blends() const { return blends_alone() || rule == Rule::with_view; }
};

/// A row of the table of settings. It has no defaults, since a wrong one would reuse stale pixels.
struct Setting : Spelling {
  Setting(Spelling spelling, Effect its_effect, InMovie its_rule, Topic its_topic, Lack its_lack)
      : Spelling(std::move(spelling)),
        effect(its_effect),
        in_movie(std::move(its_rule)),
        topic(its_topic),
        lack(its_lack) {}

  Effect effect;
  InMovie in_movie;
  Topic topic;
  Lack lack;

  [[nodiscard]] bool changes_numbers() const {
    return effect != Effect::none && effect != Effect::picture;
  }
  [[nodiscard]] bool changes_motion() const {
    return effect == Effect::motion || effect == Effect::motion_and_picture;
  }
  /// Whether it changes how the same numbers are drawn.
  [[nodiscard]] bool changes_picture() const {
    return effect == Effect::picture || effect == Effect::sampling_and_picture ||
           effect == Effect::motion_and_picture;
  }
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

}  // namespace swingmap
