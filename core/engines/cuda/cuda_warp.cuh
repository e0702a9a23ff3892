#pragma once

#include <cuda_runtime.h>

#include <cstring>

#include "core/engines/cuda/tile_layout.hpp"

namespace lightcone::gpu {

// The Warp of warp.hpp, on a card.
class CudaWarp {
 public:
  static constexpr bool ternary = true;

  __device__ explicit CudaWarp(const volatile int* cancel) : cancel_(cancel) {}

  // The circuits are constexpr functions, so this has to compile for the host too.
  template <std::uint8_t Table>
  __host__ __device__ __forceinline__ static Word gate(Word a, Word b, Word c) {
    Word result = 0;
#ifdef __CUDA_ARCH__
    asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "n"(int{Table}));
#endif
    return result;
  }

  LIGHTCONE_DEVICE static int lane() { return threadIdx.x; }
  LIGHTCONE_DEVICE static int index() { return blockIdx.x; }
  LIGHTCONE_DEVICE static void sync() { __syncwarp(); }

  // A signal to profilers that does nothing else, but across which the assembler moves no work.
  LIGHTCONE_DEVICE static void keep_order() { asm volatile("pmevent 0;"); }

  LIGHTCONE_DEVICE bool cancelled() const { return __any_sync(all_lanes, *cancel_) != 0; }

  template <class T>
  LIGHTCONE_DEVICE static T from_lane(T value, int source) {
    static_assert(sizeof(T) % sizeof(Word) == 0);
    Word words[sizeof(T) / sizeof(Word)];
    memcpy(words, &value, sizeof(T));
    LIGHTCONE_UNROLL
    for (Word& word : words) word = __shfl_sync(all_lanes, word, source & (lanes - 1));
    memcpy(&value, words, sizeof(T));
    return value;
  }

  // These go past the multiprocessor's own cache, which other multiprocessors do not keep up to date.
  LIGHTCONE_DEVICE static Word load(const Word* word) { return __ldcg(word); }
  LIGHTCONE_DEVICE static Group load(const Group* group) {
    const uint4 words = __ldcg(reinterpret_cast<const uint4*>(group));
    return {{words.x, words.y, words.z, words.w}};
  }
  LIGHTCONE_DEVICE static void store(Group* group, const Group& value) {
    const Word* words = value.words;
    __stcg(reinterpret_cast<uint4*>(group), make_uint4(words[0], words[1], words[2], words[3]));
  }

  LIGHTCONE_DEVICE static void wait_for(const Word* counter, Word count) {
    Word seen = 0;
    while (true) {
      asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
      if (__all_sync(all_lanes, seen >= count) != 0) break;
      __nanosleep(200);
    }
    __syncwarp();
  }

  LIGHTCONE_DEVICE static void signal(Word* counter) {
    __syncwarp();
    if (lane() == 0) asm volatile("red.release.gpu.add.u32 [%0], 1;" : : "l"(counter) : "memory");
  }

  LIGHTCONE_DEVICE static std::uint64_t add(std::uint64_t* total, std::uint64_t value) {
    return atomicAdd(reinterpret_cast<unsigned long long*>(total), value);
  }
  LIGHTCONE_DEVICE static void raise(int* most, int value) { atomicMax(most, value); }
  LIGHTCONE_DEVICE static void lower(int* least, int value) { atomicMin(least, value); }

  LIGHTCONE_DEVICE static int count_bits(Word word) { return __popc(word); }
  LIGHTCONE_DEVICE static int lowest_bit(Word word) { return __ffs(word) - 1; }
  LIGHTCONE_DEVICE static int highest_bit(Word word) { return word_bits - 1 - __clz(word); }

 private:
  static constexpr unsigned all_lanes = ~0U;

  const volatile int* cancel_;
};

}  // namespace lightcone::gpu
