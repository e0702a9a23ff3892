#include "core/engines/state_hash.hpp"

#include "core/base/hash.hpp"

namespace lightcone {

// Each run of 64 columns of the universe is multiplied by a salt of its own, and the products are added
// up. That is linear, so it does not matter how an engine cuts the runs up, or in what order.
std::uint64_t state_hash(Engine& engine) {
  __uint128_t sum = 0;
  engine.for_each_block({}, whole_plane, [&](ConstBitmap bitmap, const Rect& area, Point at) {
    const Point offset = at - area.corner();
    const WordSpan span(area.x, area.width);
    const int shift = static_cast<int>(offset.x & 63);
    __uint128_t block_sum = 0;
    for (int plane = 0; plane < bitmap.planes; ++plane) {
      for (std::int64_t y = area.y; y < area.bottom(); ++y) {
        const std::uint64_t* row = bitmap.row(plane, y);
        const std::uint64_t row_salt =
            (static_cast<std::uint64_t>(y + offset.y) * max_planes + plane) * 0xC2B2AE3D27D4EB4FU +
            0xD6E8FEB86659FD93U;
        const auto add = [&](std::int64_t word, std::uint64_t cells) {
          const std::uint64_t place =
              static_cast<std::uint64_t>(word + (offset.x >> 6)) * 0x9E3779B97F4A7C15U;
          block_sum +=
              static_cast<__uint128_t>(cells) * folded_product(row_salt + place, 0xBF58476D1CE4E5B9U ^ place);
        };
        std::uint64_t carried = 0;
        for (std::int64_t word = span.first; word <= span.last; ++word) {
          const std::uint64_t cells = row[word] & span.mask(word);
          add(word, cells << shift | carried);
          carried = cells >> 1 >> (63 - shift);
        }
        if (shift != 0) add(span.last + 1, carried);
      }
    }
    sum += block_sum;
  });
  return static_cast<std::uint64_t>(sum >> 64) ^ static_cast<std::uint64_t>(sum);
}

}  // namespace lightcone
