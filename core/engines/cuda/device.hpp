#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <variant>

#include "core/engines/cuda/grid_jobs.hpp"
#include "core/engines/cuda/step_tiles.hpp"
#include "core/engines/cuda/sweep_soups.hpp"

namespace lightcone::gpu {

// A job is a number of `items()`, which warps take in order and `run`.
using Job = std::variant<MakeSoup, RowsToTiles, TilesToRows, TallyTiles, StepTiles, SweepSoups>;

// A StepTiles with its circuit fixed, so that each rule is compiled on its own.
template <int Circuit>
struct StepTilesWith : StepTiles {
  template <class Warp>
  LIGHTCONE_DEVICE void run(Warp& warp, std::int64_t item) const {
    StepTiles::run<Circuit>(warp, item);
  }
};

// Calls `launch` with the job as a type that has run(warp, item).
template <class Launch>
void dispatch(const Job& job, const Launch& launch) {
  std::visit(
      [&]<class Chosen>(const Chosen& chosen) {
        if constexpr (std::is_same_v<Chosen, StepTiles>) {
          with_circuit(chosen.circuit, [&](auto index) { launch(StepTilesWith<index.value>{chosen}); });
        } else {
          launch(chosen);
        }
      },
      job);
}

// A card and its memory. Each call has finished when it returns, and throws a GpuError if it failed.
// One caller at a time.
class Device {
 public:
  template <class T>
  using Array = std::unique_ptr<T, std::function<void(void*)>>;

  virtual ~Device() = default;

  virtual std::string name() const = 0;
  virtual int multiprocessors() const = 0;
  virtual std::uint64_t free_bytes() const = 0;

  // Zeroed. It must not outlive the device.
  template <class T>
  Array<T> allocate(std::size_t count) {
    const std::size_t bytes = std::max<std::size_t>(count, 1) * sizeof(T);
    Array<T> array(static_cast<T*>(acquire(bytes)), [this](void* memory) { release(memory); });
    clear(array.get(), bytes);
    return array;
  }

  virtual void clear(void* target, std::size_t bytes) = 0;
  virtual void upload(void* target, const void* source, std::size_t bytes) = 0;
  virtual void download(void* target, const void* source, std::size_t bytes) = 0;

  // The warps are `cancelled()` once `give_up`, which may be empty, returns true.
  virtual void run(const Job& job, std::int64_t most_warps, const std::function<bool()>& give_up) = 0;
  void run(const Job& job) { run(job, INT32_MAX, {}); }

 private:
  virtual void* acquire(std::size_t bytes) = 0;
  virtual void release(void* memory) noexcept = 0;
};

// Whether this build has CUDA.
bool built_with_cuda();

// The first card that CUDA shows. The first call in a process loads the driver.
std::shared_ptr<Device> open_device();

// Its name alone, which is quicker to get.
std::string device_name();

// The three-input gates that the card completes in a second, counted by the lane, with nothing else to do.
double measure_gate_rate();

}  // namespace lightcone::gpu
