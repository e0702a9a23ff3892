// The `cuda` engine, for large, busy finite universes.
//
// A card does logic far faster than it reads memory, so a warp holds a square of 384x384 cells in
// its registers (register_square.hpp) and advances it by 12 generations before it goes back to
// memory (step_tiles.hpp). The outer 12 cells are halo, so 88% of the work is kept. Between passes
// the grid stays in the registers' own layout (tile_layout.hpp), in two copies that take turns.
//
// Cells come and go as plain rows, by way of the copy that is not in use. Soups, the population and
// the box are worked out on the card.

#include "core/engines/cuda/cuda_engine.hpp"

#include <fmt/core.h>

#include "core/engines/cuda/support.hpp"
#include "core/engines/flat_engine.hpp"

namespace lightcone {
namespace gpu {
namespace {

class CudaEngine final : public FlatEngine {
 public:
  CudaEngine(const EngineSetup& setup, std::shared_ptr<Device> device)
      : FlatEngine(setup, setup.topology.bounds().corner()) {
    if (!kernel().birth_survival()) {
      throw UsageError("the cuda engine needs a plain B/S rule without B0; the tiles engine has this one");
    }
    if (!has_grid(setup.topology)) {
      throw UsageError(fmt::format(
          "the cuda engine needs a torus or a plane with sides from 1 to {}, such as B3/S23:T4096,4096; the "
          "tiles engine has this grid",
          TileLayout::max_side));
    }
    device_ = device ? std::move(device) : open_device();
    layout_ = {static_cast<int>(setup.topology.width), static_cast<int>(setup.topology.height)};
    const std::int64_t words = layout_.tiles() * tile_words;
    require_room(*device_, fmt::format("a {}x{} grid", layout_.width, layout_.height),
                 2.0 * static_cast<double>(words) * sizeof(Word));
    front_ = device_->allocate<Word>(words);
    back_ = device_->allocate<Word>(words);
    finished_ = device_->allocate<Word>(layout_.panels());
    total_ = device_->allocate<Tally>(1);
  }

  void load(const Cells& cells) {
    const std::optional<Box> box = cells.bounding_box();
    if (!box) return;
    const RowMajor rows = staging(box->seen_from(origin()));
    for_each_strip(rows, [&](const Rect& strip, Bitmap bitmap, std::uint64_t* on_card, std::size_t bytes) {
      std::fill_n(bitmap.words, bytes / sizeof(std::uint64_t), 0);
      cells.for_each_block(origin(), strip, [&](ConstBitmap block, const Rect& area, Point at) {
        copy_cells(block, area, bitmap, at - strip.corner());
      });
      device_->upload(on_card, bitmap.words, bytes);
    });
    device_->run(RowsToTiles{rows, layout_, front_.get()});
  }

  void load(const Soup& soup) {
    const RowMajor rows = staging(soup_area(setup().topology, soup.width, soup.height));
    device_->run(MakeSoup{SoupBits(soup.seed, soup.density), rows});
    device_->run(RowsToTiles{rows, layout_, front_.get()});
  }

  std::string_view name() const override { return "cuda"; }

  void advance(Progress& progress) override {
    // A launch cannot be stopped, so each warp gets only so many tiles: some tens of milliseconds.
    constexpr std::int64_t tiles_per_warp = 512;
    constexpr int launches_between_counts = 32;
    const std::int64_t warps = device_->multiprocessors() * StepTiles::warps_per_multiprocessor;
    const std::int64_t passes = ceil_div(tiles_per_warp * std::min(warps, layout_.tiles()), layout_.tiles());
    for (std::int64_t launch = 1; progress.should_continue(); ++launch) {
      if (launch % launches_between_counts == 0 && tally().population == 0) {
        return progress.record(progress.remaining());
      }
      const auto generations = static_cast<int>(progress.remaining_up_to(passes * tile_depth));
      step(generations);
      progress.record(generations);
    }
  }

  BigInt population() override { return tally().population; }

  std::optional<Box> bounding_box() override {
    if (tally().population == 0) return std::nullopt;
    return Box::of(tally().box(), origin());
  }

 private:
  void step(int generations) {
    const BirthSurvival counts = *kernel().birth_survival();
    const StepTiles job{layout_,
                        setup().topology.wraps_x(),
                        find_tuned_rule(counts),
                        RulePolynomial(counts),
                        generations,
                        front_.get(),
                        back_.get(),
                        finished_.get()};
    tally_.reset();
    device_->clear(finished_.get(), layout_.panels() * sizeof(Word));
    device_->run(job, layout_.tiles(), {});
    if (job.passes() % 2 != 0) std::swap(front_, back_);
  }

  const Tally& tally() const {
    if (!tally_) {
      Tally total;
      device_->upload(total_.get(), &total, sizeof total);
      device_->run(TallyTiles{layout_, front_.get(), total_.get()});
      device_->download(&total, total_.get(), sizeof total);
      tally_ = total;
    }
    return *tally_;
  }

  void for_each_own_block(const Rect& area, const BlockVisitor& visit) const override {
    const Rect part = area.intersected(tally().box());
    if (part.empty()) return;
    // Blocks are quickest to use where they start at a multiple of 64.
    const RowMajor rows = staging(Rect::between(part.x & ~63, part.y, part.right(), part.bottom()));
    device_->run(TilesToRows{layout_, front_.get(), rows});
    for_each_strip(rows, [&](const Rect& strip, Bitmap bitmap, std::uint64_t* on_card, std::size_t bytes) {
      device_->download(bitmap.words, on_card, bytes);
      const Rect wanted = strip.intersected(part);
      visit(bitmap, wanted.moved(-strip.corner()), wanted.corner());
    });
  }

  std::vector<Rect> own_active_areas() const override { return {{0, 0, layout_.width, layout_.height}}; }

  // Plain rows never take more room than tiles.
  RowMajor staging(const Rect& area) const { return {reinterpret_cast<std::uint64_t*>(back_.get()), area}; }

  // Cuts the rows into strips, so that the host needs little memory to pass them on.
  template <class Visit>
  static void for_each_strip(const RowMajor& rows, const Visit& visit) {
    constexpr std::int64_t strip_words = 1 << 19;
    const Rect& area = rows.area;
    const std::int64_t height = std::min(area.height, ceil_div(strip_words, rows.stride()));
    std::vector<std::uint64_t> words(height * rows.stride());
    for (std::int64_t row = 0; row < area.height; row += height) {
      const Rect strip{area.x, area.y + row, area.width, std::min(height, area.height - row)};
      visit(strip, Bitmap{words.data(), rows.stride()}, rows.words + row * rows.stride(),
            strip.height * rows.stride() * sizeof(std::uint64_t));
    }
  }

  std::shared_ptr<Device> device_;
  TileLayout layout_;
  Device::Array<Word> front_;
  Device::Array<Word> back_;
  Device::Array<Word> finished_;
  Device::Array<Tally> total_;
  mutable std::optional<Tally> tally_;
};

template <class Start>
std::unique_ptr<Engine> start_engine(const EngineSetup& setup, const Start& start,
                                     std::shared_ptr<Device> device) {
  auto engine = std::make_unique<CudaEngine>(setup, std::move(device));
  engine->load(start);
  return engine;
}

}  // namespace
}  // namespace gpu

bool cuda_may_run(const EngineSetup& setup) {
  return setup.kernel->birth_survival() && gpu::has_grid(setup.topology) && gpu::may_have_card();
}

std::unique_ptr<Engine> make_cuda_engine(const EngineSetup& setup, const Cells& cells,
                                         std::shared_ptr<gpu::Device> device) {
  return gpu::start_engine(setup, cells, std::move(device));
}

std::unique_ptr<Engine> make_cuda_engine(const EngineSetup& setup, const Soup& soup,
                                         std::shared_ptr<gpu::Device> device) {
  require_valid(soup, setup.topology);
  return gpu::start_engine(setup, soup, std::move(device));
}

}  // namespace lightcone
