#pragma once

#include <mpfr.h>

namespace swingmap {

/// MPFR keeps π and the like for each thread, and leaks them when the thread ends. One of these
/// frees them after any work that may be the thread's last.
struct ThreadCaches {
  ThreadCaches() = default;
  ThreadCaches(const ThreadCaches&) = delete;
  ThreadCaches& operator=(const ThreadCaches&) = delete;
  ~ThreadCaches() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
};

}  // namespace swingmap
