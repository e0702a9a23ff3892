#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/base/hash.hpp"

namespace lightcone {

// Numbers the distinct lists that it is shown, from 0. All of them share one array, since an
// allocation for each would take most of the time of reading a table.
class ListIndex {
 public:
  using List = std::span<const std::uint32_t>;

  std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }

  // Lasts until the next `add`.
  List operator[](std::uint32_t number) const {
    return {items_.data() + starts_[number], items_.data() + starts_[number + 1]};
  }

  // The list's number, and whether it is new. An array's loops are unrolled.
  template <class Items>
  std::pair<std::uint32_t, bool> add(const Items& list) {
    if (2 * size() >= slots_.size()) grow();
    std::uint32_t& slot = slot_for(list);
    if (slot != vacant) return {slot, false};
    slot = size();
    for (const std::uint32_t item : list) items_.push_back(item);
    starts_.push_back(static_cast<std::uint32_t>(items_.size()));
    return {slot, true};
  }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  template <class Items>
  std::uint32_t& slot_for(const Items& list) {
    std::uint64_t hash = 0;
    for (const std::uint32_t item : list) hash = (hash + item + 1) * 0x9E3779B97F4A7C15U;
    for (hash = folded_product(hash, 0xD6E8FEB86659FD93U);; ++hash) {
      std::uint32_t& slot = slots_[hash & (slots_.size() - 1)];
      if (slot == vacant || std::ranges::equal((*this)[slot], list, std::equal_to())) return slot;
    }
  }

  void grow() {
    slots_.assign(std::max<std::size_t>(4 * slots_.size(), 64), vacant);
    for (std::uint32_t number = 0; number < size(); ++number) slot_for((*this)[number]) = number;
  }

  std::vector<std::uint32_t> items_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::uint32_t> slots_;  // a power of two, and at most half in use
};

}  // namespace lightcone
