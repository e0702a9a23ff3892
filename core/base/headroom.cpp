#include "core/base/headroom.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

namespace lightcone {
namespace {

// One of the counts of pages in /proc/self/statm, in bytes; 0 where there is no such file.
std::uint64_t mapped_bytes(int field) {
  std::ifstream counts("/proc/self/statm");
  std::uint64_t pages = 0;
  for (int index = 0; index <= field; ++index) counts >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

}  // namespace

std::uint64_t mapping_headroom() {
  constexpr int all_pages = 0;
  constexpr int data_pages = 5;
  std::uint64_t least = UINT64_MAX;
  for (const auto& [resource, field] :
       std::array{std::pair(RLIMIT_AS, all_pages), std::pair(RLIMIT_DATA, data_pages)}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    least = std::min(least, limit.rlim_cur - std::min(limit.rlim_cur, mapped_bytes(field)));
  }
  return least;
}

void release_free_heap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace lightcone
