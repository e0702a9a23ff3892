#include "apps/viewer/universe.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "apps/viewer/numbers.hpp"
#include "apps/viewer/population_log.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/pattern/edit.hpp"
#include "lightcone/error.hpp"
#include "tests/support/naive.hpp"
#include "tests/support/vast.hpp"

namespace lightcone::test {
namespace {

Universe::Change adding(const CellMap& map) {
  return [map](const Pattern& pattern) { return overlaid(pattern.cells, to_cells(map)); };
}

// The same history, kept as every generation in full.
struct Tape {
  std::vector<CellMap> generations;
  int now = 0;
};

RC_GTEST_PROP(Universe, AgreesWithATapeOfEveryGeneration, (unsigned seed)) {
  const Rule rule = Rule::parse(*rc::gen::element("B3/S23:T16,16", "B03/S23:T16,16", "345/2/4:P16,16"));
  Tape tape{{random_cells({-8, -8, 16, 16}, 0.3, seed)}};
  Universe universe({to_cells(tape.generations[0]), rule}, {.threads = 1});
  std::vector<Tape> past;
  std::vector<Tape> future;
  const auto travel = [&](std::vector<Tape>& from, std::vector<Tape>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(tape, from.back()));
    from.pop_back();
  };
  for (const unsigned choice :
       *rc::gen::container<std::vector<unsigned>>(12, rc::gen::resize(100, rc::gen::inRange(0U, 300U)))) {
    if (choice % 6 < 3) {
      tape.now = static_cast<int>(choice / 6);
      while (std::ssize(tape.generations) <= tape.now) {
        tape.generations.push_back(
            naive_advance(tape.generations.back(), rule, 1, static_cast<int>(tape.generations.size()) - 1));
      }
      universe.seek(tape.now);
    } else if (choice % 6 == 3) {
      CellMap edited = random_cells({-8, -8, 16, 16}, 0.2, seed + choice + 1);
      universe.edit([&](const Pattern&) { return to_cells(edited); });
      past.push_back(tape);
      future.clear();
      tape.generations.resize(tape.now + 1);
      tape.generations.back() = edited;
    } else if (choice % 6 == 4) {
      universe.undo();
      travel(past, future);
    } else {
      universe.redo();
      travel(future, past);
    }
    RC_ASSERT(universe.generation().get_si() == tape.now);
    RC_ASSERT(universe.population().get_ui() == tape.generations[tape.now].size());
    RC_ASSERT(to_map(universe.pattern().cells) == tape.generations[tape.now]);
  }
}

TEST(Universe, ResetSetsLaterEditsAside) {
  const Pattern blinker = open_pattern("blinker");
  Universe universe(blinker, {});
  universe.seek(4);
  universe.edit(adding(drawn({"OO", "OO"}, {20, 20})));
  universe.reset();
  universe.seek(10);
  EXPECT_EQ(universe.population(), 3);
  EXPECT_TRUE(universe.unsaved());
  EXPECT_EQ(universe.drawing().cells.population(), 7);
  universe.undo();
  EXPECT_EQ(universe.generation(), 4);
  EXPECT_TRUE(universe.shows_drawing());
}

TEST(Universe, ARefusedChangeChangesNothing) {
  Universe universe(open_pattern("gosper-gun", {.rule = "B3/S23:T64,64"}), {});
  universe.seek(7);
  const CellMap before = to_map(universe.pattern().cells);
  EXPECT_THROW(universe.set_rule(Rule::parse("B3/S23:T8,8")), InputError);
  EXPECT_THROW(universe.edit(adding(drawn({"O"}, {99, 0}))), InputError);
  EXPECT_EQ(to_map(universe.pattern().cells), before);
  EXPECT_EQ(universe.rule().name(), "B3/S23:T64,64");
  EXPECT_FALSE(universe.can_undo());
}

TEST(Universe, ClearingEmptySpaceIsNoEdit) {
  Universe universe(open_pattern("glider"), {});
  universe.edit([](const Pattern& pattern) { return cleared(pattern.cells, {10, 10, 5, 5}); });
  EXPECT_FALSE(universe.can_undo());
  EXPECT_FALSE(universe.unsaved());
}

TEST(Universe, CountsNoHistoryMarksAfterAnEdit) {
  Universe universe(open_pattern("glider", {.rule = "LifeHistory"}), {});
  universe.seek(20);
  universe.edit(adding(drawn({"O"}, {12, 12})));
  EXPECT_EQ(universe.population(), 6);
  EXPECT_EQ(universe.bounding_box(), (Box{5, 5, 8, 8}));
  EXPECT_EQ(universe.extent(), (Box{0, 0, 13, 13}));
}

TEST(Universe, SmallEditsOfALargePatternCanAllBeUndone) {
  const Pattern soup = make_soup({1024, 1024}, Rule());
  Universe universe(soup, {.memory = 8 * 4 * bytes_held(soup.cells)});
  for (int x = 0; x < 100; ++x) universe.edit(adding(drawn({"O"}, {x, -1})));
  while (universe.can_undo()) universe.undo();
  EXPECT_EQ(universe.population(), soup.cells.population());

  // Edits that share nothing fill the budget.
  for (int turns = 0; turns < 10; ++turns) {
    universe.edit([](const Pattern& pattern) {
      return turned(pattern.cells, {0, 0, 1024, 1024}, Turn::clockwise);
    });
  }
  int steps = 0;
  for (; universe.can_undo(); ++steps) universe.undo();
  EXPECT_EQ(steps, 3);
}

TEST(Universe, RewindsAndEditsPast64Bits) {
  const BigInt far = power_of_two(80);
  Universe universe({wallpaper(drawn({"OOO"}, {9, 9}), 70)}, {});
  const BigInt population = universe.population();
  universe.seek(far);
  universe.seek(far - 1);
  EXPECT_EQ(state_at(universe.pattern().cells, {power_of_two(69) + 10, 8}), 1);
  universe.edit([](const Pattern& pattern) { return cleared(pattern.cells, {power_of_two(69), 0, 64, 64}); });
  universe.seek(2 * far);
  EXPECT_EQ(universe.population(), population - 3);
  universe.seek(5);
  EXPECT_EQ(universe.population(), population);
}

TEST(Universe, AutoStartsOnTheEngineThatIsKnownToSuit) {
  for (const char* engine : {"tiles", "hashlife"}) {
    EXPECT_EQ(Simulation(open_pattern("glider"), {.first_choice = engine}).engine_name(), engine);
  }
}

TEST(Timeline, ThinsOutTheFarPastAndKeepsEdits) {
  const auto moment = [](int generation) {
    return Moment{std::make_shared<const Pattern>(Pattern{.generation = generation}), 100, false, 1};
  };
  Timeline timeline(moment(0), 2000);
  for (int generation = 1; generation <= 1000; ++generation) {
    generation == 77 ? timeline.rewrite(moment(generation)) : timeline.keep(moment(generation));
    ASSERT_LE(timeline.bytes(), 2000);
  }
  EXPECT_EQ(timeline.first(), 0);
  EXPECT_EQ(timeline.edits(), std::vector<BigInt>{77});
  EXPECT_GE(timeline.last_up_to(995).generation(), 990);
  EXPECT_GE(timeline.last_up_to(700).generation(), 300);

  // Edits cannot be worked out again, so once they fill the budget the start moves up.
  for (int generation = 1001; generation <= 1030; ++generation) timeline.rewrite(moment(generation));
  EXPECT_EQ(timeline.first(), 1011);
}

TEST(PopulationLog, StaysSmallAndFollowsARewind) {
  PopulationLog log;
  for (int generation = 0; generation < 20000; ++generation) log.record(generation, 5);
  EXPECT_LE(log.samples().size(), 2048);
  EXPECT_EQ(log.samples().front().generation, 0);
  log.record(1, 6);
  EXPECT_EQ(log.samples().size(), 2);
}

TEST(Numbers, AreReadableAtAnySize) {
  EXPECT_EQ(readable(-123456), "-123,456");
  EXPECT_EQ(readable(1000), "1,000");
  EXPECT_EQ(readable(power_of_two(100)), "1.26e30");
  EXPECT_EQ(ratio(power_of_two(5000), power_of_two(5002)), 0.25);
}

}  // namespace
}  // namespace lightcone::test
