// Zooming out on a running grid reads every cell for every frame, so this has to keep up with
// memory. The loops over a strip are plain enough for the compiler to vectorise.

#include "core/pattern/density.hpp"

#include <array>
#include <bit>
#include <cmath>

#if defined(__x86_64__) && !defined(__clang__)
#define LIGHTCONE_WITH_VECTORS \
  [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define LIGHTCONE_WITH_VECTORS
#endif

namespace lightcone {
namespace {

static_assert(std::endian::native == std::endian::little, "byte n of a row holds cells 8n to 8n + 7");

constexpr std::int64_t strip_words = 256;
constexpr int band_level = 4;  // a byte can hold the count of 8 columns by 16 rows
using Strip = std::array<std::uint64_t, strip_words>;

// Counts cells in fields of 2^level columns, for a level from 1 to 3. Each count gets a byte, to be
// summed over rows, so fields narrower than a byte take a word for each place in the byte.
template <int level>
struct Fields {
  static constexpr int places = 8 >> level;

  static std::uint64_t counts(std::uint64_t bits, int place) {
    bits -= bits >> 1 & 0x5555555555555555U;
    if (level > 1) bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    if (level > 2) bits += bits >> 4;
    return bits >> (place << level) & 0x0101010101010101U * low_bits(level + 1);
  }
};

std::uint64_t occupied_bits(ConstBitmap bitmap, std::int64_t x, std::int64_t y, std::int64_t count) {
  std::uint64_t bits = 0;
  for (int plane = 0; plane < bitmap.planes; ++plane) bits |= read_bits(bitmap.row(plane, y), x, count);
  return bits;
}

// The rows from `y` on that share a pixel and fit in one band.
std::int64_t band_height(std::int64_t y, std::int64_t rows_left, int scale) {
  const std::int64_t full = std::int64_t{1} << std::min(scale, band_level);
  return std::min(rows_left, full - (y & (full - 1)));
}

// For cells within one run of 64 columns of the map. `level` is the map's scale, or 3 if that is more.
template <int level>
void add_column(ConstBitmap bitmap, const Rect& area, Point at, const DensityMap& map, float weight) {
  constexpr int places = Fields<level>::places;
  const std::int64_t shift = at.x & 63;
  for (std::int64_t y = 0; y < area.height;) {
    float* pixels = map.row((at.y + y) >> map.scale);
    std::array<std::uint64_t, places> sums{};
    for (const std::int64_t bottom = y + band_height(at.y + y, area.height - y, map.scale); y < bottom; ++y) {
      const std::uint64_t bits = occupied_bits(bitmap, area.x, area.y + y, area.width) << shift;
      for (int place = 0; place < places; ++place) sums[place] += Fields<level>::counts(bits, place);
    }
    if (sums == decltype(sums){}) continue;
    for (std::int64_t field = shift >> level; field << level < shift + area.width; ++field) {
      const auto count = static_cast<std::uint8_t>(sums[field & (places - 1)] >> ((field << level) & 56));
      pixels[(at.x - shift + (field << level)) >> map.scale] += static_cast<float>(count) * weight;
    }
  }
}

// The occupied cells of whole words from column `x` on: in place if they can be, else in `spare`.
const std::uint64_t* occupied_words(ConstBitmap bitmap, std::int64_t x, std::int64_t y, std::int64_t words,
                                    Strip& spare) {
  const std::int64_t shift = x & 63;
  if (shift == 0 && bitmap.planes == 1) return bitmap.row(0, y) + (x >> 6);
  std::fill_n(spare.begin(), words, 0);
  for (int plane = 0; plane < bitmap.planes; ++plane) {
    const std::uint64_t* row = bitmap.row(plane, y) + (x >> 6);
    if (shift == 0) {
      for (std::int64_t i = 0; i < words; ++i) spare[i] |= row[i];
    } else {
      for (std::int64_t i = 0; i < words; ++i) spare[i] |= row[i] >> shift | row[i + 1] << (64 - shift);
    }
  }
  return spare.data();
}

// For whole runs of 64 columns of the map, or part of one. `level` is the map's scale, or 6 if that is more.
template <int level>
void add_strip(ConstBitmap bitmap, const Rect& area, Point at, const DensityMap& map, float weight) {
  constexpr int field_level = std::min(level, 3);
  constexpr int places = Fields<field_level>::places;
  if (area.width <= 64) return add_column<field_level>(bitmap, area, at, map, weight);
  const std::int64_t words = area.width / 64;
  Strip spare;
  std::array<Strip, places> sums;
  for (std::int64_t y = 0; y < area.height;) {
    float* pixels = map.row((at.y + y) >> map.scale);
    for (Strip& sum : sums) std::fill_n(sum.begin(), words, 0);
    for (const std::int64_t bottom = y + band_height(at.y + y, area.height - y, level); y < bottom; ++y) {
      const std::uint64_t* row = occupied_words(bitmap, area.x, area.y + y, words, spare);
      for (std::int64_t i = 0; i < words; ++i) {
        for (int place = 0; place < places; ++place)
          sums[place][i] += Fields<field_level>::counts(row[i], place);
      }
    }
    const auto byte = [&](int place, std::int64_t index) -> int {
      return reinterpret_cast<const std::uint8_t*>(sums[place].data())[index];
    };
    constexpr int bytes = 1 << (level - field_level);  // for each pixel
    for (std::int64_t i = 0; i < words * 8 / bytes; ++i) {
      for (int place = 0; place < places; ++place) {
        int count = 0;
        for (int part = 0; part < bytes; ++part) count += byte(place, i * bytes + part);
        const std::int64_t x =
            level < 6 ? (at.x >> level) + i * places + place : (at.x + i * 64) >> map.scale;
        pixels[x] += static_cast<float>(count) * weight;
      }
    }
  }
}

}  // namespace

LIGHTCONE_WITH_VECTORS void add_density(ConstBitmap bitmap, const Rect& area, Point at,
                                        const DensityMap& map) {
  const float weight = std::ldexp(1.0F, -2 * map.scale);
  for (std::int64_t done = 0; done < area.width;) {
    const Point to{at.x + done, at.y};
    const std::int64_t words = (to.x & 63) == 0 ? std::min((area.width - done) / 64, strip_words) : 0;
    const std::int64_t width = words > 1 ? words * 64 : std::min(area.width - done, 64 - (to.x & 63));
    const Rect part{area.x + done, area.y, width, area.height};
    switch (map.scale) {
      case 1: add_strip<1>(bitmap, part, to, map, weight); break;
      case 2: add_strip<2>(bitmap, part, to, map, weight); break;
      case 3: add_strip<3>(bitmap, part, to, map, weight); break;
      case 4: add_strip<4>(bitmap, part, to, map, weight); break;
      case 5: add_strip<5>(bitmap, part, to, map, weight); break;
      default: add_strip<6>(bitmap, part, to, map, weight); break;
    }
    done += width;
  }
}

LIGHTCONE_WITH_VECTORS void take_shades(float* __restrict densities, std::uint8_t* __restrict shades,
                                        std::int64_t count) {
  for (std::int64_t i = 0; i < count; ++i) {
    const float exact = 255 * std::sqrt(densities[i]);
    const int whole = static_cast<int>(exact);
    shades[i] = static_cast<std::uint8_t>(std::min(whole + (static_cast<float>(whole) < exact ? 1 : 0), 255));
    densities[i] = 0;
  }
}

}  // namespace lightcone
