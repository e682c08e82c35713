#include "core/output/work/work_folder.hpp"

#include <zlib.h>

#include <algorithm>
#include <charconv>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/base/toml_text.hpp"

namespace swingmap {
namespace fs = std::filesystem;
namespace {

constexpr const char* manifest_name = "swingmap-work.toml";
constexpr const char* seams_name = "swingmap-seams.txt";
constexpr const char* parts_name = "parts";

std::string toml_table(std::string_view name, const Facts& facts) {
  std::string text = fmt::format("\n[{}]\n", name);
  for (const auto& [key, value] : facts)
    text += fmt::format("{} = {}\n", toml_string(key), toml_string(value));
  return text;
}

std::string mark_of(const Manifest& manifest) {
  std::string text;
  for (const Facts* facts : {&manifest.job, &manifest.machine, &manifest.build}) {
    for (const auto& [key, value] : *facts) text += fmt::format("{}={}\n", key, value);
  }
  return checksum_text(text);
}

/// Such as "its dt is '0.01', not '0.005'"; empty if they agree.
std::string difference(const Facts& theirs, const Facts& ours, std::string_view only = {}) {
  Facts either = theirs;
  either.insert(ours.begin(), ours.end());
  for (const auto& entry : either) {
    const std::string& key = entry.first;
    const auto value = [&](const Facts& facts) { return facts.contains(key) ? facts.at(key) : ""; };
    const auto shown = [&](const Facts& facts, const Facts& others) {
      return facts.contains(key) ? in_quotes_against(facts.at(key), value(others)) : "left out";
    };
    if (value(theirs) != value(ours) && (only.empty() || only == key)) {
      return fmt::format("{} is {} there, and {} here", in_quotes(key), shown(theirs, ours),
                         shown(ours, theirs));
    }
  }
  return {};
}

/// Whether the first, middle and last of the readable parts agree; nothing if none is readable.
std::optional<bool> sample_agrees(std::vector<long> numbers, const PartCheck& comes_out_the_same) {
  std::optional<bool> agrees;
  for (std::size_t halves = 0; halves <= 2 && !numbers.empty();) {
    const auto tried = numbers.begin() + static_cast<long>((numbers.size() - 1) * halves / 2);
    if (const std::optional<bool> is_same = comes_out_the_same(*tried)) {
      if (!*is_same) return false;
      agrees = true;
      ++halves;
    }
    numbers.erase(tried);
  }
  return agrees;
}

/// Puts the first byte of every item first, and so on. Neighbouring cells agree in their leading
/// bytes, and floats held in doubles end in zeros, so this about halves what zlib leaves.
template <class Move>
void by_byte_planes(std::size_t size, std::size_t item, const Move& move) {
  for (std::size_t plane = 0, packed = 0; plane < item; ++plane) {
    for (std::size_t plain = plane; plain < size; plain += item) move(plain, packed++);
  }
}

}  // namespace

Manifest parse_manifest(std::string_view toml, const std::string& source) {
  const TomlText file(toml, source, work_version);
  const auto facts_in = [&](std::string_view name) {
    const toml::node* const node = file.root().get(name);
    if (node == nullptr) {
      throw InputError(
          "{} is damaged: it has no [{}]. Delete it; the finished parts will still count.", source,
          name);
    }
    Facts facts;
    for (const auto& entry : file.table_of(*node, fmt::format("[{}]", name)))
      facts[std::string(entry.first.str())] = file.text_of(entry.second);
    return facts;
  };
  Manifest manifest{facts_in("job"), facts_in("machine"), facts_in("build")};
  manifest.mark = mark_of(manifest);
  // The first release named these. Its arithmetic differs on any of them, as its build says.
  manifest.machine.erase("instructions");
  return manifest;
}

std::optional<Manifest> WorkFolder::manifest_in(const fs::path& folder) {
  const fs::path manifest = folder / manifest_name;
  if (std::error_code error; !fs::exists(manifest, error)) return std::nullopt;
  return parse_manifest(read_file(manifest, TomlText::most_bytes + 1), manifest.string());
}

WorkFolder::WorkFolder(fs::path folder, Manifest ours, std::string_view scene, SeamPolicy policy)
    : folder_(std::move(folder)), ours_(std::move(ours)), policy_(std::move(policy)) {
  ours_.mark = mark_of(ours_);
  std::error_code error;
  if (std::optional<Manifest> found = manifest_in(folder_)) {
    theirs_ = std::move(*found);
    if (const std::string other = difference(theirs_.job, ours_.job); !other.empty()) {
      throw InputError(
          "{} holds the work of another simulation: {}. Give that one's options, or another work "
          "folder.",
          folder_.string(), other);
    }
  } else {
    fs::create_directories(folder_ / parts_name, error);
    if (error) {
      throw Failure("can't make the work folder {}: {}. Choose a place that you may write to.",
                    folder_.string(), error.message());
    }
    if (!scene.empty()) write_file(folder_ / "swingmap-scene.toml", scene);
    write_our_manifest();
  }
  if (fs::exists(folder_ / seams_name, error)) {
    warn_once(fmt::format(
        "{} holds parts that were rounded differently, so the output may have seams. {} says why.",
        folder_.string(), (folder_ / seams_name).string()));
  }
}

void WorkFolder::write_our_manifest() {
  write_file(folder_ / manifest_name,
             fmt::format("# What this folder's parts belong to\nversion = {}\n{}{}{}", work_version,
                         toml_table("job", ours_.job), toml_table("machine", ours_.machine),
                         toml_table("build", ours_.build)));
  theirs_ = ours_;
}

void WorkFolder::warn_once(const std::string& warning) {
  if (!std::exchange(has_warned_, true)) policy_.warn(warning);
}

void WorkFolder::expect_seams(std::string_view begun, const std::string& cause) {
  if (!seam_cause_.empty()) return;
  seam_cause_ = cause;
  warn_once(
      fmt::format("{} was begun {} that rounds differently, so the output may have seams: {}.",
                  folder_.string(), begun, cause));
}

void WorkFolder::require_same(const std::string& fact) {
  Facts machine = ours_.machine;
  // Only the parts can tell whether another renderer matters.
  if (fact.empty() && machine.contains(renderer_fact) && theirs_.machine.contains(renderer_fact))
    machine[renderer_fact] = theirs_.machine.at(renderer_fact);
  const std::string other = difference(theirs_.machine, machine, fact);
  if (!other.empty()) reject_machine(other);
}

void WorkFolder::reject_machine(const std::string& cause) {
  if (policy_.allows_unlike_machine) return expect_seams("on an engine or machine", cause);
  throw UnlikeMachine("{} was computed in another way, and the rounding would leave seams: {}.",
                      folder_.string(), cause);
}

/// False if there was no part to compare.
bool WorkFolder::compare_parts(std::string_view kind, const PartCheck& comes_out_the_same) {
  const std::optional<bool> agrees = sample_agrees(numbers_of(kind), comes_out_the_same);
  if (agrees.value_or(true)) return agrees.has_value();
  const std::string renderer = difference(theirs_.machine, ours_.machine, renderer_fact);
  if (renderer.empty()) {
    expect_seams("by a build", difference(theirs_.build, ours_.build));
  } else {
    reject_machine(renderer);
  }
  return true;
}

void WorkFolder::check_updates(std::string_view kind, const PartCheck& comes_out_the_same) {
  if (difference(theirs_.build, ours_.build).empty() &&
      difference(theirs_.machine, ours_.machine, renderer_fact).empty())
    return;
  if (!numbers_of(kind).empty()) {
    // A few parts could agree by luck, as a movie's first frames do.
    const std::string arithmetic = difference(theirs_.build, ours_.build, arithmetic_fact);
    if (!arithmetic.empty()) return expect_seams("by a build", arithmetic);
    if (compare_parts(kind, comes_out_the_same)) return;
  }
  // With nothing to go on from, the folder becomes ours, and the other run's parts won't count.
  std::error_code gone;
  fs::remove(folder_ / seams_name, gone);
  write_our_manifest();
}

/// Of shards that start together on different renderers, the last takes the folder over. The others
/// join it once it has a part to compare, or else none of their work would count.
void WorkFolder::follow_other_renderer(std::string_view kind, const PartCheck& comes_out_the_same) {
  if (!ours_.machine.contains(renderer_fact)) return;
  const std::optional<Manifest> found = manifest_in(folder_);
  if (!found || found->mark == theirs_.mark) return;
  Manifest but_for_renderer = *found;
  but_for_renderer.machine[renderer_fact] = ours_.machine.at(renderer_fact);
  if (mark_of(but_for_renderer) != ours_.mark) return;
  Manifest before = std::exchange(theirs_, *found);
  if (theirs_.mark == ours_.mark || compare_parts(kind, comes_out_the_same)) return;
  theirs_ = std::move(before);
}

void WorkFolder::admit(std::string_view kind, const PartCheck& comes_out_the_same) {
  if (is_admitted_) return follow_other_renderer(kind, comes_out_the_same);
  require_same("engine");
  require_same({});
  if (seam_cause_.empty()) check_updates(kind, comes_out_the_same);
  std::error_code found_on_writing;
  fs::create_directories(folder_ / parts_name, found_on_writing);
  is_admitted_ = true;
}

std::string WorkFolder::name_of(std::string_view kind, long number) {
  return fmt::format("{}-{:06}", kind, number);
}

std::string WorkFolder::heading_of(const std::string& name) const {
  return fmt::format("swingmap part {} {} {}\n", work_version, theirs_.mark, name);
}

std::vector<long> WorkFolder::numbers_of(std::string_view kind) const {
  std::vector<long> numbers;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / parts_name, missing)) {
    const std::string name = entry.path().filename().string();
    long number = -1;
    std::from_chars(name.data() + std::min(name.size(), kind.size() + 1), name.data() + name.size(),
                    number);
    if (number >= 0 && name == name_of(kind, number)) numbers.push_back(number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

bool WorkFolder::fetch_bytes(const std::string& name, std::span<std::byte> bytes,
                             std::size_t item) const {
  const fs::path path = folder_ / parts_name / name;
  const std::string heading = heading_of(name);
  std::string stored;
  try {
    stored = read_file(path, heading.size() + compressBound(bytes.size()));
  } catch (const InputError&) {
    return false;
  }
  if (!stored.starts_with(heading)) return false;
  std::vector<Bytef> planes(bytes.size());
  uLongf size = planes.size();
  if (uncompress(planes.data(), &size,
                 reinterpret_cast<const Bytef*>(stored.data()) + heading.size(),
                 stored.size() - heading.size()) != Z_OK ||
      size != planes.size()) {
    return false;
  }
  by_byte_planes(size, item, [&](std::size_t plain, std::size_t packed) {
    bytes[plain] = std::byte{planes[packed]};
  });
  return true;
}

void WorkFolder::keep_bytes(const std::string& name, std::span<const std::byte> bytes,
                            std::size_t item) const {
  std::vector<std::byte> planes(bytes.size());
  by_byte_planes(bytes.size(), item,
                 [&](std::size_t plain, std::size_t packed) { planes[packed] = bytes[plain]; });
  uLongf size = compressBound(planes.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                reinterpret_cast<const Bytef*>(planes.data()), planes.size(),
                Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  // Just ahead of the part, so that no kill hides a seam, and no run that adds nothing claims one.
  if (std::error_code error; !seam_cause_.empty() && !fs::exists(folder_ / seams_name, error)) {
    write_file(
        folder_ / seams_name,
        fmt::format("Parts were added to this folder by a run that rounds differently: {}.\n",
                    seam_cause_));
  }
  write_file(folder_ / parts_name / name, heading_of(name) + packed);
}

void WorkFolder::drop(std::string_view kind, long number) const {
  std::error_code gone;
  fs::remove(folder_ / parts_name / name_of(kind, number), gone);
}

void WorkFolder::tidy() const { remove_leftovers(folder_ / parts_name / "", opened_); }

}  // namespace swingmap
