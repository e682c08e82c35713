#include "core/physics/systems/level.hpp"

#include "core/physics/models/motion.hpp"
#include "core/physics/systems/translator.hpp"

namespace swingmap {
namespace {

/// A system with the model's names. Its rates are given afterwards.
SystemText names_of(const Model& model) {
  if (model.has.text != nullptr) return *model.has.text;
  SystemText text;
  for (std::size_t i = 0; i < model.variables.size(); ++i) {
    const bool moves = i < model.state_size;
    text[moves ? SystemText::equations : SystemText::parameters] +=
        fmt::format("{}{} = 0\n", model.variables[i].name, moves ? "'" : "");
  }
  return text;
}

}  // namespace

Level::Level(const Model& model, const std::string& formula) try {
  const std::size_t n = model.state_size;
  const Outline outline(names_of(model));
  Translator translator(outline);
  Exprs constants(model.constant_count);
  model.as_graphs.constants(
      joined(translator.state(), inputs(Op::shared, 0, outline.parameters.size())).data(),
      constants.data());
  const Exprs slopes = flow_of(model, {translator.state(), constants, translator.time()});
  for (std::size_t i = 0; i < n; ++i) translator.set_slope(i, slopes[i]);

  const Passage passage{{}, formula, outline.names.contains("dt")};
  TypedFormula typed{passage, passage.terms()};
  if (typed.terms.back().kind == Term::Kind::equals) typed.terms.back().kind = Term::Kind::subtract;
  const Expr value = translator.number_of(typed);
  const Expr rate = translator.rate_of(value, {});
  for (const Number& number : translator.numbers()) numbers_.push_back(number.value());
  const Exprs shared = joined(inputs(Op::lane, n + 1, outline.parameters.size()),
                              inputs(Op::lane, model.variables.size() + 1, numbers_.size()));
  function_.emplace(substituted({value, rate}, inputs(Op::lane, 0, n + 1), shared), true);
} catch (const SystemError& error) {
  throw InputError("in {}, {}", in_quotes(formula), error.sentences);
}

Moving<double> Level::at(const Values& values, const State& state, double time) const {
  std::array<double, 2> found{};
  (*function_)({state, {&time, 1}, std::span<const double>(values).subspan(state.size()), numbers_},
               found.data());
  return {found[0], found[1]};
}

}  // namespace swingmap
