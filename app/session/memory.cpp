#include "app/session/memory.hpp"

#include <boost/interprocess/sync/file_lock.hpp>
#include <fstream>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/toml_text.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap {
namespace fs = std::filesystem;
namespace {

constexpr int settings_version = 1;
constexpr const char* open_name = "open-scene.toml";
constexpr const char* last_name = "last-scene.toml";

bool is_there(const fs::path& path) {
  std::error_code missing;
  return fs::exists(path, missing);
}

}  // namespace

Memory::Memory(const fs::path& config_folder, fs::path state_folder, Notices& notices)
    : settings_(config_folder / "settings.toml"),
      state_(std::move(state_folder)),
      notices_(notices),
      is_first_run_(!is_there(state_ / last_name) && !is_there(state_ / open_name)) {
  std::error_code unwritable;
  fs::create_directories(state_, unwritable);
  if (!std::ofstream(state_ / "lock", std::ios::app)) return;
  try {
    lock_ = std::make_unique<boost::interprocess::file_lock>((state_ / "lock").string().c_str());
    if (!lock_->try_lock()) lock_.reset();
  } catch (const boost::interprocess::interprocess_exception&) {
    // With no locks, a crash can't be told from a second window, so none is looked for.
    lock_.reset();
  }
  crashed_ = lock_ && is_there(state_ / open_name);
  if (crashed_) {
    set_aside(state_ / open_name, "crashed-scene.toml",
              "The last run did not close properly, so its scene was not restored.");
  }
}

Memory::~Memory() = default;

void Memory::set_aside(const fs::path& path, const std::string& name, const std::string& reason) {
  const fs::path kept = unused_path(path.parent_path() / name);
  std::error_code failed;
  fs::rename(path, kept, failed);
  notices_.error(fmt::format("{} It is kept as {}", reason, (failed ? path : kept).string()));
}

void Memory::write(const fs::path& path, const std::string& text) {
  try {
    fs::create_directories(path.parent_path());
    write_file(path, text);
  } catch (const std::runtime_error& error) {
    if (!complained_) notices_.error(fmt::format("This run won't be remembered: {}", error.what()));
    complained_ = true;
  }
}

void Memory::read(const fs::path& path, const std::function<void(const std::string&)>& take) {
  try {
    if (is_there(path)) take(read_file(path, TomlText::most_bytes + 1));
  } catch (const InputError& error) {
    set_aside(path, "unreadable-" + path.filename().string(), error.what());
  }
}

void Preferences::note_file(const fs::path& path) {
  constexpr std::size_t most_recent = 12;
  std::error_code gone;
  const std::string name = fs::absolute(path, gone).lexically_normal().string();
  std::erase(recent_files, name);
  recent_files.insert(recent_files.begin(), name);
  recent_files.resize(std::min(recent_files.size(), most_recent));
}

Preferences Memory::load_preferences() {
  Preferences preferences;
  read(settings_, [&](const std::string& text) {
    const TomlText file(text, settings_.string(), settings_version);
    const toml::table& table = file.root();
    preferences.snapshot_folder = table["snapshot-folder"].value_or("");
    preferences.show_axes = table["show-axes"].value_or(true);
    preferences.show_key = table["show-key"].value_or(true);
    preferences.interface_percent = std::clamp(table["interface-percent"].value_or(100), 75, 300);
    preferences.automatic_resolution = table["automatic-resolution"].value<bool>();
    preferences.light_theme = table["light-theme"].value_or(false);
    preferences.compare_open = table["compare-open"].value_or(true);
    const glm::ivec2 size(table["window-size"][0].value_or(0), table["window-size"][1].value_or(0));
    if (size.x > 0 && size.y > 0) preferences.window_size = size;
    for (std::size_t i = 0; table["recent-files"][i].is_string(); ++i)
      preferences.recent_files.emplace_back(table["recent-files"][i].value_or(""));
  });
  return preferences;
}

void Memory::save(const Preferences& preferences) {
  std::string text = fmt::format(
      "version = {}\nsnapshot-folder = {}\nshow-axes = {}\nshow-key = {}\ninterface-percent = {}\n"
      "light-theme = {}\ncompare-open = {}\n",
      settings_version, toml_string(preferences.snapshot_folder), preferences.show_axes,
      preferences.show_key, preferences.interface_percent, preferences.light_theme,
      preferences.compare_open);
  if (const auto& automatic = preferences.automatic_resolution)
    text += fmt::format("automatic-resolution = {}\n", *automatic);
  if (const auto& size = preferences.window_size)
    text += fmt::format("window-size = [{}, {}]\n", size->x, size->y);
  text += "recent-files = [\n";
  for (const std::string& name : preferences.recent_files)
    text += fmt::format("  {},\n", toml_string(name));
  write(settings_, text + "]\n");
}

std::optional<Scene> Memory::last_scene() {
  if (crashed_ || !is_there(state_ / last_name)) return std::nullopt;
  try {
    return Plan(load_scene(state_ / last_name)).scene;
  } catch (const InputError& error) {
    set_aside(state_ / last_name, "unreadable-scene.toml", error.what());
    return std::nullopt;
  }
}

void Memory::note_open(const Scene& scene) {
  if (lock_) write(state_ / open_name, to_toml(scene));
}

void Memory::note_closed(const Scene& scene) {
  write(state_ / last_name, to_toml(scene));
  std::error_code missing;
  if (lock_) fs::remove(state_ / open_name, missing);
}

}  // namespace swingmap
