#include "core/engines/state_hash.hpp"

#include "core/base/hash.hpp"

namespace lightcone {

// A sum over the words that have cells, so neither the order of the blocks nor their empty margins
// matter. Each engine keeps a cell in the same place in its word for as long as it runs.
std::uint64_t state_hash(Engine& engine) {
  std::uint64_t sum = 0;
  engine.for_each_block({}, whole_plane, [&](ConstBitmap bitmap, const Rect& area, Point at) {
    const Point offset = at - area.corner();
    const WordSpan span(area.x, area.width);
    for (int plane = 0; plane < bitmap.planes; ++plane) {
      for (std::int64_t y = area.y; y < area.bottom(); ++y) {
        const std::uint64_t* row = bitmap.row(plane, y);
        const std::uint64_t row_salt =
            static_cast<std::uint64_t>((y + offset.y) * max_planes + plane) * 0xC2B2AE3D27D4EB4FU;
        for (std::int64_t word = span.first; word <= span.last; ++word) {
          const std::uint64_t salt = row_salt +
                                     static_cast<std::uint64_t>(word * 64 + offset.x) * 0x9E3779B97F4A7C15U +
                                     0xD6E8FEB86659FD93U;
          sum += folded_product(row[word] & span.mask(word), salt);
        }
      }
    }
  });
  return sum;
}

}  // namespace lightcone
