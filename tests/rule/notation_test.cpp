#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <map>
#include <random>

#include "core/rule/hensel.hpp"
#include "core/rule/rule.hpp"
#include "core/rule/rule_names.hpp"
#include "lightcone/error.hpp"

namespace lightcone::test {
namespace {

const std::string life_as_map =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

TEST(Notation, GivesOneNameToEverySpelling) {
  const std::map<std::string, std::vector<std::string>> spellings{
      {"B3/S23",
       {"b3s23", "23/3", "B3_S23", "S23/B3", "s32b3", " B3 / S23 ", "B3/23", "S23/3", "23/3/2", "LIFE",
        "Conway's Life", "B3/S23:T0,0", "B3aceijknqry/S2-3", life_as_map,
        life_as_map + "==", life_as_map + "/2"}},
      {"B2/S", {"B2", "B2S", "B2/", "/2", "Seeds"}},
      {"B/S23", {"S23", "23/", "B/S23"}},
      {"B3678/S34678", {"Day & Night", "day and night", "DayAndNight"}},
      {"B2/S34H", {"b2s34h", "34/2H"}},
      {"B13/S012V", {"B31/S210v"}},
      {"B2-a/S", {"B2ceikn/S"}},
      {"B2cin/S", {"B2nic/S"}},
      {"B4aceikny/S", {"B4-qjrtwz/S"}},
      {"B3/S", {"B2-aceikn3/S"}},
      {"B2-a/S12", {"B2-A/S12", "12/2-a", "Just Friends"}},
      {"345/2/4", {"B2/S345/C4", "B2/S345/4", "B2/S345/G4", "g4b2s345", "Star Wars", "StarWars"}},
      {"/2/3", {"Brian's Brain", "Brian’s Brain", "BriansBrain", "B2/S/3"}},
      {"12/2/256H", {"B2/S12H/256", "B2/S12/C256H"}},
      {"23/3/5", {life_as_map + "/5"}},
      {"LifeHistory", {"lifehistory", "B3/S23History"}},
      {"B36/S23History", {"HighLifeHistory", "b36s23history"}},
      {"B2/S34HHistory", {"34/2HHistory"}},
      {"W30", {"w30"}},
      {"B03/S23:T20,30", {"b03s23 : t20, 30"}},
  };
  for (const auto& [name, others] : spellings) {
    EXPECT_EQ(Rule::parse(name).name(), name);
    for (const std::string& other : others) EXPECT_EQ(Rule::parse(other).name(), name) << other;
  }
  for (const NamedRule& known : well_known_rules()) EXPECT_EQ(Rule::parse(known.name).name(), known.notation);
}

TEST(Notation, NamesTheMistake) {
  const std::map<std::string, std::string> mistakes{
      {"", "unknown rule"},
      {"MossGarden7", "unknown rule 'MossGarden7'"},
      {"23", "unknown rule"},
      {"B39/S23", "8 neighbours, not 9"},
      {"B7/S2H", "6 neighbours, not 7"},
      {"B5/S2V", "4 neighbours, not 5"},
      {"B1a/S", "no arrangement 1a"},
      {"B3/S8c", "no letters"},
      {"B2o/S2mH", "need the Moore neighbourhood"},
      {"B3/B4", "B comes twice"},
      {"23/3/4/5", "more parts"},
      {"23/3/", "number of states"},
      {"23/3/1", "from 2 to 256"},
      {"23/3/257", "from 2 to 256"},
      {"23/3/99999999999999999999", "from 2 to 256"},
      {"23/03/4", "cannot have B0"},
      {"B03/S23History", "cannot have B0"},
      {"345/2/4History", "two states"},
      {"MAPARYX", "86, 22 or 6"},
      {"W31", "even number"},
      {"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"},
      {"5,34,45,34,58", "Larger than Life"},
      {"r5b34t45s34t58", "Larger than Life"},
      {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"},
      {"LifeSuper", "Super"},
      {"B456/S45L", "triangular"},
  };
  for (const auto& mistake : mistakes) {
    EXPECT_THAT([&] { Rule::parse(mistake.first); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(mistake.second)))
        << mistake.first;
  }
}

TEST(Notation, ReadsBackWhatItWrites) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 300; ++trial) {
    const Neighbourhood shapes[] = {Neighbourhood::moore, Neighbourhood::hexagonal,
                                    Neighbourhood::von_neumann};
    std::array<bool, arrangements> coins{};
    for (std::size_t i = 1; i < coins.size(); ++i) coins[i] = random() % 2 != 0;
    const unsigned detail = random() % 3;
    const LifeMap map = LifeMap::from(shapes[trial % 3], [&](unsigned cells) {
      const unsigned count = std::popcount(cells & ~centre_bit) + (cells & centre_bit);
      return coins[detail == 0 ? cells : detail == 1 ? count : count + 32 * hensel_index(cells)];
    });
    for (const Rule& rule : {Rule(map), Rule::generations(map, 3 + trial % 254), Rule::history(map)}) {
      EXPECT_EQ(Rule::parse(rule.name()), rule) << rule.name();
    }
  }
}

TEST(Notation, OrdersTheCellsOfAHexagonalMapAsGollyDoes) {
  const std::string second_bit_alone = "MAPQAAAAAAAAAAAAAAAAAAAAA";
  constexpr unsigned north = 1U << 1;
  constexpr unsigned south_east = 1U << 8;
  EXPECT_TRUE(Rule::parse(second_bit_alone).map().next(north));
  EXPECT_TRUE(Rule::parse(second_bit_alone + "/3").map().next(south_east));
  EXPECT_TRUE(Rule::parse(second_bit_alone + "History").map().next(south_east));
}

TEST(Hensel, LettersSplitEachCountIntoItsClassesOfSymmetry) {
  std::map<std::pair<int, int>, unsigned> least_of_class;
  for (unsigned cells = 0; cells < arrangements; ++cells) {
    if ((cells & centre_bit) != 0) continue;
    unsigned least = cells;
    unsigned image = cells;
    for (int turn = 0; turn < 4; ++turn, image = turned(image))
      least = std::min({least, image, mirrored(image)});
    const auto entry = least_of_class.try_emplace({std::popcount(cells), hensel_index(cells)}, least).first;
    EXPECT_EQ(entry->second, least);
  }
  EXPECT_EQ(least_of_class.size(), 51);
}

TEST(Hensel, LettersMeanTheUsualShapes) {
  const std::map<std::string, unsigned> shapes{
      {"1c", 0b100'000'000}, {"2a", 0b110'000'000}, {"2i", 0b010'000'010}, {"2k", 0b010'000'001},
      {"3i", 0b111'000'000}, {"3y", 0b101'000'010}, {"4t", 0b111'000'010}, {"4w", 0b100'100'011},
      {"4z", 0b110'000'011}, {"5i", 0b000'101'111}, {"6n", 0b011'101'110}, {"7e", 0b101'101'111}};
  for (const auto& [letter, cells] : shapes)
    EXPECT_TRUE(Rule::parse("B" + letter).map().next(cells)) << letter;
}

TEST(Rule, IsPlainOnlyWithTwoStatesEightNeighboursAndNoB0) {
  EXPECT_EQ(Rule::parse(life_as_map).birth_survival(), conways_life);
  for (const char* other : {"B03/S23", "B2/S34H", "B2-a/S12", "23/3/3", "LifeHistory", "W30"}) {
    EXPECT_FALSE(Rule::parse(other).birth_survival()) << other;
  }
}

TEST(Rule, StoresB0RulesAsTheirDifferenceFromTheBackground) {
  const auto stored = [](const char* rule, bool odd) {
    return Rule(Rule::parse(rule).map().as_stored(odd)).name();
  };
  EXPECT_EQ(stored("AntiLife", false), "B3/S23");
  EXPECT_EQ(stored("AntiLife", true), "B3/S23");
  EXPECT_EQ(stored("B03/S23", false), "B1245678/S0145678");
  EXPECT_EQ(stored("B03/S23", true), "B56/S58");
}

}  // namespace
}  // namespace lightcone::test
