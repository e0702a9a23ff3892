#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "core/formats/pattern_file.hpp"
#include "core/rule/table/rule_table.hpp"
#include "lightcone/error.hpp"
#include "tests/support/random_table.hpp"
#include "tests/support/scratch_folder.hpp"

namespace lightcone::test {
namespace {

using testing::HasSubstr;

const std::string header = "@RULE Test\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";
const std::string signals =
    header + "var a={2,3}\nvar b={a}\n1,a,0,b,0,a\n2,0,0,0,0,0\n@COLORS\n1 9 8 7 grey\n@NAMES\n1 wire\n";

// A cell that copies its western neighbour.
const std::string tree =
    "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n"
    "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n";

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

template <class Job>
std::string refusal_of(Job job) {
  try {
    job();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Table, MatchesAPlainSearchUnderEverySymmetry) {
  const std::map<std::string, std::vector<std::string>> symmetries{
      {"Moore",
       {"none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute"}},
      {"vonNeumann", {"none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"}},
      {"hexagonal", {"none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"}},
      {"oneDimensional", {"none", "reflect", "permute"}}};
  std::mt19937 random(3);
  for (const auto& [neighbourhood, names] : symmetries) {
    for (const std::string& name : names) {
      for (const int states : {2, 4}) {
        const RandomTable table(states, neighbourhood, name, 8, random());
        const Rule rule = table_rule(table.text());
        for (int trial = 0; trial < 600; ++trial) {
          SquareStates cells{};
          for (std::uint8_t& cell : cells) cell = random() % states;
          ASSERT_EQ(rule.next(cells), table.next(cells)) << table.text();
        }
      }
    }
  }
}

TEST(Table, SearchesItsTransitionsWhereADiagramWouldBeTooLarge) {
  std::mt19937 random(4);
  for (const RandomTable& table :
       {RandomTable(40, "Moore", "none", 150, 1), RandomTable(200, "Moore", "rotate8reflect", 60, 1),
        RandomTable(200, "hexagonal", "permute", 150, 1)}) {
    const Rule rule = table_rule(table.text());
    ASSERT_TRUE(rule.table()->diagram.list);
    int changes = 0;
    for (int trial = 0; trial < 200; ++trial) {
      SquareStates cells{};
      for (std::uint8_t& cell : cells) cell = random() % rule.states();
      const int next = table.next(cells);
      ASSERT_EQ(rule.next(cells), next);
      EXPECT_TRUE(rule.table()->diagram.successors(cells[centre_cell])[next]);
      changes += next != cells[centre_cell] ? 1 : 0;
    }
    EXPECT_GT(changes, 100);
  }
}

TEST(Table, LetsAVariableHideAState) {
  EXPECT_EQ(table_rule(header + "var 1={2,3}\n1,0,0,0,0,0\n").next({0, 0, 0, 0, 3}), 0);
}

TEST(Table, GivesARepeatedVariableOneValue) {
  const Rule rule = table_rule(header + "var a={1,2,3}\n0,a,0,a,0,a\n");
  EXPECT_EQ(rule.next({0, 2, 0, 0, 0, 0, 0, 2, 0}), 2);
  EXPECT_EQ(rule.next({0, 0, 0, 3, 0, 3, 0, 0, 0}), 3);
  EXPECT_EQ(rule.next({0, 2, 0, 0, 0, 0, 0, 3, 0}), 0);
}

TEST(Table, TakesTheValuesOfAVariableInTheirOrder) {
  const SquareStates between_2_and_3{0, 2, 0, 0, 1, 0, 0, 3, 0};
  EXPECT_EQ(table_rule(signals).next(between_2_and_3), 2);
  EXPECT_EQ(table_rule(replaced(signals, "{2,3}", "{3,2}")).next(between_2_and_3), 3);
}

TEST(Table, ReadsATree) {
  const Rule rule = table_rule(tree);
  EXPECT_EQ(rule.neighbourhood(), Neighbourhood::von_neumann);
  EXPECT_EQ(rule.next({0, 0, 0, 1, 0, 0, 0, 0, 0}), 1);
  EXPECT_EQ(rule.next({1, 1, 1, 0, 1, 1, 1, 1, 1}), 0);
}

TEST(Table, IsTheSameHoweverItIsSavedOrTyped) {
  const Rule clean = table_rule(signals);
  for (const std::string& text :
       {replaced(signals, "\n", "\r\n"), replaced(signals, "\n", "\r"), "\xEF\xBB\xBF" + signals,
        replaced(signals, "\n", "  # remark\n\n\t"), replaced(signals, ",", " , "),
        replaced(signals, ",", "\t"), replaced(signals, ":", " = "),
        replaced(signals, "neighborhood:vonN", "Neighbourhood: von n"),
        replaced(signals, "2,0,0,0,0,0", "200000"), replaced(signals, "@TABLE", "@table"),
        "A title\n[code]" + signals + "[/code]\nThanks!\n", signals.substr(0, signals.size() - 1),
        signals + "@ICONS\nXPM\n\"7 7 2 1\"\n@TABLE\nnot read\n"}) {
    const Rule rule = table_rule(text);
    EXPECT_TRUE(rule == clean) << text;
    EXPECT_EQ(rule.state_name(1), "wire") << text;
    EXPECT_EQ(rule.state_colour(1), (StateColour{9, 8, 7})) << text;
  }
}

TEST(Table, SpreadsAGradientOverTheLiveStates) {
  const Rule rule = table_rule("@COLORS\n0 0 0 200 100 0\n3 1 2 3\n77 1 1 1\n" + header);
  EXPECT_FALSE(rule.state_colour(0));
  EXPECT_EQ(rule.state_colour(1), (StateColour{0, 0, 0}));
  EXPECT_EQ(rule.state_colour(2), (StateColour{100, 50, 0}));
  EXPECT_EQ(rule.state_colour(3), (StateColour{1, 2, 3}));
}

TEST(Table, NamesTheLineAndTheMistake) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"<html>\n", "Test.rule: the file has no @TABLE or @TREE"},
      {std::string("\xFF\xFE@\0", 4), "Test.rule: the text is UTF-16"},
      {replaced(header, "states:4", "states:257"), "line 3: the number of states must be from 2 to 256"},
      {replaced(header, "vonNeumann", "Margolus"), "line 4: the neighborhood must be"},
      {replaced(signals, "rotate4", "rotate8"),
       "line 5: the von Neumann neighbourhood has no symmetries 'rotate8'"},
      {replaced(signals, "symmetries:rotate4", ""),
       "line 6: the table must start with its settings, and lacks symmetries"},
      {header + "states:4\n", "line 6: expected n_states"},
      {header + "1,0,0,0,0,2\nsymmetries:none\n", "line 7: a setting cannot change"},
      {header + "var a\n", "line 6: expected a variable"},
      {header + "var a={1,4}\n", "line 6: there is no state '4'"},
      {header + "1,a,0,0,0,2\n", "line 6: 'a' is neither a state nor a variable"},
      {header + "\n1,0,0,0,2\n", "line 7: a transition has 6 entries"},
      {header + "1,0,0,0,0,0,2\n", "line 6: a transition has 6 entries"},
      {header + "1,{1,2},0,0,0,2\n", "line 6: a set of states needs a variable"},
      {header + "var a={1,2}\n1,0,0,0,0,a\n", "line 7: the result 'a' must be"},
      {header + "0,0,0,0,0,3\n", "empty space must stay empty"},
      {header + "@COLORS\n1 300 0 0\n", "line 7: expected a state, then red, green and blue"},
      {replaced(tree, "neighbors=4", "neighbors=6"), "line 4: num_neighbors must be 4 or 8"},
      {replaced(tree, "1 1 1", "1 1 2"), "line 7: there is no state 2"},
      {replaced(tree, "2 1 1", "2 1"), "line 9: a node is its depth and 2 more"},
      {replaced(tree, "3 2 2", "3 2 7"), "line 10: node 7 is not defined yet"},
      {replaced(tree, "3 2 2", "3 2 0"), "line 10: node 0 is not one less deep"},
      {replaced(tree, "5 6 6", "6 6 6"), "line 13: a node's depth must be from 1 to 5"},
      {replaced(tree, "5 6 6", "4 4 4"), "last node must be its only one of depth 5"},
      {replaced(tree, "nodes=8", "nodes=9"), "the tree has 8 nodes, but num_nodes is 9"},
  };
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal_of([&] { table_rule(mistake.first); }), HasSubstr(mistake.second));
  }
}

TEST(Table, RefusesWhatWouldExpandTooFar) {
  std::string wide = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\nvar a={0";
  for (int state = 1; state < 256; ++state) wide.append(",").append(std::to_string(state));
  wide += "}\nvar b={a}\nvar c={a}\n1,a,a,b,b,c,c,0,0,1\n";
  EXPECT_THAT(refusal_of([&] { table_rule(wide); }), HasSubstr("line 8: the table has more than 1,000,000"));
  EXPECT_THAT(refusal_of([] { table_rule(replaced(tree, "nodes=8", "nodes=99999999999")); }),
              HasSubstr("2^26"));
}

TEST(Table, IsReadOrRefusedAfterAnyDamage) {
  std::mt19937 random(8);
  int accepted = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::string text = trial % 2 != 0 ? signals : tree;
    for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
      text.replace(random() % text.size(), random() % 3, text.substr(random() % text.size(), random() % 4));
    }
    refusal_of([&] {
      const Rule rule = table_rule(text);
      EXPECT_LT(rule.next({1, 1, 1, 1, 1, 1, 1, 1, 1}), rule.states());
      ++accepted;
    });
  }
  EXPECT_GT(accepted, 100);
}

TEST(TableSearch, LooksBesideThePatternThenInTheFoldersThenAmongTheBuiltIn) {
  const ScratchFolder beside;
  const ScratchFolder given;
  const auto path = beside.write("wire.rle", "x = 1, y = 1, rule = WireWorld:T9,9\nA!");
  const auto states = [&] { return load_pattern(path, {.rule_folders = {given.path()}}).rule.states(); };
  EXPECT_EQ(states(), 4);
  given.write("WireWorld.rule", replaced(header, "states:4", "states:5"));
  EXPECT_EQ(states(), 5);
  beside.write("WireWorld.rule", replaced(header, "states:4", "states:6"));
  EXPECT_EQ(states(), 6);
}

TEST(TableSearch, TakesNamesThatLookLikeOtherThings) {
  const ScratchFolder folder;
  const std::vector<std::string> folders{folder.path()};
  for (const std::string name : {"Maple", "B3_S29", "Maze", "MySuper", "Life"}) {
    folder.write(name + ".rule", signals);
    EXPECT_EQ(Rule::parse(name, folders).table() != nullptr, name != "Life") << name;
  }
  EXPECT_EQ(Rule::parse("MAPLE:P5,5", folders).name(), "Maple:P5,5");
  EXPECT_EQ(Rule::parse("Langton's ant").name(), "Langtons-Ant");
}

TEST(TableSearch, NeverLeavesItsFolders) {
  const ScratchFolder folder;
  std::filesystem::create_directories(folder / "inner/deeper");
  std::filesystem::create_directory(folder / "inner/Folder.rule");
  folder.write("Outside.rule", signals);
  folder.write("inner/deeper/Below.rule", signals);
  const std::vector<std::string> folders{folder / "inner"};
  for (const std::string& name :
       {std::string("../Outside"), (folder / "Outside").string(), std::string("deeper/Below"),
        std::string("..\\Outside"), std::string("Folder")}) {
    EXPECT_THAT(refusal_of([&] { Rule::parse(name, folders); }), HasSubstr("unknown rule")) << name;
  }
}

}  // namespace
}  // namespace lightcone::test
