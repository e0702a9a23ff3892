#pragma once

// Moves a block between a row-major bitmap and the layout of band_layout.hpp.

#include <bit>

#include "core/kernel/simd/band_layout.hpp"
#include "core/kernel/simd/vector.hpp"

namespace lightcone {

template <class Isa>
class BandTransfer {
  static_assert(std::endian::native == std::endian::little, "a row's bytes must run left to right");

 public:
  [[gnu::flatten]] static void load_bands(const Block& block, Bands& bands) {
    for (int plane = 0; plane < bands.planes; ++plane) load_plane(block, bands, plane);
  }

  [[gnu::flatten]] static void store_bands(const Bands& bands, const Block& block) {
    for (int plane = 0; plane < bands.planes; ++plane) store_plane(bands, block, plane);
  }

 private:
  static void load_plane(const Block& block, Bands& bands, int plane) {
    const std::int64_t bytes = ceil_div(block.area.width, 8);
    const std::int64_t stride = block.source.row_stride * 8;
    const auto* corner = reinterpret_cast<const std::uint8_t*>(block.source.row(plane, block.area.y));
    for (std::int64_t row = 0; row < bands.rows; ++row) {
      Lines lines;
      for (int band = 0; band < Bands::count; ++band) {
        // Rows past the end hold anything: a ghost row cuts them off.
        const std::int64_t y = std::min(band * bands.rows + row, bands.height - 1);
        lines.from[band] = corner + y * stride + (block.area.x >> 3);
        lines.to[band] = bands.row(row, plane) + bands.run_offset(band);
        prefetch<0>(lines.from[band] + rows_ahead * stride, bytes);
      }
      transpose_lines(lines, bytes);
    }
  }

  static void store_plane(const Bands& bands, const Block& block, int plane) {
    const Rect keep = block.keep;
    const std::int64_t bytes = ceil_div(keep.width, 8);
    const std::int64_t stride = block.target.row_stride * 8;
    const auto last_cells = static_cast<std::uint8_t>(0xFF >> (-keep.width & 7));
    for (std::int64_t row = 0; row < bands.rows; ++row) {
      Lines lines;
      for (int band = 0; band < Bands::count; ++band) {
        const std::int64_t y = block.area.y + band * bands.rows + row;
        lines.from[band] = bands.row(row, plane) + bands.run_offset(band) + ((keep.x - block.area.x) >> 3);
        lines.to[band] = bands.spare;
        if (y < keep.y || y >= keep.bottom()) continue;
        lines.to[band] = reinterpret_cast<std::uint8_t*>(block.target.row(plane, y)) + (keep.x >> 3);
        if (y + rows_ahead < keep.bottom()) prefetch<1>(lines.to[band] + rows_ahead * stride, bytes);
      }
      transpose_lines(lines, bytes);
      if (last_cells == 0xFF) continue;
      for (std::uint8_t* line : lines.to) line[bytes - 1] &= last_cells;
    }
  }

  // Eight short streams at once are more than the hardware's prefetcher follows.
  static constexpr int rows_ahead = 2;

  template <int ForWriting>
  static void prefetch(const std::uint8_t* line, std::int64_t bytes) {
    for (std::int64_t at = 0; at < bytes; at += 64) __builtin_prefetch(line + at, ForWriting);
  }

  struct Lines {
    const std::uint8_t* from[8];
    std::uint8_t* to[8];
  };

  // Swaps the off-diagonal blocks of side `Distance` in each 8x8 matrix of bits.
  template <int Distance, class Word>
  static void swap_blocks(Word (&words)[8], unsigned low_bits_of_byte) {
    const std::uint64_t low = in_each_byte(low_bits_of_byte);
    for (int i = 0; i < 8; ++i) {
      if ((i & Distance) != 0) continue;
      const Word differences = ((words[i] >> Distance) ^ words[i + Distance]) & low;
      words[i + Distance] ^= differences;
      words[i] ^= differences << Distance;
    }
  }

  // Bit i of a byte of output j is bit j of that byte of input i. Bytes are independent, so the
  // last chunk overlaps the one before it instead of running past the end.
  template <std::int64_t Chunk = sizeof(typename Isa::Vector)>
  static void transpose_lines(const Lines& lines, std::int64_t bytes) {
    if constexpr (Chunk > 1) {
      if (bytes < Chunk) return transpose_lines<(Chunk > 8 ? Chunk / 2 : 1)>(lines, bytes);
    }
    using Word = typename CompilerVector<std::max<std::size_t>(Chunk, 8)>::Type;
    for (std::int64_t done = 0; done < bytes; done += Chunk) {
      const std::int64_t at = std::min(done, bytes - Chunk);
      Word words[8];
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i) {
        Word word{};
        std::memcpy(&word, lines.from[i] + at, Chunk);
        words[i] = word;
      }
      swap_blocks<4>(words, 0x0F);
      swap_blocks<2>(words, 0x33);
      swap_blocks<1>(words, 0x55);
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i) {
        const Word word = words[i];
        std::memcpy(lines.to[i] + at, &word, Chunk);
      }
    }
  }
};

}  // namespace lightcone
