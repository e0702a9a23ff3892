#pragma once

// A set of fixed-size items that gives each distinct key one 32-bit number.
//
// Items lie in an array in the order in which they were made. An open-addressed index finds them:
// a slot holds an item's number in its low bits and more bits of the hash above, so that a probe
// seldom touches an item that does not match. Number 0 is the key of all zeros, and is not indexed.
//
// Why threads cannot race. `intern` is the only call that may run on several threads, and nothing
// moves or grows while it does. A thread writes a new item where only it allocates, and then
// publishes it with one compare-and-swap of an empty slot; readers acquire the slot before they
// read the item, and keys never change. Slots are never emptied, so two threads with one key walk
// the same slots and meet at the first empty one. The loser sees the winner's item there, takes
// its number, and keeps its own room for the next key. So equal keys always get one number.

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "core/base/hash.hpp"
#include "core/base/memory.hpp"
#include "core/base/workers.hpp"
#include "core/engines/progress.hpp"

namespace lightcone::hashlife {

// Who is interning.
struct Worker {
  int index = 0;
  bool alone = true;  // no other thread is, so plain stores will do
};

class InternTable {
 public:
  // Callers see keys and values as types of their own.
  using Word [[gnu::may_alias]] = std::uint64_t;

  static constexpr std::size_t max_batch = 128;

  // An item is a key of an even number of words and perhaps one word of value, which starts with
  // all bits set.
  InternTable(std::size_t key_words, bool has_value, int workers);

  Word* item(std::uint32_t number) const { return items_.as<std::uint64_t>() + number * item_words_; }
  std::size_t item_bytes() const { return item_words_ * sizeof(std::uint64_t); }

  // Every number is below this. A few of those are unused, and have a key of zeros.
  std::size_t end() const { return end_.load(std::memory_order_relaxed); }

  // Gives each of at most `max_batch` keys its number. The sizes of a key and of an item are template
  // arguments where the caller knows them.
  //
  // It goes in passes, so that cache misses overlap, and only the last has branches that are hard to
  // foresee. Most keys that exist are in one of their first two slots, and never get that far.
  template <std::size_t KeyWords = 0, std::size_t ItemWords = KeyWords>
  void intern(const Word* keys, std::size_t count, std::uint32_t* numbers, Worker worker) {
    const View view{items_.as<std::uint64_t>(), slots_.as<std::uint32_t>(), mask_,
                    KeyWords != 0 ? KeyWords : key_words_, ItemWords != 0 ? ItemWords : item_words_};
    std::uint32_t hashes[max_batch];
    for (std::size_t i = 0; i < count; ++i) {
      hashes[i] = hash(keys + i * view.key_words, view.key_words);
      __builtin_prefetch(view.slots + (hashes[i] & view.mask));
    }
    for (std::size_t i = 0; i < count; ++i) {
      // With the right tag, what is left of an entry is its number, and with another it is larger.
      const std::uint32_t tag = hashes[i] & ~view.mask;
      const std::uint32_t guess = std::min(view.entry(hashes[i]) ^ tag, view.entry(hashes[i] + 1) ^ tag);
      numbers[i] = guess & -static_cast<std::uint32_t>(guess <= view.mask);
      __builtin_prefetch(view.item(numbers[i]));
      __builtin_prefetch(view.item(numbers[i]) + view.item_words - 1);
    }
    std::uint8_t missed[max_batch];
    std::size_t missed_count = 0;
    for (std::size_t i = 0; i < count; ++i) {
      missed[missed_count] = static_cast<std::uint8_t>(i);
      missed_count += equal(view.item(numbers[i]), keys + i * view.key_words, view.key_words) ? 0 : 1;
    }
    for (const std::size_t i : std::span(missed, missed_count)) {
      numbers[i] = find_or_add(view, keys + i * view.key_words, hashes[i], worker);
    }
  }

  bool has_room_for(std::size_t count) const { return end() + count + slack_ <= capacity_; }

  // The memory in use, and the least that would have room for `count` more items.
  std::uint64_t bytes() const { return items_.size() + slots_.size(); }
  std::uint64_t bytes_with_room_for(std::size_t count) const;

  // Grows by more than is asked, as far as `most_bytes` allows. Returns false, with no room made,
  // where it was stopped.
  bool make_room_for(std::size_t count, std::uint64_t most_bytes, Workers& workers,
                     const StopCondition& stop);

  // Forgets the items from `end` on and frees their memory. The others may have been rewritten.
  void truncate(std::size_t end);

 private:
  static constexpr std::uint32_t numbers_per_lease = 128;

  // A worker's own run of unused numbers.
  struct alignas(64) Lease {
    std::uint32_t next = 0;
    std::uint32_t end = 0;
  };

  // A copy of what look-ups need. The members would be read again after every store.
  struct View {
    Word* item(std::uint32_t number) const { return items + number * item_words; }
    std::uint32_t entry(std::uint32_t slot) const {
      return std::atomic_ref(slots[slot & mask]).load(std::memory_order_acquire);
    }

    std::uint64_t* items;
    std::uint32_t* slots;
    std::uint32_t mask;
    std::size_t key_words;
    std::size_t item_words;
  };

  // Its low bits choose the slot, and the rest are the tag.
  static std::uint32_t hash(const Word* key, std::size_t words) {
    if (words == 2) return __builtin_bswap64(sum_of_products(key[0], key[1]));
    std::uint64_t sum = 0;
    std::uint64_t salt = 0x9E3779B97F4A7C15U;
    for (std::size_t i = 0; i < words; i += 2, salt += 0x8CB92BA72F3D8DD7U) {
      sum += folded_product(key[i] ^ salt, key[i + 1] ^ (salt + 0xD6E8FEB86659FD93U));
    }
    return folded_product(sum, 0xC2B2AE3D27D4EB4FU);
  }

  static bool is_zero(const Word* key, std::size_t words) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < words; ++i) bits |= key[i];
    return bits == 0;
  }

  static bool equal(const Word* a, const Word* b, std::size_t words) {
    std::uint64_t differences = 0;
    for (std::size_t i = 0; i < words; ++i) differences |= a[i] ^ b[i];
    return differences == 0;
  }

  // Puts `entry` in a slot that was seen empty, or returns the entry that got there first.
  static std::uint32_t publish(std::uint32_t& slot, std::uint32_t entry, bool alone) {
    std::uint32_t rival = 0;
    if (alone) {
      slot = entry;
    } else {
      std::atomic_ref(slot).compare_exchange_strong(rival, entry, std::memory_order_acq_rel);
    }
    return rival;
  }

  [[gnu::always_inline]] std::uint32_t find_or_add(const View& view, const Word* key, std::uint32_t key_hash,
                                                   Worker worker) {
    const std::size_t words = view.key_words;
    if (is_zero(key, words)) return 0;
    const std::uint32_t tag = key_hash & ~view.mask;
    for (std::uint32_t slot = key_hash;; ++slot) {
      std::uint32_t entry = view.entry(slot);
      if (entry == 0) {
        Lease& lease = leases_[worker.index];
        if (lease.next == lease.end) {
          lease.next = end_.fetch_add(numbers_per_lease, std::memory_order_relaxed);
          lease.end = lease.next + numbers_per_lease;
        }
        Word* const fresh = view.item(lease.next);
        std::memcpy(fresh, key, words * sizeof *key);
        if (view.item_words > words) fresh[words] = ~std::uint64_t{0};
        entry = publish(view.slots[slot & view.mask], tag | lease.next, worker.alone);
        if (entry == 0) return lease.next++;
        std::memset(fresh, 0, words * sizeof *key);
      }
      if ((entry ^ tag) <= view.mask && equal(view.item(entry ^ tag), key, words)) return entry ^ tag;
    }
  }

  bool rebuild_index(std::size_t slot_count, Workers& workers, const StopCondition& stop);

  std::size_t key_words_;
  std::size_t item_words_;
  std::size_t slack_;  // numbers that leases may take and not use
  Pages items_;
  Pages slots_;
  std::uint32_t mask_ = 0;
  std::size_t capacity_ = 0;  // 0 while there is no valid index
  std::vector<Lease> leases_;
  alignas(64) std::atomic<std::uint32_t> end_ = 1;
};

}  // namespace lightcone::hashlife
