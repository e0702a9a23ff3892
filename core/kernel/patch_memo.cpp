#include "core/kernel/patch_memo.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/base/hash.hpp"
#include "core/kernel/byte_cells.hpp"

namespace lightcone {
namespace {

// In place of a centre that has not been worked out, whose other cells are never set.
constexpr std::uint64_t unknown = 1;

constexpr std::uint32_t patches_that_fit_cache = 8000;

// The patch across the join of two, side by side or one above the other, that starts `offset` cells
// into the first.
std::uint64_t between_columns(std::uint64_t left, std::uint64_t right, int offset = patch_side / 2) {
  const std::uint64_t from_left = lowest_bits * (0xFF >> offset);
  return ((left >> offset) & from_left) | ((right << (patch_side - offset)) & ~from_left);
}

std::uint64_t between_rows(std::uint64_t above, std::uint64_t below, int offset = patch_side / 2) {
  return (above >> (8 * offset)) | (below << (8 * (patch_side - offset)));
}

// Turns 8 rows of 64 cells into 8 patches, or back, by transposing their bytes.
void transpose_bytes(const std::uint64_t* from, std::uint64_t* to) {
  using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
  Bytes pairs[4];
  std::memcpy(pairs, from, sizeof pairs);
  // Each perfect shuffle rotates the six bits of a byte's position by one place.
  for (int round = 0; round < 3; ++round) {
    Bytes dealt[4];
    for (int i = 0; i < 2; ++i) {
      dealt[2 * i] = __builtin_shufflevector(pairs[i], pairs[i + 2], 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21,
                                             6, 22, 7, 23);
      dealt[2 * i + 1] = __builtin_shufflevector(pairs[i], pairs[i + 2], 8, 24, 9, 25, 10, 26, 11, 27, 12, 28,
                                                 13, 29, 14, 30, 15, 31);
    }
    std::memcpy(pairs, dealt, sizeof pairs);
  }
  std::memcpy(to, pairs, sizeof pairs);
}

std::uint64_t mixed(std::uint64_t word) { return folded_product(word, 0x9E3779B97F4A7C15U); }

}  // namespace

std::size_t PatchMemo::FourHash::operator()(const Four& four) const {
  return mixed(mixed(four[0] | std::uint64_t{four[1]} << 32) ^ (four[2] | std::uint64_t{four[3]} << 32));
}

PatchMemo::PatchMemo(const Diagram& diagram, int planes) : walker_(diagram), planes_(planes) { forget(); }

std::size_t PatchMemo::bytes() const {
  return patches_.size() * sizeof(patches_[0]) + slots_.size() * sizeof(Id) +
         2 * (after_round_.size() + after_one_.size()) * (sizeof(Four) + 2 * sizeof(Id));
}

void PatchMemo::forget() {
  slots_.assign(1024, 0);
  patches_.assign(2 * static_cast<std::size_t>(planes_), 0);
  patch_count_ = 1;
  after_round_.clear();
  after_one_.clear();
}

std::size_t PatchMemo::hash_of(const std::uint64_t* patch) const {
  std::uint64_t hash = 0;
  for (int plane = 0; plane < planes_; ++plane) hash = mixed(hash ^ patch[plane]);
  return hash;
}

// A look-up waits for memory twice. With no branch between them, the waits of many overlap.
void PatchMemo::prefetch(std::span<const Planes> patches) {
  if (patch_count_ < patches_that_fit_cache) return;
  for (const Planes& patch : patches)
    __builtin_prefetch(words_of(slots_[hash_of(patch.data()) & (slots_.size() - 1)]));
}

// The slot that has the patch, or else where it belongs.
PatchMemo::Id& PatchMemo::slot_for(const std::uint64_t* patch) {
  for (std::size_t hash = hash_of(patch);; ++hash) {
    Id& id = slots_[hash & (slots_.size() - 1)];
    if (id == 0) return id;
    std::uint64_t differences = 0;
    for (int plane = 0; plane < planes_; ++plane) differences |= patch[plane] ^ words_of(id)[plane];
    if (differences == 0) return id;
  }
}

PatchMemo::Id PatchMemo::id_of(const Planes& patch) {
  std::uint64_t cells = 0;
  for (int plane = 0; plane < planes_; ++plane) cells |= patch[plane];
  if (cells == 0) return 0;
  Id& slot = slot_for(patch.data());
  if (slot != 0) return slot;
  slot = patch_count_++;
  patches_.insert(patches_.end(), patch.begin(), patch.begin() + planes_);
  patches_.insert(patches_.end(), planes_, unknown);
  if (3 * std::size_t{patch_count_} > slots_.size()) {
    slots_.assign(4 * slots_.size(), 0);
    for (Id id = 1; id < patch_count_; ++id) slot_for(words_of(id)) = id;
  }
  return patch_count_ - 1;
}

// The centre is left in the north-west quarter of its words, one bit up, clear of `unknown`.
void PatchMemo::step_cells(const std::uint64_t* patch, int generations, std::uint64_t* centre) {
  Patch cells{};
  for (int y = 0; y < patch_side; ++y) {
    for (int plane = 0; plane < planes_; ++plane) cells[y] |= spread_bits(patch[plane] >> (8 * y)) << plane;
  }
  walker_.step(cells, generations);
  std::fill_n(centre, planes_, 0);
  for (int y = 0; y < 4; ++y) {
    for (int plane = 0; plane < planes_; ++plane)
      centre[plane] |= std::uint64_t{gather_bits(cells[y + 2] >> plane) & 0b0011'1100U} << (8 * y) >> 1;
  }
}

PatchMemo::Id PatchMemo::step_patch(const Planes& patch) {
  const Id id = id_of(patch);
  if (words_of(id)[planes_] == unknown) step_cells(words_of(id), 2, words_of(id) + planes_);
  return id;
}

// The patch that the centres of four make up.
PatchMemo::Planes PatchMemo::joined(const Four& stepped) {
  Planes patch;
  for (int plane = 0; plane < planes_; ++plane) {
    const auto centre = [&](int corner) { return words_of(stepped[corner])[planes_ + plane] >> 1; };
    patch[plane] = centre(0) | centre(1) << 4 | centre(2) << 32 | centre(3) << 36;
  }
  return patch;
}

PatchMemo::Id PatchMemo::step_four(const Four& four) {
  std::array<Planes, 9> nine;
  for (int plane = 0; plane < planes_; ++plane) {
    for (const int y : {0, 2}) {
      nine[3 * y][plane] = words_of(four[y])[plane];
      nine[3 * y + 2][plane] = words_of(four[y + 1])[plane];
      nine[3 * y + 1][plane] = between_columns(nine[3 * y][plane], nine[3 * y + 2][plane]);
    }
    for (int x = 0; x < 3; ++x) nine[3 + x][plane] = between_rows(nine[x][plane], nine[6 + x][plane]);
  }
  prefetch(nine);
  std::array<Id, 9> halfway{};
  std::ranges::transform(nine, halfway.begin(), [&](const Planes& patch) { return step_patch(patch); });
  const auto quarter = [&](int at) {
    return joined({halfway[at], halfway[at + 1], halfway[at + 3], halfway[at + 4]});
  };
  const std::array quarters{quarter(0), quarter(1), quarter(3), quarter(4)};
  prefetch(quarters);
  Four stepped{};
  std::ranges::transform(quarters, stepped.begin(), [&](const Planes& patch) { return step_patch(patch); });
  return id_of(joined(stepped));
}

PatchMemo::Id PatchMemo::step_four_once(const Four& four) {
  Planes result{};
  for (const int y : {0, 4}) {
    for (const int x : {0, 4}) {
      Planes patch;
      for (int plane = 0; plane < planes_; ++plane) {
        const auto half = [&](int west) {
          return between_columns(words_of(four[west])[plane], words_of(four[west + 1])[plane], x + 2);
        };
        patch[plane] = between_rows(half(0), half(2), y + 2);
      }
      Planes centre;
      step_cells(patch.data(), 1, centre.data());
      for (int plane = 0; plane < planes_; ++plane) result[plane] |= centre[plane] >> 1 << (8 * y + x);
    }
  }
  return id_of(result);
}

inline PatchMemo::Id PatchMemo::look_up(const Four& four, Results& results,
                                        Id (PatchMemo::*work_out)(const Four&)) {
  if ((four[0] | four[1] | four[2] | four[3]) == 0) return 0;
  const auto known = results.find(four);
  return known != results.end() ? known->second
                                : results.emplace(four, (this->*work_out)(four)).first->second;
}

void PatchMemo::cut(const Square* square, Ids& ids) {
  std::array<Planes, across * across> patches;
  for (int y = 0; y < across; ++y) {
    for (int plane = 0; plane < planes_; ++plane) {
      std::uint64_t words[across];
      transpose_bytes(&square[plane].rows[patch_side * y], words);
      for (int x = 0; x < across; ++x) patches[across * y + x][plane] = words[x];
    }
  }
  prefetch(patches);
  for (int at = 0; at < across * across; ++at) ids[at / across][at % across] = id_of(patches[at]);
}

void PatchMemo::paste(const Ids& ids, int rounds, Square* square) {
  const int margin = rounds * generations_per_round;
  for (int y = 0; y < across - rounds; ++y) {
    for (int plane = 0; plane < planes_; ++plane) {
      std::uint64_t words[across];
      for (int x = 0; x < across; ++x) words[x] = words_of(ids[y][x])[plane];
      transpose_bytes(words, words);
      for (int row = 0; row < patch_side; ++row)
        square[plane].rows[margin + patch_side * y + row] = words[row] << margin;
    }
  }
}

void PatchMemo::step(Square* square, int rounds) {
  Ids ids;
  cut(square, ids);
  for (int side = across - 1; side >= across - rounds; --side) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const Four four{ids[y][x], ids[y][x + 1], ids[y + 1][x], ids[y + 1][x + 1]};
        ids[y][x] = look_up(four, after_round_, &PatchMemo::step_four);
      }
    }
  }
  paste(ids, rounds, square);
}

// Only the outermost cells may be lost, so the fours reach into empty patches all round, and their
// results are moved back by half a patch.
void PatchMemo::step_once(Square* square) {
  Ids ids;
  cut(square, ids);
  const auto id_at = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < across && y < across ? ids[y][x] : 0;
  };
  std::uint64_t above[max_planes][across] = {};
  for (int y = 0; y <= across; ++y) {
    Id next[across + 1];
    for (int x = 0; x <= across; ++x) {
      const Four four{id_at(x - 1, y - 1), id_at(x, y - 1), id_at(x - 1, y), id_at(x, y)};
      next[x] = look_up(four, after_one_, &PatchMemo::step_four_once);
    }
    for (int plane = 0; plane < planes_; ++plane) {
      std::uint64_t words[across];
      for (int x = 0; x < across; ++x) {
        const std::uint64_t below = between_columns(words_of(next[x])[plane], words_of(next[x + 1])[plane]);
        words[x] = between_rows(std::exchange(above[plane][x], below), below);
      }
      if (y > 0) transpose_bytes(words, &square[plane].rows[patch_side * (y - 1)]);
    }
  }
}

}  // namespace lightcone
