#pragma once

#include <mpfr.h>

namespace swingmap {

/// MPFR keeps π and the like for each thread. This frees them as a thread's work ends.
struct ThreadCaches {
  ThreadCaches() = default;
  ThreadCaches(const ThreadCaches&) = delete;
  ThreadCaches& operator=(const ThreadCaches&) = delete;
  ~ThreadCaches() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
};

}  // namespace swingmap
