// Each way of saving or pasting a file, applied to each format.

#include <algorithm>
#include <cctype>

#include "core/formats/output_file.hpp"
#include "core/formats/text_input.hpp"
#include "tests/formats/helpers.hpp"
#include "tests/support/scratch_folder.hpp"

namespace lightcone::test {
namespace {

const std::vector<std::string> gliders{
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "x = 3, y = 3\nbo$2bo$3o\n",
    "bo$2bo$3o!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    ". * .\n. . *\n* * *\n",
    "#Life 1.05\n#D Glider\n#N\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "1,0\n2,1\n0,2\n1,2\n2,2\n",
    "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
    "\"1\",\"0\"\n\"2\",\"1\"\n\"0\",\"2\"\n\"1\",\"2\"\n\"2\",\"2\"\n",
    "1.00e+00 0.00e+00\n2.00e+00 1.00e+00\n0.0 2.0\n1.0 2.0\n2.0 2.0\n",
    "Cells,\n,\n1,0\n2,1\n0,2\n1,2\n2,2\n",
    "[M2] (any)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D Glider\n#L .A$2.\n#L A$3A\n",
    "xq4_456\n",
    "0 1 0\n0 0 1\n1 1 1\n",
    "0,1,0\n0,0,1\n1,1,1\n",
    "((0 1 0)\n (0 0 1)\n (1 1 1))\n",
};

std::string replaced(std::string_view text, char old, std::string_view with) {
  std::string result;
  for (const char& c : text) result += c == old ? with : std::string_view(&c, 1);
  return result;
}

void expect_no_change(const std::function<std::string(std::string)>& form) {
  for (const std::string& clean : gliders) {
    const std::string text = form(clean);
    EXPECT_EQ(refusal_of(text), "no error") << text;
    EXPECT_NO_THROW(EXPECT_EQ(cells_in(text), glider()) << text);
  }
}

void expect_no_change_between(const std::string& before, const std::string& after) {
  expect_no_change([&](const std::string& text) { return before + text + after; });
}

TEST(Forms, Clean) { expect_no_change_between("", ""); }
TEST(Forms, ByteOrderMark) { expect_no_change_between("\xEF\xBB\xBF", ""); }
TEST(Forms, DosEndOfFile) { expect_no_change_between("", "\x1A"); }
TEST(Forms, BlankLinesAround) { expect_no_change_between("\n  \n\n", "\n\t\n"); }
TEST(Forms, Title) { expect_no_change_between("The glider (1970), by Richard Guy\n\n", ""); }

TEST(Forms, RemarkBelow) {
  expect_no_change([](const std::string& text) {
    // Without a '!', words could be more cells.
    return text + (text.ends_with("3o\n") ? "!" : "") + "\nThanks for looking.\n";
  });
}

TEST(Forms, Comments) { expect_no_change_between("# Random notes, caf\xE9\n", "# The end\n"); }

TEST(Forms, Tags) {
  expect_no_change_between("[code]\n", "[/code]\n3o!\n");
  expect_no_change_between("Look at this: [CODE]", "[/CODE] Nice, no?");
  expect_no_change_between("```rle\n", "```\n");
  expect_no_change_between("Code: Select all", "");
  expect_no_change(
      [](const std::string& text) { return "[code]" + text.substr(0, text.size() - 1) + "[/code]"; });
}

TEST(Forms, LineEnds) {
  for (const char* end : {"\r\n", "\r", "\r\r\n", "  \n", "\n    ", "\n\t"}) {
    expect_no_change([end](const std::string& text) { return replaced(text, '\n', end); });
  }
  expect_no_change([](const std::string& text) { return text.substr(0, text.size() - 1); });
}

TEST(Forms, NoBreakSpaces) {
  expect_no_change([](const std::string& text) { return replaced(text, ' ', "\xC2\xA0"); });
}

TEST(Forms, UpperCase) {
  expect_no_change([](std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::toupper(c); });
    return text;
  });
}

TEST(Forms, GzippedUnderAnyName) {
  const ScratchFolder folder;
  for (const std::string& text : gliders) {
    OutputFile file(folder / "pattern.cells", OutputFile::Compression::gzip);
    file.write(text);
    file.commit();
    ASSERT_THAT(folder.read("pattern.cells"), StartsWith("\x1F\x8B"));
    EXPECT_EQ(to_map(load_pattern(folder / "pattern.cells").cells), glider()) << text;
  }
}

TEST(Forms, ATitleThatCouldBeCellsIsATitleAboveAHeader) {
  EXPECT_EQ(cells_in("bob\n***\n42\nx = 3, y = 3\nbo$2bo$3o!"), glider());
  EXPECT_EQ(cells_in("bo$2bo$3o!\nx = 1, y = 1\no!"), glider());
}

TEST(Forms, WhatIsNoPatternIsRefused) {
  EXPECT_THAT(refusal_of("<html><pre>\nx = 3, y = 3\nbo$2bo$3o!\n</pre></html>"), HasSubstr("web page"));
  EXPECT_THAT(refusal_of("404: Not Found"), HasSubstr("no pattern"));
  EXPECT_THAT(refusal_of(R"({"message": "Not Found"})"), HasSubstr("no pattern"));
  EXPECT_THAT(refusal_of("#C only a comment\n"), HasSubstr("no pattern"));
  EXPECT_THAT(refusal_of(" \n\n"), HasSubstr("no pattern"));
  EXPECT_THAT(refusal_of("Dear\nreader,\nthis\nletter\ngoes\nand goes\n...\n"), HasSubstr("no pattern"));
  EXPECT_THAT(refusal_of({"\xFF\xFEo\0!\0", 6}), HasSubstr("UTF-16"));
  EXPECT_THAT(refusal_of({"PK\3\4\0\0", 6}), HasSubstr("zip archive"));
}

TEST(Forms, ADamagedRowIsNeverTakenForATitleOrARemark) {
  EXPECT_THAT(refusal_of(".O?\n..O\nOOO\n"), HasSubstr("line 1"));
  EXPECT_THAT(refusal_of(".O. first row\n..O\nOOO\n"), HasSubstr("line 1"));
  for (const std::string word : {"NaN", "#DIV/0!", "about 1"}) {
    EXPECT_THAT(refusal_of(word + ",1,0\n0,0,1\n1,1,1\n"), HasSubstr("line 1"));
    EXPECT_THAT(refusal_of("0,1,0\n0,0,1\n" + word + ",1,1\n"), HasSubstr("line 3"));
    EXPECT_THAT(refusal_of(word + "\t1\t0\n0\t0\t1\n1\t1\t1\n"), HasSubstr("line 1"));
    EXPECT_THAT(refusal_of(word + ",5\n3,4\n"), HasSubstr("line 1"));
    EXPECT_THAT(refusal_of("3,4\n5," + word + "\n"), HasSubstr("line 2"));
  }
  EXPECT_THAT(refusal_of("3,4\n5,6.5\n"), HasSubstr("line 2"));
  EXPECT_THAT(refusal_of(".O.\nsecond row\nOOO\n"), HasSubstr("line 2"));
  EXPECT_THAT(refusal_of(".O.\n..O\nOOO last row\n"), HasSubstr("line 3"));
}

TEST(TextInput, CleansTextThatArrivesAByteAtATime) {
  std::string_view saved = "\xEF\xBB\xBFone\r\ntwo\r\rthree\xC2\xA0\xC3\xA9\r";
  TextInput input([&](char* buffer, std::size_t) {
    const std::size_t count = saved.copy(buffer, 1);
    saved.remove_prefix(count);
    return count;
  });
  std::vector<std::string> lines;
  for (; !input.at_end(); input.skip_line()) lines.emplace_back(input.line());
  EXPECT_THAT(lines, ElementsAre("one", "two", "", "three \xC3\xA9"));
  EXPECT_EQ(input.line_number(), 5);
}

}  // namespace
}  // namespace lightcone::test
