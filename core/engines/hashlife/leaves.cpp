#include "core/engines/hashlife/leaves.hpp"

#include <algorithm>
#include <bit>

#include "core/kernel/byte_cells.hpp"

namespace lightcone::hashlife {
namespace {

class BitLeaves final : public Leaves {
 public:
  BitLeaves(int planes, int workers) : Leaves(square_level, planes * plane_words, workers), planes_(planes) {}

  void step(std::span<const Quad> fours, const Kernel& kernel, int generations, Id* centres, Worker worker,
            Pages& scratch) override {
    const std::size_t batch = max_squares / planes_;
    Square squares[max_squares];
    for (std::size_t first = 0; first < fours.size(); first += batch) {
      const std::size_t size = std::min(batch, fours.size() - first);
      for (std::size_t i = 0; i < size; ++i) lay_out(&fours[first + i], &squares[i * planes_]);
      if (generations > 0) kernel.step_squares({squares, size * planes_}, generations, scratch);
      cut_at({side / 2, side / 2}, squares, size, centres + first, worker);
    }
  }

  void lay_out(const Quad* four, Square* squares) const override {
    for (std::size_t plane = 0; plane < planes_; ++plane) {
      for (std::size_t half = 0; half < 2; ++half) {
        Rows west;
        Rows east;
        std::memcpy(&west, words_of((*four)[2 * half]) + plane * plane_words, sizeof west);
        std::memcpy(&east, words_of((*four)[2 * half + 1]) + plane * plane_words, sizeof east);
        std::array<std::uint32_t, square_side> joined;
        for (std::size_t y = 0; y < side; ++y) {
          joined[2 * y] = west[y];
          joined[2 * y + 1] = east[y];
        }
        std::memcpy(&squares[plane].rows[half * side], &joined, sizeof joined);
      }
    }
  }

  void cut(const Square* squares, Quad* four) override {
    for (int corner = 0; corner < 4; ++corner)
      cut_at({(corner & 1) * side, (corner >> 1) * side}, squares, 1, &(*four)[corner], {});
  }

 private:
  static constexpr int side = square_side / 2;
  static constexpr std::size_t plane_words = side / 2;
  static constexpr std::size_t max_squares = 16;

  using Rows = std::array<std::uint32_t, side>;

  // The leaf with its corner at `corner` in each of `count` runs of squares.
  void cut_at(Point corner, const Square* squares, std::size_t count, Id* ids, Worker worker) {
    std::uint64_t words[max_squares * plane_words];
    for (std::size_t i = 0; i < count * planes_; ++i) {
      Rows rows;
      for (int y = 0; y < side; ++y)
        rows[y] = static_cast<std::uint32_t>(squares[i].rows[corner.y + y] >> corner.x);
      std::memcpy(&words[i * plane_words], &rows, sizeof rows);
    }
    planes_ == 1 ? intern<plane_words>(words, count, ids, worker) : intern(words, count, ids, worker);
  }

  std::size_t planes_;
};

class ByteLeaves final : public Leaves {
 public:
  ByteLeaves(int planes, int workers)
      : Leaves(std::countr_zero(unsigned{patch_side}), leaf_words, workers),
        planes_(planes),
        steppers_(workers) {}

  void step(std::span<const Quad> fours, const Kernel& kernel, int generations, Id* centres, Worker worker,
            Pages& /*scratch*/) override {
    std::unique_ptr<PatchStepper>& stepper = steppers_[worker.index];
    if (!stepper) stepper = kernel.make_patch_stepper();
    std::uint64_t words[InternTable::max_batch * leaf_words];
    for (std::size_t i = 0; i < fours.size(); ++i) {
      Patch patch = joined(fours[i]);
      if (generations > 0) stepper->step(patch, generations);
      copy_leaf(patch, side / 2, side / 2, &words[i * leaf_words]);
    }
    intern<leaf_words>(words, fours.size(), centres, worker);
  }

  void lay_out(const Quad* fours, Square* squares) const override {
    std::fill_n(squares, planes_, Square{});
    for (int place = 0; place < across * across; ++place) {
      if (fours[place] == Quad{}) continue;
      const Patch patch = joined(fours[place]);
      for (int y = 0; y < patch_side; ++y)
        write_eight(bitmap_of(squares, planes_), row_at(place, y), patch[y]);
    }
  }

  void cut(const Square* squares, Quad* fours) override {
    for (int place = 0; place < across * across; ++place) {
      Patch patch;
      for (int y = 0; y < patch_side; ++y)
        patch[y] = read_eight(bitmap_of(squares, planes_), row_at(place, y));
      std::uint64_t words[4 * leaf_words];
      for (int corner = 0; corner < 4; ++corner)
        copy_leaf(patch, (corner & 1) * side, (corner >> 1) * side, &words[corner * leaf_words]);
      intern<leaf_words>(words, 4, fours[place].data(), {});
    }
  }

 private:
  static constexpr int side = patch_side / 2;
  static constexpr int across = square_side / patch_side;
  static constexpr std::size_t leaf_words = 2;  // of two rows each

  static Point row_at(int place, int y) {
    return {place % across * patch_side, place / across * patch_side + y};
  }

  static void copy_leaf(const Patch& patch, int left, int top, std::uint64_t* words) {
    const auto row = [&](int y) { return (patch[top + y] >> (8 * left)) & low_bits(32); };
    words[0] = row(0) | row(1) << 32;
    words[1] = row(2) | row(3) << 32;
  }

  Patch joined(const Quad& four) const {
    Patch patch;
    for (int pair = 0; pair < patch_side / 2; ++pair) {
      const std::uint64_t west = words_of(four[pair & 2])[pair & 1];
      const std::uint64_t east = words_of(four[(pair & 2) + 1])[pair & 1];
      patch[2 * pair] = (west & low_bits(32)) | east << 32;
      patch[2 * pair + 1] = west >> 32 | (east & ~low_bits(32));
    }
    return patch;
  }

  int planes_;
  std::vector<std::unique_ptr<PatchStepper>> steppers_;  // for each worker
};

}  // namespace

std::unique_ptr<Leaves> make_leaves(const Kernel& kernel, int workers) {
  if (kernel.prefers_patches()) return std::make_unique<ByteLeaves>(kernel.planes(), workers);
  return std::make_unique<BitLeaves>(kernel.planes(), workers);
}

}  // namespace lightcone::hashlife
