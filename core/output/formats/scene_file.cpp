#include "core/output/formats/scene_file.hpp"

#include <fmt/ranges.h>

#include <fstream>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/toml_text.hpp"
#include "core/output/colour/colouring.hpp"
#include "core/output/formats/html.hpp"
#include "core/output/formats/movie.hpp"
#include "core/output/formats/palette_file.hpp"
#include "core/output/formats/png.hpp"
#include "core/output/formats/system_table.hpp"
#include "core/output/formats/tiff.hpp"
#include "core/physics/systems/outline.hpp"
#include "core/physics/systems/typed_model.hpp"
#include "core/scene/colour_scale.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

constexpr std::array<std::string_view, 8> structure_keys{
    "version", "system", "automatic", "set", "palettes", "pins", "twin", "orbits"};

constexpr std::string_view first_line = "# A swingmap scene\n";

constexpr std::array<std::string_view, 8> command_options{
    "output", "fps", "duration", "sweep", "to", "work", "threads", "until-detail"};

class SceneReader {
 public:
  /// A mesh's file is sought from `folder`.
  SceneReader(std::string_view text, const std::string& source, std::filesystem::path folder = {})
      : file_(text, source, scene_version), source_(source), folder_(std::move(folder)) {}

  Scene read() {
    if (file_.root().empty()) throw InputError("{} is empty. Check the name.", source_);
    Scene scene;
    for (const auto& entry : file_.root()) {
      if (lower_case(entry.first.str()) == "system") read_system(entry.second, scene);
    }
    for (const auto& entry : file_.root()) sort_entry(entry.first.str(), entry.second);
    apply_given(scene, settings_, variables_);
    if (const toml::node* node = parts_["palettes"]) read_palettes(*node, scene);
    if (const toml::node* node = parts_["pins"]) read_pins(*node, scene);
    if (const toml::node* node = parts_["twin"]) scene.twin = start_in(*node, "[twin]", scene);
    if (const toml::node* node = parts_["orbits"]) read_orbits(*node, scene);
    // Up to version 2, fading went by the scene's own cells.
    const toml::node* const version = parts_["version"];
    if ((version == nullptr || parse_whole(file_.text_of(*version), 1, scene_version) < 3) &&
        fades(scene) && std::ranges::count(settings_, "fade-cells", &Given::name) == 0)
      scene.fade_cells = std::min(scene.size.columns, scene.size.rows);
    for (const Given& setting : settings_) {
      if (setting.name != "palette") continue;
      blaming(setting.where, [&] {
        take_palette_file(scene, folder_);
        palette_of(scene);
      });
    }
    try {
      validate(scene);
    } catch (const SystemError& error) {
      throw InputError("{}", system_->placed(error));
    } catch (const InputError& error) {
      throw InputError("{}: {}", source_, error.what());
    }
    if (const toml::node* node = parts_["automatic"]) restore_automatic(*node, scene);
    return scene;
  }

 private:
  void read_system(const toml::node& node, Scene& scene) {
    system_.emplace(file_, node);
    if (const toml::node* const model = file_.root().get("model"))
      throw InputError("{}: [system] is this scene's model. Remove one of the two.",
                       file_.where(*model));
    try {
      typed_ = typed_model(system_->text());
      const Outline outline(*typed_->has.text);
      for (const auto& [name, meaning] : outline.names) {
        const bool is_stray = meaning.place.part == SystemText::parameters &&
                              typed_->has_variable(name) &&
                              !typed_->variables[typed_->index_of(name)].is_used &&
                              std::ranges::count(all_settings(), name, &Setting::name) > 0;
        if (is_stray)
          throw SystemError(meaning.place,
                            fmt::format("'{}' is a setting, and no formula uses it", name),
                            "Move it above the line that says [system]");
      }
    } catch (const SystemError& error) {
      throw InputError("{}", system_->placed(error));
    }
    set_model(scene, *typed_);
  }

  void sort_entry(std::string_view key, const toml::node& node) {
    std::vector<std::string_view> keys(structure_keys.begin(), structure_keys.end());
    for (const Setting& setting : all_settings()) keys.push_back(setting.name);
    std::string dashed(key);
    std::ranges::replace(dashed, '_', '-');
    const std::size_t found = blaming(file_.where(node), [&] {
      if (is_variable(key) && std::ranges::count(keys, key) == 0)
        throw InputError("'{}' belongs below a line that says [set].", key);
      if (std::ranges::count(command_options, dashed) > 0)
        throw InputError("'{0}' is not part of a scene. Give --{0} on the command line.", dashed);
      return find_name("key", dashed, keys);
    });
    if (found >= structure_keys.size()) {
      Given& setting = settings_.emplace_back(given(keys[found], node));
      if (setting.name == "mesh" && extension_of(setting.text) == ".obj")
        setting.text = (folder_ / setting.text).string();
    } else if (keys[found] == "set") {
      for (const auto& entry : file_.table_of(node, "[set], then lines such as g = 9.8")) {
        refuse_setting(entry.first.str(), entry.second, "[set]");
        variables_.push_back(given(entry.first.str(), entry.second));
      }
    } else {
      parts_[keys[found]] = &node;
    }
  }

  /// TOML puts a line that is added at the end of a file into its last table.
  void refuse_setting(std::string_view key, const toml::node& node, std::string_view table) const {
    const bool is_setting = std::ranges::count(all_settings(), key, &Setting::name) > 0;
    if (is_setting && key != "coupling" && !is_variable(key))
      throw InputError("{}: '{}' belongs above the line that says {}.", file_.where(node), key,
                       table);
  }

  [[nodiscard]] bool is_variable(std::string_view key) const {
    if (typed_ != nullptr) return typed_->has_variable(key);
    return std::ranges::any_of(all_models(), [&](const Model* model) {
      return model->has_variable(key) || std::ranges::count(model->lists, key, &Variable::name) > 0;
    });
  }

  [[nodiscard]] Given given(std::string_view name, const toml::node& node) const {
    return {std::string(name), file_.text_of(node), file_.where(node)};
  }

  void read_palettes(const toml::node& node, Scene& scene) const {
    for (const auto& entry :
         file_.table_of(node, R"([palettes], then mine = ["#001133", "#ffcc00"])")) {
      if (entry.second.is_string()) refuse_setting(entry.first.str(), entry.second, "[palettes]");
      const std::vector<std::string> stops = file_.texts_of(entry.second);
      blaming(file_.where(entry.second), [&] {
        scene.palettes.push_back(
            {std::string(entry.first.str()), own_palette_help, parse_stops(stops)});
      });
    }
  }

  void read_pins(const toml::node& node, Scene& scene) const {
    if (!node.is_array() || node.as_array()->size() > most_pins) {
      throw InputError("{}: give up to {} pins, each below a line that says [[pins]].",
                       file_.where(node), most_pins);
    }
    for (const toml::node& item : *node.as_array()) {
      Pin pin{"", pin_colour(scene.pins.size()), {}};
      for (const auto& entry : file_.table_of(item, "[[pins]], then lines such as theta1 = 2")) {
        const Given part = given(entry.first.str(), entry.second);
        blaming(part.where, [&] {
          if (part.name == "name") {
            pin.name = part.text;
          } else if (part.name == "colour" || part.name == "color") {
            pin.colour = parse_colour(part.text);
          } else {
            assign(pin.values, *scene.model, part.name, Number::parse(part.text));
          }
        });
      }
      scene.pins.push_back(pin);
    }
  }

  [[nodiscard]] Assignments start_in(const toml::node& node, std::string_view table,
                                     const Scene& scene) const {
    Assignments start;
    for (const auto& entry :
         file_.table_of(node, fmt::format("{}, then lines such as theta1 = 2", table))) {
      refuse_setting(entry.first.str(), entry.second, table);
      const Given part = given(entry.first.str(), entry.second);
      blaming(part.where,
              [&] { assign(start, *scene.model, part.name, Number::parse(part.text)); });
    }
    return start;
  }

  void read_orbits(const toml::node& node, Scene& scene) const {
    if (!node.is_array() || node.as_array()->size() > most_slice_orbits) {
      throw InputError("{}: give up to {} starts, each below a line that says [[orbits]].",
                       file_.where(node), most_slice_orbits);
    }
    for (const toml::node& item : *node.as_array())
      scene.orbits.push_back(start_in(item, "[[orbits]]", scene));
  }

  /// Choices that were automatic become so again, if that still gives what the file records.
  void restore_automatic(const toml::node& node, Scene& scene) const {
    constexpr std::array<std::string_view, 4> choices{"dt", "precision", "integrator", "tolerance"};
    const auto set_free = [&](const std::vector<std::string>& names) {
      Scene freed = scene;
      for (const std::string& name : names)
        find_setting(choices.at(find_name("automatic choice", name, choices))).read(freed, "auto");
      // Files of version 1 name this one without listing it.
      if (scene.dt && !freed.dt && freed.integrator == &integrators::rk4)
        freed.integrator = nullptr;
      const bool is_same = Plan(freed).same_motion(Plan(scene));
      if (is_same) scene = freed;
      return is_same;
    };
    const std::vector<std::string> names = file_.texts_of(node);
    blaming(file_.where(node), [&] {
      if (set_free(names)) return;
      for (const std::string& name : names) set_free({name});
    });
  }

  TomlText file_;
  std::string source_;
  std::filesystem::path folder_;
  std::optional<SystemTable> system_;
  ModelRef typed_;
  std::vector<Given> settings_;
  std::vector<Given> variables_;
  std::map<std::string_view, const toml::node*> parts_;
};

std::string toml_value(Setting::Form form, const std::string& text) {
  if (form == Setting::Form::flag) return text;
  if (form == Setting::Form::lines) return toml_lines_string(text);
  if (form == Setting::Form::list) return toml_list(split_list(text));
  return form == Setting::Form::number ? toml_number(text) : toml_string(text);
}

std::string toml_lines(const Model& model, const Assignments& values) {
  std::string lines;
  for (const Variable& variable : model.variables) {
    if (const auto given = values.find(variable.name); given != values.end()) {
      lines += fmt::format("{} = {}\n", toml_key(variable.name), toml_number(given->second.text()));
    }
  }
  for (const auto& [name, value] : values) {
    if (model.layout == Layout::chain && place_in_chain(name))
      lines += fmt::format("{} = {}\n", name, toml_number(value.text()));
  }
  return lines;
}

std::string write_scene(const Scene& scene, const std::vector<std::string>& automatic) {
  std::string text = fmt::format("{}version = {}\n", first_line, scene_version);
  for (const Setting& setting : all_settings()) {
    const std::string value = setting.write(scene);
    if (!value.empty()) {
      text += fmt::format("{} = {}\n", setting.name, toml_value(setting.form, value));
    }
  }
  if (!automatic.empty()) text += fmt::format("automatic = {}\n", toml_list(automatic));
  if (scene.model->has.text != nullptr) text += '\n' + system_table_of(*scene.model->has.text);
  if (!scene.values.empty() || !scene.lists.empty()) text += "\n[set]\n";
  for (const auto& [name, list] : scene.lists)
    text += fmt::format("{} = {}\n", name, toml_list(split_list(joined_text(list))));
  text += toml_lines(*scene.model, scene.values);
  if (!scene.palettes.empty()) text += "\n[palettes]\n";
  for (const Palette& palette : scene.palettes) {
    text +=
        fmt::format("{} = {}\n", toml_string(palette.name), toml_list(stop_texts(palette.stops)));
  }
  for (const Pin& pin : scene.pins) {
    text += fmt::format("\n[[pins]]\nname = {}\ncolour = \"{}\"\n{}", toml_string(pin.name),
                        to_hex(pin.colour), toml_lines(*scene.model, pin.values));
  }
  if (scene.twin) text += "\n[twin]\n" + toml_lines(*scene.model, *scene.twin);
  for (const Assignments& start : scene.orbits)
    text += "\n[[orbits]]\n" + toml_lines(*scene.model, start);
  return text;
}

/// The scene in a file whose first bytes are `start`, if it is a PNG, a TIFF or a page.
std::optional<std::string> scene_in(const std::filesystem::path& path, std::string_view start) {
  if (starts_as_html(start)) return scene_in_html(start);
  if (starts_as_png(start)) {
    std::ifstream file(path, std::ios::binary);
    return scene_in_png(file);
  }
  if (!starts_as_tiff(start)) return std::nullopt;
  std::string description = description_in_tiff(path);
  if (description.starts_with(first_line)) return description;
  throw InputError(
      "this TIFF carries no scene. Open one that swingmap wrote; editors often strip the scene.");
}

}  // namespace

Scene parse_scene(std::string_view toml, const std::string& source) {
  return SceneReader(toml, source).read();
}

Scene load_scene(const std::filesystem::path& path) {
  const std::string name = path.string();
  const std::string start =
      read_input(path, TomlText::most_bytes + 1,
                 is_scene_name(path) ? InputFiles::Kind::scene : InputFiles::Kind::data);
  const std::optional<std::string> carried = blaming(name, [&] { return scene_in(path, start); });
  if (carried) return parse_scene(*carried, "the scene in " + name);
  const std::string extension = extension_of(path);
  if (extension == ".png" || is_tiff_name(path)) {
    throw InputError("{} is not a {}, or is cut short. Copy or export it again.", name,
                     extension == ".png" ? "PNG" : "TIFF");
  }
  if (extension == ".jpg" || extension == ".jpeg" || extension == ".npy" || extension == ".csv" ||
      is_movie_name(path)) {
    throw InputError(
        "{} carries no scene. Open a .toml file, or a PNG, TIFF or page that swingmap wrote.",
        name);
  }
  return SceneReader(start, name, path.parent_path()).read();
}

bool is_scene_name(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".toml" || extension == ".png" || is_tiff_name(path) || is_page_name(path);
}

std::string to_toml(const Scene& scene) { return write_scene(scene, {}); }

std::string to_toml(const Plan& plan) {
  std::vector<std::string> automatic;
  if (!plan.scene.dt) automatic.emplace_back("dt");
  if (plan.scene.precision == Precision::automatic) automatic.emplace_back("precision");
  if (plan.scene.integrator == nullptr) automatic.emplace_back("integrator");
  if (plan.kernel.adapts() && !plan.scene.tolerance) automatic.emplace_back("tolerance");
  Scene settled = plan.settled_scene();
  if (!settled.range && settled.spread) settled.range = settled.spread->fitted;
  return write_scene(settled, automatic);
}

}  // namespace swingmap
