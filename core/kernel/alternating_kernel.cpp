#include "core/kernel/alternating_kernel.hpp"

#include <vector>

namespace lightcone {
namespace {

class AlternatingKernel final : public Kernel {
 public:
  using Turns = std::array<std::shared_ptr<const Kernel>, 2>;

  AlternatingKernel(Turns turns, const Kernel* even)
      : Kernel(1, 1), turns_(std::move(turns)), even_(even != nullptr ? even : this) {
    if (even == nullptr) odd_ = std::make_unique<AlternatingKernel>(Turns{turns_[1], turns_[0]}, this);
  }

  const Kernel& starting_at(bool odd) const override { return !odd ? *even_ : odd_ ? *odd_ : *this; }

  void step(const Block& block, int generations, Pages& scratch) const override {
    const Rect area{0, 0, block.area.width, block.area.height};
    std::vector<std::uint64_t> words(ceil_div(area.width, 64) * area.height);
    const Bitmap cells{words.data(), ceil_div(area.width, 64)};
    copy_cells(block.source, block.area, cells, {});
    for (int generation = 0; generation < generations; ++generation) {
      turns_[generation % 2]->step({cells, area, block.wrap_x, block.wrap_y, cells, area}, 1, scratch);
    }
    copy_cells(cells, block.keep.moved(-block.area.corner()), block.target, block.keep.corner());
  }

 private:
  Turns turns_;
  const Kernel* even_;
  std::unique_ptr<AlternatingKernel> odd_;
};

}  // namespace

std::unique_ptr<Kernel> make_alternating_kernel(std::unique_ptr<Kernel> even, std::unique_ptr<Kernel> odd) {
  return std::make_unique<AlternatingKernel>(AlternatingKernel::Turns{std::move(even), std::move(odd)},
                                             nullptr);
}

}  // namespace lightcone
