#include "core/kernel/seams.hpp"

#include <cstring>

#include "core/kernel/simd/band_layout.hpp"

namespace lightcone {
namespace {

// Lines are read and written in whole bytes of a run, and whole bands.
constexpr std::int64_t slack = 32;

std::uint8_t* start_of(std::vector<std::uint8_t>& line) { return line.data() + slack; }

// Whole words at a time, which the compiler does not manage without a byte shuffle.
void copy_reversed(const std::uint8_t* from, std::int64_t count, std::uint8_t* to) {
  std::int64_t done = 0;
  for (std::uint64_t word = 0; done + 8 <= count; done += 8) {
    std::memcpy(&word, from + count - done - 8, 8);
    word = __builtin_bswap64(word);
    std::memcpy(to + done, &word, 8);
  }
  for (; done < count; ++done) to[done] = from[count - done - 1];
}

void read_row(const Bands& bands, const std::uint8_t* __restrict row, int band,
              std::uint8_t* __restrict cells) {
  const std::int64_t run_bytes = bands.run_bytes;
  const auto bit = static_cast<std::uint8_t>(1U << band);
  for (std::int64_t at = 0, end = ceil_div(bands.width, 8); at < end; ++at) {
    for (int run = 0; run < 8; ++run)
      cells[8 * at + run] = (row[(7 - run) * run_bytes + at] & bit) != 0 ? 0xFF : 0;
  }
}

void write_row(const Bands& bands, std::uint8_t* __restrict row, int band,
               const std::uint8_t* __restrict cells) {
  const std::int64_t run_bytes = bands.run_bytes;
  const std::int64_t end = ceil_div(bands.width, 8);
  const auto bit = static_cast<std::uint8_t>(1U << band);
  const auto set = [bit](std::uint8_t& byte, std::uint8_t cell) { byte = (byte & ~bit) | (cell & bit); };
#if !defined(__clang__)
#pragma GCC ivdep  // the runs do not overlap
#endif
  for (std::int64_t at = 0; at < end; ++at) {
    for (int run = 0; run < 8; ++run) set(row[(7 - run) * run_bytes + at], cells[8 * at + run]);
  }
  for (const std::int64_t x : {std::int64_t{-1}, bands.width}) set(row[bands.column_offset(x)], cells[x]);
}

}  // namespace

Seams::Seams(const Topology& topology)
    : rows_(!topology.wraps_y()), columns_(!topology.wraps_x()), column_(topology.height + slack) {
  const Rect grid = topology.bounds();
  const std::array<Rect, 4> beyond{{{-1, -1, grid.width + 2, 1},
                                    {-1, grid.height, grid.width + 2, 1},
                                    {-1, -1, 1, grid.height + 2},
                                    {grid.width, -1, 1, grid.height + 2}}};
  for (const Edge to : {top, bottom, left, right}) {
    const bool to_row = to == top || to == bottom;
    if (to_row ? !rows_ : !columns_) continue;
    edges_[to].resize((to_row ? grid.width : grid.height) + 2 * slack);
    ghosts_[to] = edges_[to];
    topology.for_each_piece(beyond[to].moved(grid.corner()), [&](const Placement& placed) {
      const auto [source, at, orientation] = placed.moved(-grid.corner(), -grid.corner());
      const bool from_row = to_row != orientation.transposed;
      const Edge from = from_row ? (source.y == 0 ? top : bottom) : (source.x == 0 ? left : right);
      stretches_.push_back({from, from_row ? source.x : source.y, to, to_row ? at.x : at.y,
                            source.width * source.height,
                            from_row ? orientation.flip_x : orientation.flip_y});
    });
  }
}

void Seams::join(const Bands& bands) {
  for (int plane = 0; plane < bands.planes; ++plane) join_plane(bands, plane);
}

void Seams::join_plane(const Bands& bands, int plane) {
  const std::int64_t last_row = (bands.height - 1) % bands.rows;
  const auto last_band = static_cast<int>((bands.height - 1) / bands.rows);
  if (rows_) {
    read_row(bands, bands.row(0, plane), 0, start_of(edges_[top]));
    read_row(bands, bands.row(last_row, plane), last_band, start_of(edges_[bottom]));
  }
  if (columns_) {
    read_column(bands, plane, 0, start_of(edges_[left]));
    read_column(bands, plane, bands.width - 1, start_of(edges_[right]));
  }
  for (const Stretch& stretch : stretches_) {
    const std::uint8_t* from = start_of(edges_[stretch.from]) + stretch.first;
    std::uint8_t* to = start_of(ghosts_[stretch.to]) + stretch.first_ghost;
    if (stretch.reversed) {
      copy_reversed(from, stretch.length, to);
    } else {
      std::memcpy(to, from, stretch.length);
    }
  }
  if (rows_) {
    write_row(bands, bands.row(-1, plane), 0, start_of(ghosts_[top]));
    write_row(bands, bands.row(last_row + 1, plane), last_band, start_of(ghosts_[bottom]));
  }
  if (columns_) {
    write_column(bands, plane, -1, start_of(ghosts_[left]));
    write_column(bands, plane, bands.width, start_of(ghosts_[right]));
  }
}

void Seams::read_column(const Bands& bands, int plane, std::int64_t x, std::uint8_t* __restrict cells) {
  std::uint8_t* const __restrict column = column_.data();
  const std::uint8_t* const first = bands.row(0, plane) + bands.column_offset(x);
  const std::int64_t rows = bands.rows;
  const std::int64_t pitch = bands.pitch;
  for (std::int64_t row = 0; row < rows; ++row) column[row] = first[row * pitch];
  for (int band = 0; band < Bands::count; ++band, cells += rows) {
    const auto bit = static_cast<std::uint8_t>(1U << band);
    for (std::int64_t row = 0; row < rows; ++row) cells[row] = (column[row] & bit) != 0 ? 0xFF : 0;
  }
}

// The ghost rows of the bands have ghost columns too.
void Seams::write_column(const Bands& bands, int plane, std::int64_t x,
                         const std::uint8_t* __restrict cells) {
  std::uint8_t* const __restrict column = column_.data();
  std::uint8_t* const first = bands.row(-1, plane) + bands.column_offset(x);
  const std::int64_t rows = bands.rows;
  const std::int64_t pitch = bands.pitch;
  for (std::int64_t row = 0; row < rows + 2; ++row) {
    std::uint8_t byte = 0;
    for (int band = 0; band < Bands::count; ++band) byte |= cells[band * rows + row - 1] & (1U << band);
    column[row] = byte;
  }
  for (std::int64_t row = 0; row < rows + 2; ++row) first[row * pitch] = column[row];
}

}  // namespace lightcone
