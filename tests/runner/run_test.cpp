#include <fmt/core.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "core/formats/builtin_patterns.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/simulation.hpp"
#include "tests/runner/program.hpp"

namespace lightcone::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

// It stays busy for far longer than any test, on every engine.
const std::string endless = "run --soup 256x256 --rule B34/S34:T256,256 -g 1e15";

class Runner : public Program {
 protected:
  std::vector<json> rows(const std::string& arguments) const {
    const Outcome outcome = shell("lightcone " + arguments + " --format json");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.errors, "");
    std::vector<json> parsed;
    for (const std::string& line : lines_of(outcome.output)) parsed.push_back(json::parse(line));
    return parsed;
  }

  json row(const std::string& arguments) const { return rows(arguments).at(0); }

  // Such as "0:null 5:generations".
  std::string stops(const std::string& arguments) const {
    std::string list;
    for (const json& each : rows(arguments)) {
      list += fmt::format(" {}:{}", each["generation"].dump(),
                          each["stop"].is_null() ? "null" : each["stop"].get<std::string>());
    }
    return list.substr(1);
  }

  // The last row and the file agree, and are what a plain run to that generation gives.
  void expect_whole_generation(const Outcome& outcome, const std::string& start,
                               const std::string& stop) const {
    const json last = json::parse(lines_of(outcome.output).back());
    EXPECT_EQ(last["stop"], stop);
    EXPECT_EQ(row(fmt::format("{} -g {} -o again.rle", start, last["generation"].dump()))["population"],
              last["population"]);
    EXPECT_EQ(folder.read("saved.rle"), folder.read("again.rle"));
  }

  const std::string endless_start = endless.substr(0, endless.find(" -g"));
};

TEST_F(Runner, ReportsInEachFormat) {
  EXPECT_THAT(
      shell("lightcone run glider -g 4 --engine tiles --format json").output,
      MatchesRegex(
          R"(\{"rule":"B3/S23","engine":"tiles","generation":4,"population":5,)"
          R"("bbox":\{"x":1,"y":1,"width":3,"height":3\},"stop":"generations","seconds":[0-9.]+\}.)"));
  EXPECT_THAT(
      lines_of(shell("lightcone run glider -g 4 --rule B3/S23:T8,8 --engine grid --format csv").output),
      ElementsAre("rule,engine,generation,population,bbox_x,bbox_y,bbox_width,bbox_height,stop,seconds",
                  StartsWith("\"B3/S23:T8,8\",grid,4,5,0,0,3,3,generations,")));
  EXPECT_THAT(shell("lightcone run acorn -g 5206").output, HasSubstr("generation  5206\npopulation  633\n"));
}

TEST_F(Runner, DescribesAndConvertsWithoutAdvancing) {
  EXPECT_EQ(stops("run acorn -o acorn.mc.gz"), "0:generations");
  EXPECT_EQ(shell("lightcone run acorn.mc.gz -o -").output, find_builtin_pattern("acorn")->rle);
}

TEST_F(Runner, CarriesOnFromASavedGeneration) {
  row("run r-pentomino -g 1000 -o half.rle");
  const json end = row("run half.rle -g 103 -o half.rle");
  EXPECT_EQ(end["generation"], 1103);
  EXPECT_EQ(end["population"], 116);
  EXPECT_EQ(end["bbox"], row("run r-pentomino -g 1103")["bbox"]);
}

TEST_F(Runner, KeepsAllDigitsOfHugeNumbers) {
  folder.write(
      "far.rle",
      "#CXRLE Pos=-100000000000000000000000000,0 Gen=99999999999999999999999999\nx = 2, y = 2\n2o$2o!");
  EXPECT_THAT(
      shell("lightcone run far.rle -g 1 --format json").output,
      HasSubstr(
          R"("generation":100000000000000000000000000,"population":4,"bbox":{"x":-100000000000000000000000000,)"));
}

TEST_F(Runner, WorksInAPipe) {
  const Outcome outcome =
      shell("lightcone run glider -g 2 -o - | gzip | lightcone run - -g 2 -o /dev/stdout");
  EXPECT_THAT(outcome.output, StartsWith("#CXRLE Pos=1,1 Gen=4\n"));
  EXPECT_THAT(outcome.output, EndsWith("\nbo$2bo$3o!\n"));
  EXPECT_THAT(outcome.errors, HasSubstr("generation  4\n"));
}

TEST_F(Runner, AFileComesBeforeABuiltInNameAndAFolderDoesNot) {
  folder.write("glider", "3o!");
  std::filesystem::create_directory(folder / "acorn");
  EXPECT_EQ(row("run glider")["population"], 3);
  EXPECT_EQ(row("run acorn")["population"], 7);
}

TEST_F(Runner, ReportsEveryNGenerationsAndTheEndOnce) {
  EXPECT_EQ(stops("run glider -g 10 --every 4"), "0:null 4:null 8:null 10:generations");
  EXPECT_EQ(stops("run glider -g 8 --every 4"), "0:null 4:null 8:generations");
  EXPECT_EQ(stops("run glider --every 4"), "0:generations");
  folder.write("late.rle", "#CXRLE Gen=3\nx = 3, y = 1\n3o!");
  EXPECT_EQ(stops("run late.rle -g 9 --every 4"), "3:null 7:null 11:null 12:generations");
}

TEST_F(Runner, StopsAtTheFirstEmptyGeneration) {
  EXPECT_EQ(stops("run diehard --until extinct"), "130:extinct");
  EXPECT_EQ(stops("run diehard --until extinct --every 65"), "0:null 65:null 130:extinct");
  EXPECT_EQ(stops("run diehard --until extinct -g 129"), "129:generations");
  EXPECT_EQ(stops("run --soup 4x4 --density 0 --until extinct --every 1"), "0:extinct");
  EXPECT_EQ(row("run diehard -g 200")["bbox"], nullptr);
}

TEST_F(Runner, DrawsEachGenerationUntilAllDie) {
  EXPECT_EQ(shell("echo 'o$bo$2bo!' | lightcone run - --print --every 1 --until extinct").output,
            "O..\n.O.\n..O\ngeneration 0, population 3\n\nO\ngeneration 1, population 1\n\n"
            "generation 2, population 0 (extinct)\n");
  EXPECT_EQ(row("run blinker --rule B3/S23:T5,3 --print")["cells"], json({".....", ".OOO.", "....."}));
  folder.write("far.rle", "o99999$99999bo!");
  EXPECT_THAT(shell("lightcone run far.rle --print").output, HasSubstr("too large to draw"));
}

TEST_F(Runner, ASoupDependsOnItsSeedAndDensityAlone) {
  const auto soup = [&](const std::string& more) {
    return shell("lightcone run --soup 200x100 -g 50 -o - " + more).output;
  };
  const std::string usual = soup("");
  EXPECT_THAT(usual, HasSubstr("#C From --soup 200x100 --density 0.5 --seed 1\n"));
  EXPECT_EQ(soup("--seed 1 --density 50% --engine tiles --threads 3"), usual);
  EXPECT_NE(row("run --soup 200x100 --seed 2")["population"], row("run --soup 200x100")["population"]);
  EXPECT_EQ(row("run --soup 200x100 --density 1")["population"], 20000);
}

TEST_F(Runner, ATimeLimitIsStatusThreeWithTheLastGenerationSaved) {
  const Outcome outcome =
      shell("lightcone " + endless_start + " --time-limit 20ms --format json -o saved.rle");
  EXPECT_EQ(outcome.status, 3);
  expect_whole_generation(outcome, endless_start, "time-limit");
  EXPECT_EQ(stops("run glider -g 4 --time-limit 1h"), "4:generations");
}

TEST_F(Runner, AMemoryLimitIsStatusThreeWithTheLastGenerationSaved) {
  const std::string start = "run --soup 16x16 --rule B1/S1 --engine tiles";
  const Outcome outcome = shell("lightcone " + start + " -g 1e9 --memory 2M --format json -o saved.rle");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.errors, HasSubstr("memory"));
  expect_whole_generation(outcome, start, "memory-limit");
}

TEST_F(Runner, ASignalReportsAndSavesTheLastGeneration) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const Outcome outcome = interrupt(endless + " --every 1e14 --format json -o saved.rle", signal);
    EXPECT_EQ(outcome.status, 128 + signal);
    expect_whole_generation(outcome, endless_start, "interrupted");
  }
}

TEST_F(Runner, ShowsProgressOnATerminalAndWipesIt) {
  const Outcome outcome = watch_terminal(endless, "left");
  EXPECT_THAT(outcome.errors, HasSubstr("[--------------------] 0%"));
  EXPECT_THAT(outcome.errors, EndsWith("\r\033[K"));
  EXPECT_THAT(outcome.output, StartsWith("rule "));
}

TEST_F(Runner, WrongUsageIsStatusTwo) {
  expect_failure("", 2, "Commands:");
  expect_failure("fly", 2, "fly");
  expect_failure("run", 2, "give a pattern");
  expect_failure("run glider acorn", 2, "acorn");
  expect_failure("run glider --soup 8x8", 2, "not both");
  expect_failure("run glider --seed 2", 2, "need --soup");
  expect_failure("run glider --colour", 2, "--colour");
  expect_failure("run glider -g", 2, "--generations");
  expect_failure("run glider -g -1", 2, "--generations: expected a whole number");
  expect_failure("run glider -g 1 -g 2", 2, "more than once");
  expect_failure("run glider --every 0", 2, "--every");
  expect_failure("run glider --until dawn", 2, "dawn");
  expect_failure("run glider --format xml", 2, "xml");
  expect_failure("run glider --engine steam", 2, "steam");
  expect_failure("run glider --engine grid", 2, "tiles");
  expect_failure("run glider --simd mmx", 2, "mmx");
  expect_failure("run glider --rules-dir nowhere", 2, "nowhere");
  expect_failure("run glider -o glider.png", 2, ".png");
}

TEST_F(Runner, BadInputIsStatusOneAndLeavesTheOutputAlone) {
  folder.write("bad.rle", "x = 3, y = 3\nbo$\n2b\033[2Jo!");
  folder.write("kept.rle", "kept");
  expect_failure("run bad.rle -o kept.rle", 1,
                 "bad.rle: line 3: unexpected text among the cells: '\\x1B[2Jo!'");
  expect_failure("run missing.rle -o kept.rle", 1, "missing.rle: No such file");
  expect_failure("run glider --rule Moss -o kept.rle", 1, "Moss");
  expect_failure("run acorn --rule B3/S23:T4,4 -o kept.rle", 1, "outside the grid");
  expect_failure("run --soup 1e7x1e7 -o kept.rle", 1, "memory");
  EXPECT_EQ(folder.read("kept.rle"), "kept");
  EXPECT_THAT(folder.names(), ElementsAre("bad.rle", "kept.rle"));
}

TEST_F(Runner, AnOutputThatCannotWorkIsFoundBeforeTheRun) {
  expect_failure(endless + " -o missing/a.rle", 1, "cannot write missing/a.rle");
  expect_failure(endless + " -o a.cells", 1, "would lose B34/S34");
}

TEST_F(Runner, AFailedSaveIsStatusOneAndStillReports) {
  folder.write("kept.rle", "kept");
  const Outcome outcome = shell("ulimit -f 8; lightcone run --soup 512x512 -o kept.rle");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("cannot write kept.rle: File too large"));
  EXPECT_THAT(outcome.output, HasSubstr("population"));
  EXPECT_EQ(folder.read("kept.rle"), "kept");
  EXPECT_THAT(folder.names(), ElementsAre("kept.rle"));
}

TEST_F(Runner, AFailedWriteToStandardOutputIsStatusOne) {
  for (const std::string arguments :
       {"run glider -o saved.rle", "run glider -o -", "patterns", "info", "--help"}) {
    expect_failure(arguments + " >/dev/full", 1, "cannot write standard output: No space left");
  }
  EXPECT_EQ(load_pattern(folder / "saved.rle").cells.population(), 5);
  EXPECT_THAT(shell("{ lightcone " + endless + " --every 1; echo status $? >&2; } | head -n 1").errors,
              EndsWith("status 1\n"));
}

TEST_F(Runner, ListsThePatternsThatItRuns) {
  const std::vector<json> listed = rows("patterns");
  ASSERT_EQ(listed.size(), builtin_patterns().size());
  for (const json& each : listed)
    EXPECT_EQ(row("run " + each["name"].get<std::string>())["population"], each["population"]);
  EXPECT_EQ(lines_of(shell("lightcone patterns").output).size(), listed.size() + 1);
}

TEST_F(Runner, InfoListsInstructionSetsThatWork) {
  const json info = row("info");
  EXPECT_EQ(info["engines"].back() == "cuda", !info["gpu"].is_null());
  EXPECT_EQ(shell("lightcone --version").output, "lightcone " + info["version"].get<std::string>() + "\n");
  EXPECT_EQ(info["threads"], available_threads());
  ASSERT_FALSE(info["simd"].empty());
  for (const json& simd : info["simd"])
    EXPECT_EQ(row("run r-pentomino -g 1103 --simd " + simd.get<std::string>())["population"], 116);
}

}  // namespace
}  // namespace lightcone::test
