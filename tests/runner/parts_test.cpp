// The pieces that commands share.

#include <gmock/gmock.h>

#include "apps/common/quantities.hpp"
#include "apps/runner/progress_bar.hpp"
#include "apps/runner/table.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {
namespace {

using namespace std::chrono_literals;

TEST(Quantities, CountsAreExact) {
  for (const char* text : {"1500000", "01500000", "1,500,000", "1_500_000", "1.5e6", "15E+5", "1500000^1"}) {
    EXPECT_EQ(parse_count(text), 1'500'000) << text;
  }
  EXPECT_EQ(parse_count("2^80"), BigInt("1208925819614629174706176"));
  EXPECT_EQ(parse_count("1e100").get_str(), std::string(1, '1').append(100, '0'));
  for (const char* text : {"", "-1", "1.5", "1.000", "1,5", "1.25e1", "1e-3", "2^", "0x10", "ten", "1e1001",
                           "9^4000000000", "1 2"}) {
    EXPECT_THROW(parse_count(text), UsageError) << text;
  }
}

TEST(Quantities, IntegersAndSeedsHaveRanges) {
  EXPECT_EQ(parse_integer("-1e3", -1000, 0), -1000);
  EXPECT_THROW(parse_integer("0", 1, 9), UsageError);
  EXPECT_EQ(parse_seed("18446744073709551615"), ~std::uint64_t{0});
  EXPECT_THROW(parse_seed("2^64"), UsageError);
}

TEST(Quantities, Fractions) {
  EXPECT_EQ(parse_fraction(".35"), 0.35);
  EXPECT_EQ(parse_fraction("35%"), 0.35);
  for (const char* text : {"", "%", "35", "-0.1", "nan", "0,5"})
    EXPECT_THROW(parse_fraction(text), UsageError) << text;
}

TEST(Quantities, Durations) {
  for (const char* text : {"5400", "5400s", "90m", "90 min", "1.5h", "1h30m", "5400000ms"})
    EXPECT_EQ(parse_duration(text), 90min) << text;
  for (const char* text : {"", "0s", "-1s", "s", "1h30", "1y", "1e30s"})
    EXPECT_THROW(parse_duration(text), UsageError) << text;
}

TEST(Quantities, SizesAndDimensions) {
  for (const char* text : {"1.5G", "1.5gb", "1536 MiB", "1610612736"})
    EXPECT_EQ(parse_bytes(text), 3U << 29) << text;
  for (const char* text : {"", "512", "4X", "-4G", "1e30T"})
    EXPECT_THROW(parse_bytes(text), UsageError) << text;
  EXPECT_EQ(parse_dimensions("640X2^9").height, 512);
  EXPECT_EQ(parse_dimensions("256").height, 256);
  for (const char* text : {"x", "0x5", "5x", "5x5x5"})
    EXPECT_THROW(parse_dimensions(text), UsageError) << text;
}

std::string table_of(TableFormat format, const std::vector<Column>& columns,
                     const std::vector<std::vector<Value>>& rows) {
  std::string text;
  TableWriter table(format, columns, [&](std::string_view piece) { text += piece; });
  for (const std::vector<Value>& row : rows) table.write(row);
  table.finish();
  return text;
}

TEST(Table, WritesEachKindOfValue) {
  const std::vector<Column> columns{{"n", 3}, {"box", -14, true}, {"share", 5}, {"objects"}};
  const Value objects = Value::List{Value::Object{{"name", "block"}, {"count", 2}}, Value()};
  const std::vector<std::vector<Value>> rows{{-7, Box{-1, 2, 3, 4}, 0.00001, objects},
                                             {power_of_two(70), {}, {}, {}}};
  EXPECT_EQ(
      table_of(TableFormat::json, columns, rows),
      R"({"n":-7,"box":{"x":-1,"y":2,"width":3,"height":4},"share":0.00001,"objects":[{"name":"block","count":2},null]})"
      "\n"
      R"({"n":1180591620717411303424,"box":null,"share":null,"objects":null})"
      "\n");
  EXPECT_EQ(table_of(TableFormat::csv, columns, rows),
            "n,box_x,box_y,box_width,box_height,share,objects\n"
            R"(-7,-1,2,3,4,0.00001,"[{""name"":""block"",""count"":2},null]")"
            "\n1180591620717411303424,,,,,,\n");
  EXPECT_EQ(table_of(TableFormat::text, columns, {rows[0]}),
            "  n  box             share  objects\n"
            " -7  (-1, 2) 3 x 4   0.00001  block 2, -\n");
  EXPECT_EQ(table_of(TableFormat::record, {{"a"}, {"long"}}, {{1, "x"}}), "a     1\nlong  x\n");
  EXPECT_EQ(table_of(TableFormat::csv, {{"a"}, {"b"}}, {}), "a,b\n");
}

TEST(Table, TextStaysText) {
  const auto written = [](TableFormat format, const char* text) {
    return table_of(format, {{"f"}}, {{text}});
  };
  EXPECT_EQ(written(TableFormat::csv, "=1+1"), "f\n'=1+1\n");
  EXPECT_EQ(written(TableFormat::csv, "\t@x"), "f\n\"'\t@x\"\n");
  EXPECT_EQ(written(TableFormat::csv, "a\"b\nc"), "f\n\"a\"\"b\nc\"\n");
  EXPECT_EQ(written(TableFormat::json, "a\"\\\n\xFF"), "{\"f\":\"a\\\"\\\\\\n\xEF\xBF\xBD\"}\n");
  EXPECT_EQ(written(TableFormat::text, "a\n\033b"), "f\na\\x0A\\x1Bb\n");
}

TEST(Progress, ShowsTheShareTheRateAndTheTimeLeft) {
  EXPECT_EQ(describe_progress({"generations", 10'000'000}, 2'500'000, 2),
            "[#####---------------] 25%  2.50M generations  1.25M/s  6s left");
  EXPECT_EQ(describe_progress({"soups", 1000, 2h}, 9, 3600),
            "[##########----------] 50%  9 soups  0.00/s  1h00m left");
  EXPECT_EQ(describe_progress({"generations"}, power_of_two(2000), 4), "1.14e602 generations  2.87e601/s");
  EXPECT_EQ(describe_progress({"soups", 5}, 0, 1), "[--------------------] 0%  0 soups  0.00/s");
}

}  // namespace
}  // namespace lightcone::app
