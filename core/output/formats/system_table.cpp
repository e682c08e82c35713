#include "core/output/formats/system_table.hpp"

#include <fmt/ranges.h>
#include <algorithm>

#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

bool is_a_table(SystemText::Part part) { return part >= SystemText::parameters; }
bool is_a_list(SystemText::Part part) {
  return part == SystemText::coordinates || part == SystemText::angles;
}

}  // namespace

SystemTable::SystemTable(const TomlText& file, const toml::node& table)
    : file_(file), table_(table) {
  for (const auto& entry :
       file.table_of(table, "[system], then a line such as equations = \"x'' = -x\"")) {
    const std::string_view key = entry.first.str();
    const toml::node& node = entry.second;
    const SystemText::Part part = blaming(file.where(node), [&] {
      if (std::ranges::count(all_settings(), key, &Setting::name) > 0 &&
          std::ranges::count(SystemText::keys, key) == 0)
        throw InputError("'{}' belongs above the line that says [system].", key);
      const std::size_t found = find_name("key of a system", key, SystemText::keys);
      if (!origins_.at(found).empty()) throw InputError("it is given twice. Keep one.");
      return static_cast<SystemText::Part>(found);
    });
    if (is_a_table(part) || (part == SystemText::escape && node.is_table())) {
      read_entries(part, node);
      continue;
    }
    text_[part] = fmt::format("{}", fmt::join(file.texts_of(node), is_a_list(part) ? ", " : "\n"));
    if (!node.is_array() || is_a_list(part)) {
      origins_.at(part) = {&node};
    } else {
      for (const toml::node& line : *node.as_array()) origins_.at(part).push_back(&line);
    }
  }
}

void SystemTable::read_entries(SystemText::Part part, const toml::node& node) {
  // A table comes sorted by name, whereas sliders and the default axes go by the order typed.
  std::map<toml::source_position, std::pair<std::string, const toml::node*>> in_order;
  const std::string example = fmt::format(
      "[system.{}], then lines such as {}", SystemText::keys.at(part),
      part == SystemText::ranges ? "x = [-2, 2]"
                                 : (part == SystemText::parameters ? "g = 9.81" : "x = \"m\""));
  for (const auto& [key, value] : file_.table_of(node, example))
    in_order[value.source().begin] = {std::string(key.str()), &value};
  for (const auto& [position, entry] : in_order) {
    const std::string line = fmt::format("{}{} {}", entry.first, is_a_table(part) ? " =" : ":",
                                         fmt::join(file_.texts_of(*entry.second), ", "));
    if (line.find_first_of("\n#") != std::string::npos)
      throw InputError("{}: a name and its value belong here, on one line and with no #.",
                       file_.where(*entry.second));
    text_[part] += line + '\n';
    origins_.at(part).push_back(entry.second);
  }
}

std::string SystemTable::placed(const SystemError& error) const {
  const auto [part, line, column] = error.place;
  const std::vector<const toml::node*>& origins = origins_.at(part);
  const std::string_view key = SystemText::keys.at(part);
  if (origins.empty()) return fmt::format("{}: {}", file_.where(table_), error.sentences);
  const toml::node& node = *origins[std::min(line, origins.size()) - 1];
  if (is_a_table(part) || is_a_list(part))
    return fmt::format("{}: {}", file_.where(node), error.sentences);
  return fmt::format("{} (line {}, column {} of the {}): {}",
                     file_.where(node, origins.size() > 1 ? 1 : line, column), line, column, key,
                     error.sentences);
}

std::string system_table_of(const SystemText& text) {
  std::string table = "[system]\n";
  for (std::size_t index = 0; index < SystemText::count; ++index) {
    const auto part = static_cast<SystemText::Part>(index);
    const std::string_view key = SystemText::keys.at(part);
    if (trimmed(text[part]).empty()) continue;
    if (is_a_table(part)) {
      table += fmt::format("\n[system.{}]\n", key);
      for (const auto& [name, value] : entries_of(text, part)) {
        table += fmt::format("{} = {}\n", toml_key(name.text),
                             part == SystemText::ranges
                                 ? toml_list(split_list(value.text))
                                 : (part == SystemText::parameters ? toml_number(value.text)
                                                                   : toml_string(value.text)));
      }
    } else if (is_a_list(part)) {
      std::vector<std::string> names;
      for (const Passage& name : passage_of(text, part).pieces(", \n")) names.push_back(name.text);
      table += fmt::format("{} = {}\n", key, toml_list(names));
    } else {
      table += fmt::format("{} = {}\n", key, toml_lines_string(text[part]));
    }
  }
  return table;
}

}  // namespace swingmap
