#include "core/base/machine_memory.hpp"

#include <algorithm>
#include <limits>

#ifndef _WIN32
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace swingmap {

double machine_memory() {
#ifdef _WIN32
  return std::numeric_limits<double>::infinity();
#else
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return std::min(
      static_cast<double>(limit.rlim_cur),
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)));
#endif
}

}  // namespace swingmap
