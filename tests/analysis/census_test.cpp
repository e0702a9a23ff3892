#include "core/analysis/census.hpp"

#include <gmock/gmock.h>

#include "core/analysis/analysis.hpp"
#include "core/analysis/census/soups.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/kernel/simd.hpp"
#include "lightcone/error.hpp"
#include "tests/support/cell_map.hpp"

namespace lightcone::test {
namespace {

TEST(CensusSoups, AreCatagolues) {
  const Pattern soup = open_pattern("soup:C1:k_pzG6NuYMwAv54020");
  EXPECT_EQ(soup.cells.population(), 134);
  EXPECT_THAT(pattern_text(soup), testing::HasSubstr("\nob2ob2o2b4o2bo$"));
}

TEST(CensusSoups, HaveTheSymmetryOfTheirName) {
  // The number of ways to lay each down unchanged, and its size.
  const std::map<std::string_view, std::array<int, 3>> expected{
      {"C1", {1, 16, 16}},    {"C2_1", {2, 31, 31}},  {"C2_2", {2, 32, 31}},  {"C2_4", {2, 32, 32}},
      {"C4_1", {4, 31, 31}},  {"C4_4", {4, 32, 32}},  {"D2_+1", {2, 16, 31}}, {"D2_+2", {2, 16, 32}},
      {"D2_x", {2, 16, 16}},  {"D4_+1", {4, 31, 31}}, {"D4_+2", {4, 32, 31}}, {"D4_+4", {4, 32, 32}},
      {"D4_x1", {4, 31, 31}}, {"D4_x4", {4, 32, 32}}, {"D8_1", {8, 31, 31}},  {"D8_4", {8, 32, 32}}};
  ASSERT_EQ(soup_symmetries().size(), expected.size());
  for (const std::string_view name : soup_symmetries()) {
    const Shape soup = census_soup("seed7", find_soup_symmetry(name));
    int unchanged = 0;
    const Rect bounds = lightcone::bounds_of(soup);
    for (const Orientation way : all_orientations) {
      Shape image = soup;
      for (Cell& cell : image)
        cell.at = Placement{bounds, {}, way}.of_source({cell.at.x, cell.at.y, 1, 1}).at;
      sort_cells(image);
      unchanged += is_translation(soup, image) ? 1 : 0;
    }
    EXPECT_THAT(expected.at(name), testing::ElementsAre(unchanged, bounds.width, bounds.height)) << name;
  }
}

// The general search, one soup at a time, opened by the name that the census gives it.
CensusTally tally_by_analysis(const CensusJob& job, std::uint64_t soups) {
  CensusTally total;
  for (std::uint64_t soup = 0; soup < soups; ++soup) {
    const Analysis analysis =
        *analyse(open_pattern(soup_name(job, soup)), {.simulation = {.engine = "tiles", .threads = 1}});
    CensusTally one{1, {}, {{soup, analysis.lifespan.value()}}};
    for (const ObjectCount& object : *analysis.objects) one.objects[object.apgcode] = {object.count, soup};
    total.merge(one);
  }
  return total;
}

TEST(Census, TheFastPathAgreesWithTheGeneralSearch) {
  for (const auto& [rule, symmetry, soups] : {std::tuple("B3/S23", "C1", 400),
                                              {"B3/S23", "D4_+1", 60},
                                              {"B3/S23", "C2_2", 60},
                                              {"B3678/S34678", "C1", 60},
                                              {"B2/S34H", "C1", 60},
                                              {"B0123478/S01234678", "C1", 20}}) {
    const CensusJob job{Rule::parse(rule), "a:b", symmetry};
    const CensusTally expected = tally_by_analysis(job, soups);
    for (const std::string_view simd : supported_simd()) {
      EXPECT_TRUE(CensusSearcher(job, simd).search(0, soups) == expected)
          << rule << " " << symmetry << " " << simd;
    }
  }
}

TEST(Census, DoesNotDependOnHowTheSoupsAreDivided) {
  const CensusJob job{{}, "divided"};
  const CensusTally whole = CensusSearcher(job).search(0, 3000);
  CensusTally merged;
  CensusSearcher searcher(job);
  for (int part = 5; part >= 0; --part)
    merged.merge(searcher.search(part * 500, 500, merged.lifespan_to_beat()));
  EXPECT_TRUE(merged == whole);

  // Catagolue has 21.85 objects a soup, 30.9% of them blocks.
  double objects = 0;
  for (const auto& [apgcode, object] : whole.objects) objects += static_cast<double>(object.count);
  EXPECT_NEAR(objects / 3000, 21.85, 1.5);
  EXPECT_NEAR(static_cast<double>(whole.objects.at("xs4_33").count) / objects, 0.309, 0.015);
}

TEST(Census, CountsSoupsThatNeverSettle) {
  EXPECT_EQ(CensusSearcher(CensusJob{Rule::parse("B2/S"), "s"})
                .search(0, 3)
                .objects.at(std::string(explosive_growth_code))
                .count,
            3U);
  const CensusTally with_engine = CensusSearcher(CensusJob{{}, "lightcone_"}).search(3200, 1);
  EXPECT_EQ(with_engine.objects.at(std::string(linear_growth_code)).count, 1U);
  EXPECT_GT(with_engine.objects.at("xs4_33").count, 700U);  // a switch engine lays 8 in 288 generations
}

TEST(Census, RefusesWhatItCannotSearch) {
  EXPECT_THROW(CensusSearcher(CensusJob{Rule::parse("B3/S23:T20,20")}), UsageError);
  EXPECT_THROW(CensusSearcher(CensusJob{Rule::parse("/2/3")}), UsageError);
  EXPECT_THROW(CensusSearcher(CensusJob{{}, "", "C3"}), UsageError);
}

}  // namespace
}  // namespace lightcone::test
