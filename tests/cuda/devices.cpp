#include "tests/cuda/devices.hpp"

#include <numeric>
#include <vector>

#include "tests/cuda/host_warp.hpp"

namespace lightcone::test {
namespace {

template <class Work>
bool may_start(const Work& work, std::int64_t item) {
  if constexpr (std::is_base_of_v<gpu::StepTiles, Work>) {
    const auto task = work.task(item);
    for (int lane = 0; lane < gpu::lanes; ++lane) {
      if (*work.awaited_counter(task, lane) < work.awaited_count(task)) return false;
    }
  }
  return true;
}

class HostDevice final : public gpu::Device {
 public:
  explicit HostDevice(std::uint64_t free_bytes) : free_bytes_(free_bytes) {}

  std::string name() const override { return "host"; }
  int multiprocessors() const override { return 1; }
  std::uint64_t free_bytes() const override { return free_bytes_; }

  void clear(void* target, std::size_t bytes) override { std::memset(target, 0, bytes); }
  void upload(void* target, const void* source, std::size_t bytes) override {
    std::memcpy(target, source, bytes);
  }
  void download(void* target, const void* source, std::size_t bytes) override {
    upload(target, source, bytes);
  }

  // Tiles go in the worst order that their waits allow, the latest first, to show that those suffice.
  void run(const gpu::Job& job, std::int64_t /*most_warps*/, const std::function<bool()>& give_up) override {
    gpu::dispatch(job, [&](const auto& work) {
      std::vector<std::int64_t> items(work.items());
      std::iota(items.begin(), items.end(), 0);
      if (std::holds_alternative<gpu::StepTiles>(job)) std::ranges::reverse(items);
      while (!items.empty()) {
        ASSERT_TRUE(may_start(work, std::ranges::min(items))) << "a card could deadlock";
        const auto next =
            std::ranges::find_if(items, [&](std::int64_t item) { return may_start(work, item); });
        HostWarp::run([&](HostWarp& warp) { work.run(warp, *next); }, give_up);
        items.erase(next);
      }
    });
  }

 private:
  void* acquire(std::size_t bytes) override { return operator new(bytes); }
  void release(void* memory) noexcept override { operator delete(memory); }

  std::uint64_t free_bytes_;
};

}  // namespace

std::shared_ptr<gpu::Device> make_host_device(std::uint64_t free_bytes) {
  return std::make_shared<HostDevice>(free_bytes);
}

}  // namespace lightcone::test
