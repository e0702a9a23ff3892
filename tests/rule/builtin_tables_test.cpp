// Each built-in table does what it is for.

#include <gmock/gmock.h>

#include "core/formats/pattern_file.hpp"
#include "core/simulation.hpp"
#include "tests/support/cell_map.hpp"

namespace lightcone::test {
namespace {

CellMap after(Pattern pattern, int generations) {
  Simulation simulation(std::move(pattern));
  simulation.advance(generations);
  return to_map(simulation.snapshot().cells);
}

// The generations below 100 at which a cell of WireWorld is an electron's head.
std::vector<int> pulses_at(const Pattern& pattern, Point cell) {
  std::vector<int> times;
  for (int generation = 0; generation < 100; ++generation) {
    if (after(pattern, generation).at({cell.x, cell.y}) == 1) times.push_back(generation);
  }
  return times;
}

TEST(WireWorld, TheClockTicksEveryTenGenerations) {
  EXPECT_THAT(pulses_at(open_pattern("wireworld-clock"), {24, 1}),
              testing::ElementsAre(22, 32, 42, 52, 62, 72, 82, 92));
}

TEST(WireWorld, TheGatePassesAnElectronThatComesAlone) {
  const Pattern both = open_pattern("wireworld-xor");
  const auto without_electron = [&](std::int64_t x, std::int64_t y) {
    CellMap cells = to_map(both.cells);
    cells.at({x, y}) = cells.at({x + 1, y}) = 3;
    return Pattern{to_cells(cells, 2), both.rule};
  };
  const std::vector<int> upper = pulses_at(without_electron(6, 6), {26, 4});
  const std::vector<int> lower = pulses_at(without_electron(6, 0), {26, 4});
  std::vector<int> one_but_not_both;
  std::ranges::set_symmetric_difference(upper, lower, std::back_inserter(one_but_not_both));
  EXPECT_EQ(upper.size(), 9);
  EXPECT_EQ(lower.size(), 5);
  EXPECT_EQ(one_but_not_both.size(), 4);
  EXPECT_EQ(pulses_at(both, {26, 4}), one_but_not_both);
}

TEST(LangtonsAnt, BuildsAHighwayOfPeriod104) {
  const auto ant_at = [](int generation) {
    const CellMap cells = after(open_pattern("langtons-ant"), generation);
    const auto ant = std::ranges::find_if(cells, [](const auto& cell) { return cell.second > 1; });
    return std::tuple(Point{ant->first.first, ant->first.second}, ant->second, std::ssize(cells));
  };
  for (const int generation : {10'400, 10'451, 20'000}) {
    const auto [place, state, cells] = ant_at(generation);
    EXPECT_EQ(ant_at(generation + 104), std::tuple(place + Point{-2, 2}, state, cells + 12));
  }
  EXPECT_NE(std::get<0>(ant_at(5104)), (std::get<0>(ant_at(5000)) + Point{-2, 2}));
}

bool lights_the_exit(const Pattern& layout) {
  constexpr int lit = 12;
  return std::ranges::any_of(after(layout, 300), [](const auto& cell) { return cell.second == lit; });
}

TEST(Railway, AcceptsOneLayoutAndNotTheOther) {
  EXPECT_TRUE(lights_the_exit(open_pattern("railway-accepted")));
  EXPECT_FALSE(lights_the_exit(open_pattern("railway-rejected")));
}

TEST(Railway, AcceptsALineExactlyWhereAComesBeforeB) {
  // In RLE, A is track, B and C are the stations, D is the exit and E the train.
  for (int number = 0; number < 81; ++number) {
    std::string line;
    for (int rest = number; line.size() < 4; rest /= 3) line += "ABC"[rest % 3];
    const bool in_order = line.find('C', line.find('B')) != std::string::npos;
    EXPECT_EQ(lights_the_exit(parse_pattern("x = 6, y = 1, rule = Railway\nE" + line + "D!", "line")),
              in_order)
        << line;
  }
}

TEST(Railway, FollowsTrackWestwardsButNeverBackThroughAStation) {
  const std::string header = "x = 7, y = 4, rule = Railway\n";
  EXPECT_TRUE(lights_the_exit(parse_pattern(header + "EAB3A$5.A$.5A$.A$.ACAD!", "loop")));
  EXPECT_FALSE(lights_the_exit(parse_pattern(header + "E2AB$.A$.ACAD!", "siding")));
}

}  // namespace
}  // namespace lightcone::test
