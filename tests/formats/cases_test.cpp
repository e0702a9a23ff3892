// Files as people save them, against cases/expected.tsv.

#include <algorithm>

#include "core/formats/text.hpp"
#include "core/simulation.hpp"
#include "tests/formats/helpers.hpp"
#include "tests/support/scratch_folder.hpp"

namespace lightcone::test {
namespace {

struct Case {
  std::string file, needs, generations, population, width, height, note;

  friend std::ostream& operator<<(std::ostream& out, const Case& each) { return out << each.note; }
};

std::vector<Case> all_cases() {
  const std::string table = read_file(cases_folder / "expected.tsv");
  std::string_view rest = table;
  take_until(rest, '\n');
  std::vector<Case> cases;
  while (!rest.empty()) {
    std::string_view line = take_until(rest, '\n');
    const auto field = [&] { return std::string(take_until(line, '\t')); };
    cases.push_back({field(), field(), field(), field(), field(), field(), field()});
  }
  return cases;
}

class SavedFile : public testing::TestWithParam<Case> {};

TEST_P(SavedFile, GivesItsExpectedResult) {
  const Case& expected = GetParam();
  const std::filesystem::path path = cases_folder / expected.file;
  if (expected.population == "refuse") {
    EXPECT_THAT(input_error_of([&] { load_pattern(path); }), StartsWith(path.string() + ": "));
    return;
  }
  Simulation simulation(load_pattern(path));
  simulation.advance(BigInt(expected.generations));
  const std::optional<Box> box = simulation.bounding_box();
  EXPECT_EQ(simulation.population().get_str(), expected.population);
  EXPECT_EQ(box ? box->width.get_str() : "-", expected.width);
  EXPECT_EQ(box ? box->height.get_str() : "-", expected.height);
}

INSTANTIATE_TEST_SUITE_P(Cases, SavedFile, testing::ValuesIn(all_cases()), [](const auto& each) {
  std::string name = each.param.file;
  std::ranges::replace_if(
      name, [](char c) { return c == '-' || c == '.'; }, '_');
  return name;
});

TEST(Refusal, NamesTheCause) {
  const auto refusal = [](const char* file) {
    return input_error_of([&] { load_pattern(cases_folder / file); });
  };
  EXPECT_THAT(refusal("refuse-unknown-rule.rle"), testing::ContainsRegex("line 1: .*MossGarden7"));
  EXPECT_THAT(refusal("refuse-garbage.rle"), HasSubstr("binary data"));
  EXPECT_THAT(refusal("refuse-truncated.rle.gz"), HasSubstr("gzip data is truncated"));
  EXPECT_THAT(refusal("refuse-forward-reference.mc"),
              HasSubstr("line 4: node 3 is used before it is defined"));
  EXPECT_THAT(refusal("refuse-count-overflow.rle"), HasSubstr("line 2: a run count is too large"));
  EXPECT_THAT(refusal("refuse-html-page.rle"), HasSubstr("web page"));
  EXPECT_THAT(refusal("refuse-empty-file.rle"), HasSubstr("empty"));
  EXPECT_THAT(refusal("missing.rle"), HasSubstr("No such file"));
  EXPECT_THAT(refusal("."), HasSubstr("Is a directory"));
}

}  // namespace
}  // namespace lightcone::test
