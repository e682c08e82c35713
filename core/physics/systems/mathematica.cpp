#include "core/physics/systems/mathematica.hpp"

#include <regex>

#include "core/base/expression.hpp"
#include "core/base/text.hpp"
#include "core/physics/systems/functions.hpp"

namespace swingmap {

std::string from_mathematica(const std::string& typed) {
  constexpr std::size_t longest_suggestion = 500;
  if (typed.find('[') == std::string::npos || typed.size() > longest_suggestion) return "";
  std::string text = typed;
  const auto rewrite = [&](const char* pattern, const char* with) {
    text = std::regex_replace(text, std::regex(pattern), with);
  };
  // Its ArcTan takes x before y.
  rewrite(R"(ArcTan\[((?:[^\[\],]|\[t\])*), *((?:[^\[\],]|\[t\])*)\])", "atan2($2, $1)");
  rewrite(R"(\bArc(Sin|Cos|Tan)\[)", "A$1[");
  for (const FormulaFunction& function : formula_functions()) {
    const std::regex call(fmt::format(R"(\b{}\[)", function.name), std::regex::icase);
    text = std::regex_replace(text, call, fmt::format("{}(", function.name));
  }
  rewrite(R"(\[t\])", "");
  rewrite(R"(\[)", "(");
  rewrite(R"(\])", ")");
  rewrite("==", "=");
  rewrite(R"(\bPi\b)", "pi");
  rewrite(R"(\bE\b)", "exp(1)");
  rewrite(R"(([\w)']) +(?=[\w(]))", "$1*");
  try {
    parse_formula(text);
  } catch (const ExpressionError&) {
    return "";
  }
  return trimmed(text);
}

}  // namespace swingmap
