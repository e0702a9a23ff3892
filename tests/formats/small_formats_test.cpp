// Plaintext, Life 1.05 and 1.06, matrices, MCell and apgcodes.

#include "core/formats/apgcode.hpp"
#include "core/formats/mcell.hpp"
#include "tests/formats/helpers.hpp"

namespace lightcone::test {
namespace {

TEST(Plaintext, TakesTheUsualLetters) {
  for (const char* text : {".o\n..o\nooo", ".X.\n..X\nXXX", " *\n  *\n***", ".#.\n..#\n###"}) {
    EXPECT_EQ(cells_in(text), glider()) << text;
  }
  EXPECT_EQ(cells_in("###\n#..\n.#."), drawn({"OOO", "O..", ".O."}));
}

TEST(Plaintext, KeepsCommentsAndEmptyRows) {
  const Pattern pattern = parse("!Name: Two\n!Author: Nobody\n!Far apart.\nO\n\n\n..O\n");
  EXPECT_THAT(pattern.comments, ElementsAre("#N Two", "#O Nobody", "#C Far apart."));
  EXPECT_EQ(pattern_text(pattern, Format::plaintext),
            "!Name: Two\n!Author: Nobody\n! Far apart.\nO\n.\n.\n..O\n");
}

TEST(Plaintext, IsNotWrittenWiderThanGollyReads) {
  EXPECT_THAT(input_error_of([] { pattern_text(parse("20000o!"), Format::plaintext); }),
              HasSubstr("too large for plaintext"));
}

TEST(Plaintext, IsCentredOnAGrid) {
  EXPECT_EQ(cells_in(".O...\n..O\nOOO\n", {.rule = "B3/S23:T9,9"}), glider({-2, -1}));
}

TEST(Life105, PlacesEachBlock) {
  CellMap expected = glider({-70, -1});
  expected.merge(drawn({"OO", "OO"}, {63, 200}));
  const std::string blocks = "#R 23/36\n#P -70 -1\n.*\n\n..*\n***\n\n#P 63 200\n**\n**\n";
  EXPECT_EQ(cells_in("#Life 1.05\n" + blocks), expected);
  EXPECT_EQ(cells_in(blocks), expected);
  EXPECT_EQ(parse(blocks).rule.name(), "B36/S23");
  EXPECT_THAT(refusal_of("#Life 1.05\n#P 1\n*\n"), HasSubstr("line 2: expected a position"));
}

TEST(Life106, KeepsThePosition) {
  const std::string text = "#Life 1.06\n-65 -2\n-64 -2\n7 1000000000000\n";
  EXPECT_EQ(pattern_text(parse(text), Format::life_106), text);
  EXPECT_TRUE(parse("#Life 1.06\n").cells.empty());
  EXPECT_THAT(refusal_of("#Life 1.06\n0 0\n1 2 3\n"), HasSubstr("line 3: expected a cell's x and y"));
  EXPECT_THAT(refusal_of("#Life 1.06\n0 99999999999999999999\n"), HasSubstr("beyond 2^60"));
}

TEST(FormatsWithNoRule, RefuseToLoseOne) {
  for (const Format format : {Format::plaintext, Format::life_106}) {
    for (const char* rule : {"B36/S23", "B3/S23:T8,8", "LifeHistory"}) {
      EXPECT_THAT(input_error_of([&] {
                    pattern_text({{}, Rule::parse(rule)}, format);
                  }),
                  HasSubstr("would lose"));
    }
  }
}

TEST(Matrix, ComesFromSpreadsheetsAndPrograms) {
  for (const char* text :
       {"010\n001\n111", "0;1;0\n0;0;1\n1;1;1", "0\t1\t0\n0\t0\t1\n1\t1\t1", "0, 1, 0,\n0, 0, 1,\n1, 1, 1",
        ",1,\n,,1\n1,1,1", "\t1\t\n\t\t1\n1\t1\t1", "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        ",,\n0,1,0\n,,\n0,0,1\n1,1,1\n,,\n", "0.0e+00 1.0e+00 0.0e+00\n0 0 1.0\n1. 1. 1.",
        "((0 1 0) (0 0 1) (1 1 1))", "#2A((0 1 0) (0 0 1) (1 1 1))",
        "(defvar *glider* '((0 1 0)\n (0 0 1)\n (1 1 1)))", "[0 1 0; 0 0 1; 1 1 1]",
        "[[0, 1,\n 0], [0, 0,\n 1], [1, 1, 1]]", "array([[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]])",
        "glider = [\n\t[0, 1, 0],\n\t[0, 0, 1],\n\t[1, 1, 1],\n]", "{{0,1,0},\n{0,0,1},\n{1,1,1}};"}) {
    EXPECT_NO_THROW(EXPECT_EQ(cells_in(text), glider()) << text) << text;
  }
  EXPECT_EQ(cells_in("1,,\n,,\n,,1"), drawn({"O", "", "..O"}));
  EXPECT_EQ(cells_in("0 2 1", {.rule = "/2/3"}), (CellMap{{{1, 0}, 2}, {{2, 0}, 1}}));
}

TEST(Matrix, RefusesWhatIsNoCellOrIsAmbiguous) {
  EXPECT_THAT(refusal_of("0 1 0\n0 2 0\n"), HasSubstr("line 2: a cell has state 2"));
  EXPECT_THAT(refusal_of("0 1 0\n0 0.5 0\n"), HasSubstr("line 2: '0.5'"));
  EXPECT_THAT(refusal_of("((0 1 0)\n(0 1"), HasSubstr("not closed"));
  EXPECT_THAT(refusal_of("0 0\n0 1\n1 0\n1 1\n"), HasSubstr("coordinates or a matrix"));
  EXPECT_EQ(cells_in("1 1\n1 1\n"), drawn({"OO", "OO"}));
}

TEST(MCell, CentresThePatternOnItsBoard) {
  const Pattern pattern = parse(
      "#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#BOARD 10x7\n#WRAP 1\n#D Two rows\n#L A2B$.a\n#L E\n");
  EXPECT_EQ(pattern.rule, Rule::parse("345/2/30:T10,7"));
  EXPECT_EQ(to_map(pattern.cells), (CellMap{{{-1, 0}, 1}, {{0, 0}, 2}, {{1, 0}, 2}, {{0, 1}, 29}}));
  EXPECT_THAT(pattern.comments, ElementsAre("#C Two rows"));
}

TEST(MCell, AgedCellsAreLive) { EXPECT_EQ(cells_in("#MCell 2.0\n#L .C$2.aA$ABD\n"), glider()); }

TEST(MCell, RulesBecomeGollysNotation) {
  EXPECT_EQ(translate_mcell_rule("Life", "23/36"), "23/36");
  EXPECT_EQ(translate_mcell_rule("Vote for Life", "46789"), "B4678/S35678");
  EXPECT_EQ(translate_mcell_rule("Rules table", "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"), "B3/S23");
  EXPECT_EQ(translate_mcell_rule(
                "Rules table",
                "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"),
            "WireWorld");
  const std::string cyclic = "#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A\n";
  EXPECT_THAT(refusal_of(cyclic), HasSubstr("line 3: this rule of MCell's game 'Cyclic CA'"));
  EXPECT_EQ(parse(cyclic, {.rule = "B3/S23"}).cells.population(), 1);
}

std::string encoded(const CellMap& cells) {
  std::vector<std::uint64_t> words(std::size_t{4} * 64);
  const Bitmap bitmap{words.data(), 4};
  for (const auto& [at, state] : cells) bitmap.set_state({at.first, at.second}, state);
  return encode_apgcode_phase(bitmap, bounds_of(cells));
}

TEST(Apgcode, SpellsKnownObjects) {
  EXPECT_EQ(to_map(decode_apgcode("xs4_33")), drawn({"OO", "OO"}));
  EXPECT_EQ(to_map(decode_apgcode("xq4_153")), drawn({"OOO", "..O", ".O."}));
  EXPECT_EQ(encoded(to_map(decode_apgcode("xp30_w33z8kqrqk8zzzx33"))), "w33z8kqrqk8zzzx33");
  EXPECT_EQ(encoded(drawn({"OO", "OO"}, {63, 9})), "33");
  EXPECT_EQ(encoded({}), "0");
}

TEST(Apgcode, SpellsEachGap) {
  for (const auto& [gap, code] : std::vector<std::pair<int, std::string>>{
           {1, "101"}, {2, "1w1"}, {3, "1x1"}, {4, "1y01"}, {39, "1yz1"}, {40, "1yz01"}, {82, "1yzyzy01"}}) {
    const CellMap cells{{{0, 0}, 1}, {{gap + 1, 0}, 1}};
    EXPECT_EQ(encoded(cells), code);
    EXPECT_EQ(to_map(decode_apgcode("xp2_" + code)), cells);
  }
}

TEST(Apgcode, RefusesWhatSpellsNoCells) {
  EXPECT_THAT(refusal_of("xs5_33"), HasSubstr("spells 4 cells, not 5"));
  EXPECT_THAT(refusal_of("xp2_7y"), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of("xp2_7?"), HasSubstr("digits and letters"));
  EXPECT_THAT(refusal_of("yl144_1_16_afb5f3db909e60548f086e22ee3353ac"), HasSubstr("does not spell cells"));
  EXPECT_THAT(refusal_of("xs4_33\nxp2_7\n"), HasSubstr("line 2"));
}

TEST(OpenPattern, TakesNamesAndApgcodes) {
  EXPECT_EQ(to_map(open_pattern("glider").cells), glider());
  EXPECT_EQ(open_pattern("Gosper Glider Gun").cells.population(), 36);
  EXPECT_EQ(to_map(open_pattern("xq4_456", {.rule = "B3/S23:T8,8"}).cells), glider({-1, -1}));
  EXPECT_THAT(input_error_of([] { open_pattern("glidr"); }), HasSubstr("no such file or built-in pattern"));
}

}  // namespace
}  // namespace lightcone::test
