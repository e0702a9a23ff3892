#include "core/base/memory.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <limits>
#include <new>

#include "core/base/headroom.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();
constexpr std::size_t huge_page = std::size_t{2} << 20;

// A limit on any ancestor of the group binds too. "max" fails to parse, and means none.
std::uint64_t least_limit_above(const std::string& mount, std::string group, const std::string& file) {
  std::uint64_t least = unlimited;
  while (true) {
    if (std::uint64_t limit = 0; std::ifstream(fmt::format("{}{}/{}", mount, group, file)) >> limit) {
      least = std::min(least, limit);
    }
    const std::size_t slash = group.rfind('/');
    if (slash == std::string::npos) return least;
    group.resize(slash);
  }
}

std::uint64_t control_group_limit() {
  std::uint64_t least = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    constexpr std::string_view version_1 = ":memory:";
    if (line.starts_with("0::")) {
      least = std::min(least, least_limit_above("/sys/fs/cgroup", line.substr(3), "memory.max"));
    } else if (const std::size_t at = line.find(version_1); at != std::string::npos) {
      least = std::min(least, least_limit_above("/sys/fs/cgroup/memory", line.substr(at + version_1.size()),
                                                "memory.limit_in_bytes"));
    }
  }
  return least;
}

// Whole huge pages, so that the kernel aligns the mapping to them.
std::size_t mapped_size(std::size_t bytes) {
  const auto unit = bytes < huge_page / 2 ? static_cast<std::size_t>(sysconf(_SC_PAGESIZE)) : huge_page;
  return (std::max<std::size_t>(bytes, 1) + unit - 1) / unit * unit;
}

// Mapping takes a lock that all threads share, which small runs would spend their time on.
bool is_on_heap(std::size_t bytes) { return bytes <= std::size_t{112} << 10; }

// Aligns by hand, since aligned_alloc leaves the heap in pieces that it does not use again. The block's
// address is kept just before the pages.
void* zeroed_heap_pages(std::size_t bytes) {
  std::size_t room = bytes + mapped_size(1);
  auto* const block = static_cast<void**>(::operator new(sizeof(void*) + room));
  void* start = block + 1;
  std::align(mapped_size(1), bytes, start, room);
  static_cast<void**>(start)[-1] = block;
  return std::memset(start, 0, bytes);
}

void* checked_mapping(void* start, std::size_t bytes) {
  if (start == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
  if (bytes >= huge_page) madvise(start, bytes, MADV_HUGEPAGE);
  return start;
}

}  // namespace

std::uint64_t default_memory_budget() {
  // Read once, since a batch asks for each of its files.
  static const std::uint64_t allowed =
      std::min<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), control_group_limit());
  return std::min(allowed / 4 * 3, headroom_for_cells());
}

std::string describe_bytes(double bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.4g} {}", bytes, units[unit]);
}

void require_memory(std::string_view what, double bytes, std::uint64_t budget) {
  if (bytes <= static_cast<double>(budget)) return;
  throw InputError(fmt::format("{} needs {} of memory, and the limit is {}", what, describe_bytes(bytes),
                               describe_bytes(static_cast<double>(budget))));
}

void throw_out_of_memory(std::uint64_t budget) {
  throw LimitError(fmt::format("the pattern needs more than the memory limit of {}",
                               describe_bytes(static_cast<double>(budget))));
}

Pages::Pages(std::size_t bytes) {
  bytes = mapped_size(bytes);
  if (is_on_heap(bytes)) {
    start_ = {zeroed_heap_pages(bytes), Unmap{bytes}};
    return;
  }
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  start_ = {checked_mapping(start, bytes), Unmap{bytes}};
}

void Pages::grow(std::size_t bytes) {
  if (bytes <= size()) return;
  if (!start_) {
    *this = Pages(bytes);
    return;
  }
  remap(bytes);
}

void Pages::shrink(std::size_t bytes) {
  if (mapped_size(bytes) < size()) remap(bytes);
  if (bytes < size()) std::fill(as<char>() + bytes, as<char>() + size(), 0);
}

void Pages::remap(std::size_t bytes) {
  bytes = mapped_size(bytes);
  if (is_on_heap(bytes) || is_on_heap(size())) {
    Pages copy(bytes);
    std::memcpy(copy.start_.get(), start_.get(), std::min(bytes, size()));
    *this = std::move(copy);
    return;
  }
  void* moved = checked_mapping(mremap(start_.get(), size(), bytes, MREMAP_MAYMOVE), bytes);
  [[maybe_unused]] void* const already_unmapped = start_.release();
  start_ = {moved, Unmap{bytes}};
}

void Pages::Unmap::operator()(void* start) const {
  if (is_on_heap(bytes)) return ::operator delete(static_cast<void**>(start)[-1]);
  munmap(start, bytes);
}

}  // namespace lightcone
