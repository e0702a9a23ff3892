#include "core/kernel/word_kernel.hpp"

#include "core/kernel/circuit.hpp"

namespace lightcone {
namespace {

class WordKernel final : public Kernel {
 public:
  WordKernel() : Kernel(1, 1) {}

  void step(const Block& block, int generations, Pages& scratch) const override {
    const Rect area{0, 0, block.area.width, block.area.height};
    // Two copies of the block, each with a frame for the ghost cells.
    const std::int64_t stride = ceil_div(area.width, 64) + 2;
    const std::int64_t words = stride * (area.height + 2);
    scratch.grow(2 * words * sizeof(std::uint64_t));
    Bitmap cells{scratch.as<std::uint64_t>() + stride + 1, stride};
    Bitmap next{cells.words + words, stride};

    copy_cells(block.source, block.area, cells, {});
    for (int generation = 0; generation < generations; ++generation) {
      fill_ghost(cells, {area.width - 1, 0, 1, area.height}, {-1, 0}, block.wrap_x);
      fill_ghost(cells, {0, 0, 1, area.height}, {area.width, 0}, block.wrap_x);
      fill_ghost(cells, {-1, area.height - 1, area.width + 2, 1}, {-1, -1}, block.wrap_y);
      fill_ghost(cells, {-1, 0, area.width + 2, 1}, {-1, area.height}, block.wrap_y);
      for (std::int64_t y = 0; y < area.height; ++y) step_row(cells.row(0, y), next.row(0, y), stride);
      std::swap(cells, next);
    }
    copy_cells(cells, block.keep.moved(-block.area.corner()), block.target, block.keep.corner());
  }

 private:
  static void fill_ghost(Bitmap cells, const Rect& opposite_edge, Point ghost, bool wrap) {
    if (wrap) return copy_cells(cells, opposite_edge, cells, ghost);
    clear_cells(cells, {ghost.x, ghost.y, opposite_edge.width, opposite_edge.height});
  }

  static void step_row(const std::uint64_t* row, std::uint64_t* next, std::int64_t stride) {
    const TunedLogic<BinaryGates, std::uint64_t, find_tuned_rule(conways_life)> life(conways_life);
    const auto sum = [](const std::uint64_t* at) {
      return line_sum<BinaryGates>((at[0] << 1) | (at[-1] >> 63), (at[0] >> 1) | (at[1] << 63), at[0]);
    };
    for (std::int64_t i = 0; i < stride - 2; ++i) {
      next[i] = life(sum(row + i), sum(row + i - stride), sum(row + i + stride), row[i]);
    }
  }
};

}  // namespace

std::unique_ptr<Kernel> make_word_kernel(const Rule& rule, const SimdBackend& /*simd*/) {
  return rule.birth_survival() == conways_life ? std::make_unique<WordKernel>() : nullptr;
}

}  // namespace lightcone
