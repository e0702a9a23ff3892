#include "core/rule/topology.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "core/rule/rule.hpp"
#include "lightcone/error.hpp"

namespace lightcone::test {
namespace {

// Letters the cells of a grid in reading order, and draws it with the ring of cells round it.
std::string framed(std::string_view suffix) {
  const Topology topology = Topology::parse(suffix);
  const Rect grid = topology.bounds();
  std::string picture;
  for (std::int64_t y = grid.y - 1; y <= grid.bottom(); ++y) {
    for (std::int64_t x = grid.x - 1; x <= grid.right(); ++x) {
      picture += '.';
      topology.for_each_piece({x, y, 1, 1}, [&](const Placement& piece) {
        picture.back() =
            static_cast<char>('A' + (piece.source.y - grid.y) * grid.width + piece.source.x - grid.x);
      });
    }
    if (y != grid.bottom()) picture += ' ';
  }
  return picture;
}

TEST(Topology, JoinsEdgesAsGollyDoes) {
  EXPECT_EQ(framed("P3,2"), "..... .ABC. .DEF. .....");
  EXPECT_EQ(framed("T3,2"), "FDEFD CABCA FDEFD CABCA");
  EXPECT_EQ(framed("T3+1,2"), "EFDEF CABCA FDEFD ABCAB");
  EXPECT_EQ(framed("T2,3+1"), "DEFA FABC BCDE DEFA FABC");
  EXPECT_EQ(framed("K3*,2"), "DFEDF CABCA FDEFD ACBAC");
  EXPECT_EQ(framed("K3,2*"), "CDEFA FABCD CDEFA FABCD");
  EXPECT_EQ(framed("K4*+1,2"), "HGFEHG DABCDA HEFGHE DCBADC");
  EXPECT_EQ(framed("C3,2"), "AFEDC FABCD CDEFA DCBAF");
  EXPECT_EQ(framed("S2"), "AACB AABC BCDD CBDD");
}

TEST(Topology, HasOneSpellingForEachGrid) {
  const std::map<std::string, std::string> spellings{
      {"t30", ":T30,30"},         {"T0,20", ":T0,20"},         {"P0,0", ""},
      {"T30+35,20", ":T30+5,20"}, {"T30,20-2", ":T30,20-2"},   {"T30+30,20", ":T30,20"},
      {"K30,20", ":K30,20*"},     {"k30*-7,20", ":K30*+1,20"}, {"K31*+1,20", ":K31*,20"},
      {"K3,4*+1", ":K3,4*+1"},    {"C30", ":C30,30"},          {"S30,30", ":S30"}};
  for (const auto& [text, suffix] : spellings) EXPECT_EQ(Topology::parse(text).suffix(), suffix);
}

TEST(Topology, NamesTheMistake) {
  const std::map<std::string, std::string> mistakes{{"", "expected"},
                                                    {"X10", "expected"},
                                                    {"T10,", "expected"},
                                                    {"T-5,5", "expected"},
                                                    {"T10,10,10", "expected"},
                                                    {"T10*,10", "only :K"},
                                                    {"P10+1,10", "a shift"},
                                                    {"T9+1,9+1", "one pair"},
                                                    {"K9*,9*", ":C twists"},
                                                    {"K8+1,8*", "twisted edges"},
                                                    {"S10,11", "square"},
                                                    {"C0,10", "unbounded"},
                                                    {"T10+1,0", "unbounded"},
                                                    {"T0+1,10", "unbounded"},
                                                    {"T99999999999999999999", "2^60"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT([&] { Topology::parse(mistake.first); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(mistake.second)))
        << mistake.first;
  }
}

TEST(Topology, KnowsWhichRulesHoldAcrossItsEdges) {
  for (const char* rule : {"B3/S23:S9", "B2-a/S12:C9,9", "B2/S34H:T9+1,9", "W90:K9*,9"}) {
    EXPECT_TRUE(Rule::parse(rule).holds_across_edges()) << rule;
  }
  for (const char* rule : {"B2/S34H:S9", "B2/S34H:K9*,9", "W90:K9,9*", "B/S0123456HHistory:C9,9"}) {
    EXPECT_FALSE(Rule::parse(rule).holds_across_edges()) << rule;
  }
}

}  // namespace
}  // namespace lightcone::test
