// The Device on a real card. The CUDA runtime is linked in, and loads the driver at its first call,
// so a program that never comes here needs no driver.

#include <chrono>
#include <thread>

#include "core/engines/cuda/cuda_warp.cuh"
#include "core/engines/cuda/device.hpp"
#include "core/engines/cuda/gpu_error.hpp"

namespace lightcone::gpu {
namespace {

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next launch would report it again
  throw GpuError(std::string("the GPU failed to ") + action + ": " + cudaGetErrorString(status));
}

cudaDeviceProp first_card() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess) {
    // The runtime reports a missing driver as an old one.
    const std::string cause =
        status == cudaErrorInsufficientDriver
            ? "no NVIDIA driver for CUDA " + std::to_string(CUDART_VERSION / 1000) + " is installed"
            : cudaGetErrorString(status);
    throw GpuError("no GPU can be used: " + cause);
  }
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, 0), "describe itself");
  return properties;
}

// What the warps of a launch share.
struct Control {
  std::uint64_t next_item;
  int cancel;
};

// A block is one warp.
template <class Work>
__global__ void __launch_bounds__(lanes, Work::warps_per_multiprocessor)
    run_items(const __grid_constant__ Work work, std::int64_t items, Control* control) {
  CudaWarp warp(&control->cancel);
  // Shared memory and barriers prove to the compiler that the lanes stay together. With a shuffle
  // here, it guards each later exchange between lanes, and spills registers.
  __shared__ std::int64_t item;
  while (true) {
    __syncthreads();
    if (warp.lane() == 0) item = warp.add(&control->next_item, 1);
    __syncthreads();
    if (item >= items) return;
    work.run(warp, item);
  }
}

// Independent chains of gates, long enough for the loop round them to cost nothing.
struct GateChains {
  static constexpr int warps_per_multiprocessor = 16;
  static constexpr int chains = 8;
  static constexpr int depth = 128;
  static constexpr int rounds = 64;

  Word* sink;

  constexpr std::int64_t items() const { return 1 << 18; }

  __device__ void run(CudaWarp& warp, std::int64_t item) const {
    Word words[chains];
    for (int chain = 0; chain < chains; ++chain) words[chain] = (item + chain) * (warp.lane() + chain);
    LIGHTCONE_ROLLED
    for (int round = 0; round < rounds; ++round) {
      LIGHTCONE_UNROLL
      for (int i = 0; i < depth * chains; ++i) {
        words[i % chains] =
            warp.gate<0x6D>(words[i % chains], words[(i + 2) % chains], words[(i + 3) % chains]);
      }
    }
    Word sum = 0;
    for (const Word word : words) sum += word;
    if (sum == 1) *sink = sum;  // keeps the gates from being optimised away
  }
};

class CudaDevice final : public Device {
 public:
  CudaDevice()
      : card_(first_card()), work_(make_stream()), side_(make_stream()), control_(allocate<Control>(1)) {}

  std::string name() const override { return card_.name; }
  int multiprocessors() const override { return card_.multiProcessorCount; }

  std::uint64_t free_bytes() const override {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "report its memory");
    return free;
  }

  void clear(void* target, std::size_t bytes) override {
    finish(cudaMemsetAsync(target, 0, bytes, work_.get()), "clear memory");
  }
  void upload(void* target, const void* source, std::size_t bytes) override {
    finish(cudaMemcpyAsync(target, source, bytes, cudaMemcpyHostToDevice, work_.get()), "receive data");
  }
  void download(void* target, const void* source, std::size_t bytes) override {
    finish(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToHost, work_.get()), "return data");
  }

  void run(const Job& job, std::int64_t most_warps, const std::function<bool()>& give_up) override {
    dispatch(job, [&](const auto& work) { launch(work, most_warps, give_up); });
  }

  template <class Work>
  void launch(const Work& work, std::int64_t most_warps, const std::function<bool()>& give_up) {
    const std::int64_t resident = multiprocessors() * Work::warps_per_multiprocessor;
    const std::int64_t warps = std::min({work.items(), most_warps, resident});
    if (warps == 0) return;
    check(cudaMemsetAsync(control_.get(), 0, sizeof(Control), work_.get()), "clear memory");
    if (give_up) finish(cudaSuccess, "clear memory");  // or that could wipe out a request to cancel
    run_items<<<warps, lanes, 0, work_.get()>>>(work, work.items(), control_.get());
    check(cudaGetLastError(), "start a kernel");
    finish(give_up ? watch(give_up) : cudaSuccess, "run a kernel");
  }

 private:
  using Stream = std::unique_ptr<CUstream_st, cudaError_t (*)(cudaStream_t)>;

  static Stream make_stream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "start");
    return {stream, cudaStreamDestroy};
  }

  void* acquire(std::size_t bytes) override {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), "allocate memory");
    return memory;
  }

  // This fails only after an earlier failure, which has been thrown.
  void release(void* memory) noexcept override { cudaFree(memory); }

  void finish(cudaError_t status, const char* action) {
    check(status, action);
    check(cudaStreamSynchronize(work_.get()), action);
  }

  // Returns when the kernel has ended or been told to.
  cudaError_t watch(const std::function<bool()>& give_up) {
    static constexpr int yes = 1;
    while (!give_up()) {
      if (const cudaError_t status = cudaStreamQuery(work_.get()); status != cudaErrorNotReady) return status;
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    check(cudaMemcpyAsync(&control_->cancel, &yes, sizeof yes, cudaMemcpyHostToDevice, side_.get()), "stop");
    return cudaStreamSynchronize(side_.get());
  }

  cudaDeviceProp card_;
  Stream work_;
  Stream side_;  // reaches the card while a kernel runs
  Array<Control> control_;
};

}  // namespace

bool built_with_cuda() { return true; }

std::shared_ptr<Device> open_device() { return std::make_shared<CudaDevice>(); }

std::string device_name() { return first_card().name; }

double measure_gate_rate() {
  CudaDevice device;
  const auto sink = device.allocate<Word>(1);
  const GateChains work{sink.get()};
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int attempt = 0; attempt < 4; ++attempt) {
    const auto start = std::chrono::steady_clock::now();
    device.launch(work, INT32_MAX, {});
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return 1.0 * work.items() * lanes * work.chains * work.depth * work.rounds / best.count();
}

}  // namespace lightcone::gpu
