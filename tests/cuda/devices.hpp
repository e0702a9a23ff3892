#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "core/engines/cuda/cuda_engine.hpp"
#include "core/engines/cuda/device.hpp"

namespace lightcone::test {

// A Device whose one warp is a HostWarp.
std::shared_ptr<gpu::Device> make_host_device(std::uint64_t free_bytes = 1 << 30);

// For tests that need a real card.
class OnCard : public testing::Test {
 protected:
  void SetUp() override {
    if (!gpu_name()) GTEST_SKIP() << "no GPU";
  }
};

// For tests that run on the host, and again on a card where there is one.
class OnEachDevice : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (on_card() && !gpu_name()) GTEST_SKIP() << "no GPU";
    device = on_card() ? gpu::open_device() : make_host_device();
  }

  static bool on_card() { return GetParam() == "card"; }

  std::shared_ptr<gpu::Device> device;
};

#define INSTANTIATE_ON_EACH_DEVICE(suite)                              \
  INSTANTIATE_TEST_SUITE_P(On, suite, testing::Values("host", "card"), \
                           [](const auto& device) { return device.param; })

}  // namespace lightcone::test
