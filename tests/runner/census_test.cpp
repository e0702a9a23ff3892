#include <fmt/core.h>

#include "core/analysis/census.hpp"
#include "tests/runner/jobs.hpp"

namespace lightcone::test {
namespace {

using testing::HasSubstr;

using CensusCommand = Jobs;

TEST_F(CensusCommand, PrintsTheSearchersTallyAtAnyThreadCount) {
  const CensusJob job{.seed = "a,b", .symmetry = "D2_x"};
  const CensusTally tally = CensusSearcher(job).search(0, 300);
  for (const int threads : {1, 2, 5}) {
    const Rows table = rows(fmt::format(
        "census --soups 300 --seed a,b --symmetry d2_X --long-lived long.json --threads {}", threads));
    ASSERT_EQ(table.size(), tally.objects.size());
    EXPECT_TRUE(std::ranges::is_sorted(table, std::greater(), [](const auto& row) { return row["count"]; }));
    for (const auto& row : table) {
      const CensusTally::Object& object = tally.objects.at(row["apgcode"].get<std::string>());
      EXPECT_EQ(row["count"], object.count);
      EXPECT_EQ(row["sample"], soup_name(job, object.sample));
    }
    Rows long_lived;
    for (const auto& [soup, lifespan] : tally.long_lived)
      long_lived.push_back({{"lifespan", lifespan}, {"sample", soup_name(job, soup)}});
    EXPECT_EQ(timeless_rows(folder.read("long.json")), long_lived);
  }
}

TEST_F(CensusCommand, NamesSoupsThatRunOpens) {
  const Rows table = rows("census --soups 100 --long-lived long.json");
  EXPECT_THAT(table.at(0)["name"], testing::AnyOf("block", "blinker"));
  const auto longest = timeless_rows(folder.read("long.json")).at(0);
  EXPECT_EQ(rows("run --until stable " + longest["sample"].get<std::string>()).at(0)["generation"],
            longest["lifespan"]);
  EXPECT_THAT(shell("lightcone census --soups 100").output, HasSubstr("The longest-lived of 100 soups:"));
  EXPECT_THAT(shell("lightcone census --soups 1 --rule W30").output,
              testing::Not(HasSubstr("longest-lived")));
}

TEST_F(CensusCommand, ReportsWhatItHasAtATimeLimit) {
  const Outcome outcome = shell("lightcone census --time-limit 0.2 --format csv");
  EXPECT_EQ(outcome.status, 3);
  const std::string soups =
      std::to_string(std::stoi(outcome.errors.substr(outcome.errors.find("after ") + 6)));
  EXPECT_EQ(outcome.output, shell("lightcone census --format csv --soups " + soups).output);
}

TEST_F(CensusCommand, RefusesWhatItCannotCount) {
  expect_failure("census --symmetry D5", 2, "D5");
  expect_failure("census --rule 345/2/4", 2, "two");
  expect_failure("census --engine grid", 2, "--engine");
  expect_failure("census --soups 1e15 -o nowhere/t.csv", 1, "nowhere/t.csv");
}

}  // namespace
}  // namespace lightcone::test
