#include <fmt/core.h>

#include <numeric>

#include "core/engines/hashlife/intern_table.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/pattern/soup.hpp"
#include "tests/engines/engine_cases.hpp"
#include "tests/support/random_table.hpp"

namespace lightcone::test {
namespace {

TEST(HashLife, CountsAGunsGlidersExactlyAtAGoogol) {
  const Pattern gun = open_pattern("gosper-gun");
  BigInt googol;
  mpz_ui_pow_ui(googol.get_mpz_t(), 10, 100);
  const auto engine = make_engine("hashlife", setup_for(gun.rule), gun.cells);
  advance(*engine, googol);

  // Each 60 generations add two gliders, and 15 cells to the box each way. 10^100 is 100 modulo 60.
  const CellMap early = naive_advance(to_map(gun.cells), gun.rule, 220);
  const BigInt periods = (googol - 220) / 60;
  const Rect box = bounds_of(early);
  EXPECT_EQ(engine->population(), early.size() + 10 * periods);
  EXPECT_EQ(engine->bounding_box(), (Box{box.x, box.y, box.width + 15 * periods, box.height + 15 * periods}));
}

TEST(HashLife, GivesTheSameCellsWithAnyThreadCountAndMemoryCap) {
  const Pattern soup = make_soup({700, 600}, {});
  const auto tiles = make_engine("tiles", setup_for(soup.rule), soup.cells);
  advance(*tiles, 1237);
  const CellMap expected = to_map(tiles->snapshot());
  // The smallest cap forces a collection in nearly every step.
  for (const std::uint64_t memory :
       {std::uint64_t{1} << 19, std::uint64_t{3} << 20, std::uint64_t{1} << 30}) {
    for (const int threads : {1, 2, 7}) {
      SCOPED_TRACE(fmt::format("{} bytes, {} threads", memory, threads));
      EngineSetup setup = setup_for(soup.rule, threads);
      setup.memory = memory;
      const auto engine = make_engine("hashlife", setup, soup.cells);
      advance(*engine, 1000);
      EXPECT_GT(engine->population(), 0);  // fills the snapshot's cache, which collections must not spoil
      advance(*engine, 237);
      expect_holds(*engine, expected);
    }
  }
}

TEST(HashLife, IsExactOnPatchesWithAnyThreadCountAndMemoryCap) {
  const Rule rule = table_rule(RandomTable(6, "vonNeumann", "rotate4reflect", 30, 2).text());
  const CellMap start = random_cells({-70, -50, 140, 130}, 0.4, 5, rule.states());
  const CellMap expected = naive_advance(start, rule, 45);
  for (const std::uint64_t memory : {std::uint64_t{1} << 19, std::uint64_t{1} << 30}) {
    for (const int threads : {1, 2, 7}) {
      SCOPED_TRACE(fmt::format("{} bytes, {} threads", memory, threads));
      EngineSetup setup = setup_for(rule, threads);
      ASSERT_TRUE(setup.kernel->prefers_patches());
      setup.memory = memory;
      const auto engine = make_engine("hashlife", setup, to_cells(start, rule.planes()));
      expect_holds(*engine, start);
      for (const int generations : {1, 2, 3, 39}) advance(*engine, generations);
      expect_holds(*engine, expected);
    }
  }
}

TEST(HashLife, ManyMoreThreadsThanCoresAgree) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const Pattern soup = make_soup({1500, 1500, 0.08, seed}, {});
    const auto tiles = make_engine("tiles", setup_for(soup.rule), soup.cells);
    const auto crowded =
        make_engine("hashlife", setup_for(soup.rule, 4 * available_threads() + 9), soup.cells);
    advance(*tiles, 500);
    advance(*crowded, 500);
    expect_holds(*crowded, to_map(tiles->snapshot()));
  }
}

TEST(HashLife, ResumesAStepThatWasCutShort) {
  const Pattern soup = make_soup({900, 900}, {});
  const auto tiles = make_engine("tiles", setup_for(soup.rule), soup.cells);
  advance(*tiles, 700);
  const auto engine = make_engine("hashlife", setup_for(soup.rule, 3), soup.cells);
  std::chrono::microseconds patience(50);
  for (BigInt remaining = 700; remaining > 0; patience += std::chrono::microseconds(20)) {
    Progress progress(remaining, is_odd(remaining), {.deadline = Clock::now() + patience});
    engine->advance(progress);
    remaining = progress.remaining();
  }
  expect_holds(*engine, to_map(tiles->snapshot()));
}

TEST(InternTable, GivesEqualKeysOneNumberWhenThreadsAddThemAtOnce) {
  constexpr std::size_t keys = 200'000;
  constexpr std::size_t batch = 100;
  Workers workers(4 * available_threads());
  hashlife::InternTable table(2, false, workers.count());
  ASSERT_TRUE(table.make_room_for(keys, UINT64_MAX / 2, workers, {}));
  std::vector<std::vector<std::uint32_t>> numbers(workers.count(), std::vector<std::uint32_t>(keys));
  workers.for_each(numbers.size(), [&](std::size_t copy, int worker) {
    std::vector<std::uint64_t> words(2 * batch);
    for (std::size_t first = 0; first < keys; first += batch) {
      std::iota(words.begin(), words.end(), 2 * first);
      table.intern(words.data(), batch, &numbers[copy][first], {worker, false});
    }
  });
  for (const auto& copy : numbers) EXPECT_TRUE(copy == numbers[0]);
  for (std::size_t key = 0; key < keys; ++key) ASSERT_EQ(table.item(numbers[0][key])[1], 2 * key + 1);
}

}  // namespace
}  // namespace lightcone::test
