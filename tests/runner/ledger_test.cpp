#include <gtest/gtest.h>

#include <random>

#include "apps/runner/jobs/driver.hpp"

namespace lightcone::app {
namespace {

Delivery delivery_of(const Assignment& assignment, std::uint64_t count, double seconds = 0) {
  Delivery delivery{assignment.unit, {count}, seconds};
  for (std::uint64_t item = 0; item < count; ++item)
    delivery.harvest.bytes += std::to_string(assignment.unit.first + item) + " ";
  return delivery;
}

TEST(Ledger, PutsPartsOfUnitsFromManyThreadsBackInOrder) {
  constexpr std::uint64_t items = 20'000;
  Ledger ledger(100, items, 2000);
  std::vector<std::jthread> threads;
  threads.reserve(6);
  for (int seed = 0; seed < 6; ++seed) {
    threads.emplace_back([&ledger, seed] {
      std::mt19937 random(seed);
      for (Assignment next = ledger.exchange({}); next.unit.count != 0;) {
        next = ledger.exchange(delivery_of(next, random() % (next.unit.count + 1)));
      }
    });
  }
  std::string text;
  for (std::uint64_t done = 100; done < items;) {
    const Harvest harvest = ledger.collect(Clock::now() + std::chrono::seconds(1)).value_or(Harvest{});
    text += harvest.bytes;
    done += harvest.count;
  }
  ledger.close();
  EXPECT_TRUE(text == delivery_of({{100}}, items - 100).harvest.bytes);
}

TEST(Ledger, HoldsWorkersBackWhileResultsWaitForASlowOne) {
  Ledger ledger(0, 1'000'000, 1000);
  const Assignment slow = ledger.exchange({});
  Delivery last = delivery_of(ledger.exchange({}), 1, 1);
  int units = 0;
  for (ledger.accept(last); const std::optional<Assignment> next = ledger.try_assign(last);
       ledger.accept(last)) {
    last = delivery_of(next.value_or(Assignment{}), 1, 1);
    ASSERT_LT(++units, 20);
  }
  EXPECT_FALSE(ledger.collect(Clock::now()));

  // The item that all wait for is handed out again, however full the ledger is.
  EXPECT_EQ(ledger.exchange(delivery_of(slow, 0)).unit.first, 0);
}

TEST(Ledger, SizesUnitsByTheWorkersPace) {
  Ledger ledger(0, 1'000'000'000);
  Assignment next = ledger.exchange({});
  for (int unit = 0; unit < 10; ++unit) {
    next = ledger.exchange(delivery_of(next, next.unit.count, 1e-5 * static_cast<double>(next.unit.count)));
  }
  EXPECT_NEAR(next.unit.count, 2000, 2);
  EXPECT_EQ(ledger.exchange({.least_items = 50'000}).unit.count, 50'000);
}

}  // namespace
}  // namespace lightcone::app
