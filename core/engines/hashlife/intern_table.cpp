#include "core/engines/hashlife/intern_table.hpp"

#include <algorithm>
#include <bit>

namespace lightcone::hashlife {
namespace {

// Numbers leave their top bit to the caller, and the index stays at most half full.
constexpr std::size_t max_items = std::size_t{1} << 30;

std::size_t slots_for(std::size_t items) { return std::bit_ceil(2 * items); }

}  // namespace

InternTable::InternTable(std::size_t key_words, bool has_value, int workers)
    : key_words_(key_words),
      item_words_(key_words + (has_value ? 1 : 0)),
      slack_(static_cast<std::size_t>(workers) * numbers_per_lease),
      items_(item_bytes()),
      leases_(workers) {}

std::uint64_t InternTable::bytes_with_room_for(std::size_t count) const {
  if (has_room_for(count)) return bytes();
  const std::size_t items = end() + count + slack_;
  if (items > max_items) return UINT64_MAX / 4;
  return std::max(items_.size(), items * item_bytes()) +
         std::max(slots_.size(), slots_for(items) * sizeof(std::uint32_t));
}

bool InternTable::make_room_for(std::size_t count, std::uint64_t most_bytes, Workers& workers,
                                const StopCondition& stop) {
  if (has_room_for(count)) return true;
  const std::size_t items = end() + count + slack_;
  const std::uint64_t spare = most_bytes - std::min(most_bytes, bytes_with_room_for(count));
  if (items * item_bytes() > items_.size()) {
    items_.grow(items * item_bytes() + std::min<std::uint64_t>(items * item_bytes(), spare / 4));
  }
  if (capacity_ == 0 || slots_for(items) > std::size_t{mask_} + 1) {
    // A small index is cheap to keep sparse, and that saves every other rebuild.
    const bool generous =
        slots_for(items) < (1U << 21) && slots_for(items) * sizeof(std::uint32_t) < spare / 4;
    if (!rebuild_index(slots_for(items) * (generous ? 2 : 1), workers, stop)) return false;
  }
  capacity_ = std::min(items_.size() / item_bytes(), (std::size_t{mask_} + 1) / 2);
  return true;
}

void InternTable::truncate(std::size_t end) {
  end_ = static_cast<std::uint32_t>(end);
  std::ranges::fill(leases_, Lease{});
  items_.shrink(end * item_bytes());
  slots_ = {};
  capacity_ = 0;
}

bool InternTable::rebuild_index(std::size_t slot_count, Workers& workers, const StopCondition& stop) {
  capacity_ = 0;
  slots_ = {};
  slots_ = Pages(slot_count * sizeof(std::uint32_t));
  mask_ = static_cast<std::uint32_t>(slot_count - 1);
  std::uint32_t* const slots = slots_.as<std::uint32_t>();

  constexpr std::size_t task_items = 1 << 16;
  constexpr std::size_t batch = 32;
  const std::size_t tasks = (end() + task_items - 1) / task_items;
  const bool alone = tasks == 1 || workers.count() == 1;
  std::atomic<bool> stopped = false;
  workers.for_each(tasks, [&](std::size_t task, int) {
    if (task > 0 && stop.met()) stopped = true;
    const std::size_t task_end = std::min(end(), (task + 1) * task_items);
    for (std::size_t first = task * task_items; first < task_end && !stopped; first += batch) {
      const std::size_t count = std::min(batch, task_end - first);
      std::uint32_t hashes[batch];
      for (std::size_t i = 0; i < count; ++i) {
        hashes[i] = hash(item(first + i), key_words_);
        __builtin_prefetch(slots + (hashes[i] & mask_), 1);
      }
      for (std::size_t i = 0; i < count; ++i) {
        if (is_zero(item(first + i), key_words_)) continue;
        const std::uint32_t entry = (hashes[i] & ~mask_) | static_cast<std::uint32_t>(first + i);
        std::uint32_t at = hashes[i] & mask_;
        while (std::atomic_ref(slots[at]).load(std::memory_order_relaxed) != 0 ||
               publish(slots[at], entry, alone) != 0) {
          at = (at + 1) & mask_;
        }
      }
    }
  });
  return !stopped;
}

}  // namespace lightcone::hashlife
