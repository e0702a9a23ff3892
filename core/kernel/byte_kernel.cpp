#include "core/kernel/byte_kernel.hpp"

#include <algorithm>
#include <cstring>

#include "core/kernel/byte_cells.hpp"
#include "core/kernel/table_walk.hpp"
#include "core/rule/table/rule_table.hpp"

namespace lightcone {
namespace {

void unpack(const Block& block, std::uint8_t* cells, std::int64_t stride) {
  for (std::int64_t y = 0; y < block.area.height; ++y) {
    for (std::int64_t x = 0; x < block.area.width; x += 8) {
      const std::uint64_t states = read_eight(block.source, block.area.corner() + Point{x, y});
      std::memcpy(cells + y * stride + x, &states, sizeof states);
    }
  }
}

void pack(const std::uint8_t* cells, std::int64_t stride, const Block& block) {
  for (std::int64_t y = block.keep.y; y < block.keep.bottom(); ++y) {
    for (std::int64_t x = block.keep.x; x < block.keep.right(); x += 8) {
      std::uint64_t states = 0;
      std::memcpy(&states, cells + (y - block.area.y) * stride + (x - block.area.x), sizeof states);
      states &= low_bits(8 * std::min<std::int64_t>(8, block.keep.right() - x));
      write_eight(block.target, {x, y}, states);
    }
  }
}

// Works outwards, so that a block narrower than the radius wraps more than once.
void fill_ghosts(std::uint8_t* cells, std::int64_t stride, const Block& block, std::int64_t radius) {
  const std::int64_t width = block.area.width;
  const std::int64_t height = block.area.height;
  for (std::uint8_t* row = cells; row != cells + height * stride; row += stride) {
    for (std::int64_t depth = 0; depth < radius; ++depth) {
      row[-1 - depth] = block.wrap_x ? row[width - 1 - depth] : 0;
      row[width + depth] = block.wrap_x ? row[depth] : 0;
    }
  }
  const auto fill_row = [&](std::int64_t ghost, std::int64_t opposite) {
    std::uint8_t* row = cells + ghost * stride - radius;
    if (block.wrap_y) {
      std::copy_n(cells + opposite * stride - radius, width + 2 * radius, row);
    } else {
      std::fill_n(row, width + 2 * radius, 0);
    }
  };
  for (std::int64_t depth = 0; depth < radius; ++depth) {
    fill_row(-1 - depth, height - 1 - depth);
    fill_row(height + depth, depth);
  }
}

class CellByCellKernel final : public ByteKernel {
 public:
  explicit CellByCellKernel(Rule rule) : ByteKernel(1, rule.planes()), rule_(std::move(rule)) {}

 private:
  void step_row(const std::uint8_t* cells, std::int64_t stride, std::uint8_t* next,
                std::int64_t width) const override {
    if (rule_.table() != nullptr) return walk_row(rule_.table()->diagram, cells, stride, next, width);
    for (std::int64_t x = 0; x < width; ++x) {
      const std::uint8_t* at = cells + x;
      next[x] = rule_.next({at[-stride - 1], at[-stride], at[-stride + 1], at[-1], at[0], at[1],
                            at[stride - 1], at[stride], at[stride + 1]});
    }
  }

  Rule rule_;
};

class CountingKernel final : public ByteKernel {
 public:
  explicit CountingKernel(BirthSurvival counts) : ByteKernel(1, 1), counts_(counts) {}

 private:
  void step_row(const std::uint8_t* cells, std::int64_t stride, std::uint8_t* next,
                std::int64_t width) const override {
    const BirthSurvival counts = counts_;
    for (std::int64_t x = 0; x < width; ++x) {
      const std::uint8_t* at = cells + x;
      const int neighbours = at[-stride - 1] + at[-stride] + at[-stride + 1] + at[-1] + at[1] +
                             at[stride - 1] + at[stride] + at[stride + 1];
      next[x] = counts.next(*at != 0, neighbours) ? 1 : 0;
    }
  }

  BirthSurvival counts_;
};

}  // namespace

void ByteKernel::step(const Block& block, int generations, Pages& scratch) const {
  const std::int64_t frame = radius();
  const std::int64_t stride = round_up(block.area.width, 8) + 2 * frame;
  const std::int64_t bytes = stride * (block.area.height + 2 * frame);
  scratch.grow(2 * bytes);
  std::uint8_t* cells = scratch.as<std::uint8_t>() + frame * stride + frame;
  std::uint8_t* next = cells + bytes;

  unpack(block, cells, stride);
  for (int generation = 0; generation < generations; ++generation) {
    fill_ghosts(cells, stride, block, frame);
    for (std::int64_t y = 0; y < block.area.height; ++y) {
      step_row(cells + y * stride, stride, next + y * stride, block.area.width);
    }
    std::swap(cells, next);
  }
  pack(cells, stride, block);
}

std::unique_ptr<Kernel> make_byte_kernel(const Rule& rule, const SimdBackend& /*simd*/) {
  if (const auto counts = rule.birth_survival()) return std::make_unique<CountingKernel>(*counts);
  if (rule.next({}) != 0) return nullptr;
  return std::make_unique<CellByCellKernel>(rule);
}

}  // namespace lightcone
