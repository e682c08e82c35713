#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/error.hpp"

namespace swingmap {

inline constexpr int work_version = 1;

/// Names and values, for people to read and for comparing.
using Facts = std::map<std::string, std::string>;

/// All that decides the bits of some work.
struct Manifest {
  Facts job;
  Facts machine;          ///< It has to round alike only while something is left to compute.
  Facts build;            ///< It may differ, with a warning if the rounding does.
  std::string mark = {};  ///< Its checksum, which its parts carry. WorkFolder works it out.
};

/// The build's fact that changes whenever its kernels round differently.
inline constexpr const char* arithmetic_fact = "arithmetic";
/// The machine's fact that names a GPU and its driver. Most updates change it and not the rounding.
inline constexpr const char* renderer_fact = "renderer";

/// Computes a kept part again, and says whether it came out the same; nothing if it can't be read.
using PartCheck = std::function<std::optional<bool>(long number)>;

/// This machine would leave seams in a work folder. The message gives the cause alone, since the
/// remedy depends on the front end.
class UnlikeMachine : public InputError {
 public:
  using InputError::InputError;
};

/// What to do about parts that were rounded differently from one another.
struct SeamPolicy {
  bool allows_unlike_machine = false;
  /// Called at most once for a job, on its thread, with a sentence.
  std::function<void(const std::string&)> warn = [](const std::string& /*warning*/) {};
};

/// Throws InputError; `source` names the text in its message.
Manifest parse_manifest(std::string_view toml, const std::string& source);

/// A folder that keeps a long job's finished parts, each known by a kind and a number. A part
/// appears whole, and counts only under the manifest that it was made under, so any number of
/// processes can share the folder with no locks.
class WorkFolder {
 public:
  /// Starts the folder, or joins it. Throws InputError if it was made for another job. `scene` is
  /// left there for the user.
  WorkFolder(std::filesystem::path folder, Manifest ours, std::string_view scene,
             SeamPolicy policy = {});
  /// Nothing if the folder has not been started. Throws InputError if it is damaged.
  static std::optional<Manifest> manifest_in(const std::filesystem::path& folder);

  /// Throws UnlikeMachine if the folder's `fact` about its machine is not ours, or only warns if
  /// the policy allows that.
  void require_same(const std::string& fact);
  /// Call before computing; it does the same for every fact of the machine. Another renderer is
  /// unlike only if a few kept parts of that `kind` come out otherwise. Another build gets a
  /// warning if they do, or if its arithmetic is another.
  void admit(std::string_view kind, const PartCheck& comes_out_the_same);

  /// Those there are files for, rising.
  [[nodiscard]] std::vector<long> numbers_of(std::string_view kind) const;
  /// False if the part is missing, damaged, or not exactly the size of `items`.
  template <class Item>
  [[nodiscard]] bool fetch(std::string_view kind, long number, std::vector<Item>& items) const {
    return fetch_bytes(name_of(kind, number), std::as_writable_bytes(std::span(items)),
                       sizeof(Item));
  }
  template <class Item>
  void keep(std::string_view kind, long number, const std::vector<Item>& items) const {
    keep_bytes(name_of(kind, number), std::as_bytes(std::span(items)), sizeof(Item));
  }
  void drop(std::string_view kind, long number) const;
  /// Removes what killed runs left half written.
  void tidy() const;

 private:
  void write_our_manifest();
  void check_updates(std::string_view kind, const PartCheck& comes_out_the_same);
  bool compare_parts(std::string_view kind, const PartCheck& comes_out_the_same);
  void follow_other_renderer(std::string_view kind, const PartCheck& comes_out_the_same);
  void reject_machine(const std::string& cause);
  void expect_seams(std::string_view begun, const std::string& cause);
  void warn_once(const std::string& warning);
  static std::string name_of(std::string_view kind, long number);
  [[nodiscard]] std::string heading_of(const std::string& name) const;
  [[nodiscard]] bool fetch_bytes(const std::string& name, std::span<std::byte> bytes,
                                 std::size_t item) const;
  void keep_bytes(const std::string& name, std::span<const std::byte> bytes,
                  std::size_t item) const;

  std::filesystem::path folder_;
  std::filesystem::file_time_type opened_ = std::filesystem::file_time_type::clock::now();
  Manifest ours_;
  Manifest theirs_;
  SeamPolicy policy_;
  std::string seam_cause_;  ///< Empty unless our parts will differ from the folder's.
  bool has_warned_ = false;
  bool is_admitted_ = false;
};

}  // namespace swingmap
