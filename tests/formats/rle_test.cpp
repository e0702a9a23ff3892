#include "tests/formats/helpers.hpp"

namespace lightcone::test {
namespace {

TEST(Rle, KeepsPositionGenerationAndComments) {
  const std::string text =
      "#CXRLE Pos=-100000000000000000000000,7 Gen=123456789012345678901234567890\n"
      "#N Glider\n#O Richard Guy\n#C   indented\n#C\n"
      "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
  const Pattern pattern = parse(text);
  EXPECT_EQ(pattern.cells.bounding_box(), (Box{BigInt("-100000000000000000000000"), 7, 3, 3}));
  EXPECT_EQ(pattern.generation, BigInt("123456789012345678901234567890"));
  EXPECT_THAT(pattern.comments, ElementsAre("#N Glider", "#O Richard Guy", "#C   indented", "#C"));
  EXPECT_EQ(pattern_text(pattern), text);
}

TEST(Rle, KeepsCommentsAmongAndBelowTheCells) {
  const Pattern pattern =
      parse("x = 3, y = 3\n#C first\nbo$\n#C second!\n2bo$3o!\n#C third\nthe rest\n#C is not");
  EXPECT_EQ(to_map(pattern.cells), glider());
  EXPECT_THAT(pattern.comments, ElementsAre("#C first", "#C second!", "#C third"));
}

TEST(Rle, TakesAPositionFromEachKindOfLine) {
  for (const std::string line : {"#P -5 9", "#R -5 9", "#CXRLE Pos = -5, 9", "#CXRLE Other=1 Pos=-5,9"}) {
    EXPECT_EQ(cells_in(line + "\nx = 3, y = 3\nbo$2bo$3o!"), glider({-5, 9})) << line;
  }
  EXPECT_EQ(cells_in("#Random words\n#Period 4\n#P is for pattern\nx = 3, y = 3\nbo$2bo$3o!"), glider());
}

TEST(Rle, ReadsHeadersAsPeopleWriteThem) {
  for (const std::string header :
       {"x=3,y=3,rule=B36/S23\n", "x = 3 y = 3 rule = B36/S23,\n", "x = 3, y = 3, rule = B36/S23, h = 0\n",
        "x = 3, y = 3, v = 1, rule = HighLife\n", "x = 3, y = 3, rule = B36/S23 ", "#r 23/36\nx = 3, y = 3 ",
        "#r Seeds\nx = 3, y = 3, rule = B36/S23\n", "x = 3, y = 3\n#r B36/S23\n"}) {
    const Pattern pattern = parse(header + "bo$2bo$3o!");
    EXPECT_EQ(pattern.rule.name(), "B36/S23") << header;
    EXPECT_EQ(to_map(pattern.cells), glider()) << header;
  }
  EXPECT_EQ(parse("x = 1, y = 1, rule = Day & Night\no!").rule.name(), "B3678/S34678");
  EXPECT_EQ(parse("x = 1, y = 1, rule = B3/S23:T30, 20\no!").rule.name(), "B3/S23:T30,20");
}

TEST(Rle, IsCentredOnAGridByTheHeadersSize) {
  EXPECT_EQ(cells_in("x = 7, y = 4, rule = B3/S23:T20,20\nbo$2bo$3o!"), glider({-3, -2}));
  EXPECT_EQ(cells_in("x = 0, y = 0, rule = B3/S23:T20,10\nbo$2bo$3o!"), glider({-10, -5}));
  EXPECT_EQ(cells_in("bo$2bo$3o!", {.rule = "B3/S23:P9,9"}), glider({-1, -1}));
}

TEST(Rle, AGivenRuleStandsInForTheHeaders) {
  const Pattern pattern = parse("x = 3, y = 3, rule = NoSuchRule\nbo$2bo$3o!", {.rule = "B36/S23:T8,8"});
  EXPECT_EQ(pattern.rule.name(), "B36/S23:T8,8");
  EXPECT_EQ(to_map(pattern.cells), glider({-1, -1}));
  EXPECT_THAT(refusal_of("o!", {.rule = "NoSuchRule"}), testing::Not(StartsWith("text")));
}

TEST(Rle, SpellsManyStates) {
  const std::string text = "x = 8, y = 2, rule = /2/256\n.A2XpA2qXyO$B!\n";
  const CellMap expected{{{1, 0}, 1},  {{2, 0}, 24}, {{3, 0}, 24},  {{4, 0}, 25},
                         {{5, 0}, 72}, {{6, 0}, 72}, {{7, 0}, 255}, {{0, 1}, 2}};
  EXPECT_EQ(cells_in(text), expected);
  EXPECT_EQ(cells_in("x = 8, y = 2, rule = /2/256\nbo2\nXp\nA2q Xy\nO$B"), expected);
  EXPECT_THAT(pattern_text(parse(text)), testing::EndsWith("\n.A2XpA2qXyO$B!\n"));
}

TEST(Rle, JoinsRunsAcrossLeavesAndWrapsLines) {
  EXPECT_EQ(pattern_text(parse("#P 50 60\n100o200o1000b0o5000o1500$o!")),
            "#CXRLE Pos=50,60\nx = 6300, y = 1501, rule = B3/S23\n300o1000b5000o1500$o!\n");
  std::istringstream lines(pattern_text({to_cells(random_cells({0, 0, 300, 40}, 0.4, 1))}));
  for (std::string line; std::getline(lines, line);) {
    EXPECT_LE(line.size(), 70U);
    EXPECT_THAT(line, testing::MatchesRegex("x = .*|.*[bo$!]")) << "a count is parted from its letter";
  }
}

TEST(Rle, WritesNoCells) { EXPECT_EQ(pattern_text({}), "x = 0, y = 0, rule = B3/S23\n!\n"); }

TEST(Rle, NamesTheLineAndTheCause) {
  EXPECT_THAT(refusal_of("#C one\nx = 3, y = 3\nbo$\n2bk$3o!"),
              StartsWith("text: line 4: unexpected text among the cells: 'k$3o!'"));
  EXPECT_THAT(refusal_of("x = 3, y = 3\n.A$\n.B!"), HasSubstr("line 3: a cell has state 2"));
  EXPECT_THAT(refusal_of("x = 1, y = 1, rule = /2/256\nyP!"), HasSubstr("state 256"));
  EXPECT_THAT(refusal_of("x = 3, y = 3\nbo$2"), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of("x = 3, y = 3\n"), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of("x = 3, y = 3\nbo0$o!"), HasSubstr("count of 0"));
  EXPECT_THAT(refusal_of("x = three, y = 3\no!"), HasSubstr("line 1: expected 'x ='"));
  EXPECT_THAT(refusal_of("#CXRLE Gen=1e6\nx = 1, y = 1\no!"), HasSubstr("Gen=1e6"));
  EXPECT_THAT(refusal_of("#CXRLE Pos=5\nx = 1, y = 1\no!"), HasSubstr("Pos=5"));
  EXPECT_THAT(refusal_of("x = 5, y = 1, rule = B3/S23:T4,4\n5o!"), HasSubstr("outside the grid"));
  EXPECT_THAT(refusal_of("x = 1, y = 1\r\n" + std::string(300'000, '\r') + "?"), HasSubstr("line 300002:"));
}

TEST(Comments, StayCommentsInEveryFormat) {
  Pattern pattern{to_cells(glider())};
  pattern.comments = {"#C one\n3o!\rx = 1, y = 1",
                      "#R B36/S23",
                      "#P 5 5",
                      "#CXRLE Gen=9",
                      "#G 9",
                      "OOO",
                      "#Life 1.06",
                      "[M2]",
                      "#C [/code]"};
  for (const Format format : {Format::rle, Format::macrocell, Format::plaintext}) {
    const Pattern back = parse(pattern_text(pattern, format));
    EXPECT_EQ(to_map(back.cells), glider());
    EXPECT_EQ(back.rule, Rule{});
    EXPECT_EQ(back.generation, 0);
    EXPECT_EQ(back.comments.size(), pattern.comments.size());
  }
}

}  // namespace
}  // namespace lightcone::test
