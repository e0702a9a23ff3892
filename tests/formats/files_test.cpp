// Saving to real files, and the limits on what is read from them.

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "core/formats/output_file.hpp"
#include "tests/formats/helpers.hpp"
#include "tests/support/scratch_folder.hpp"

namespace lightcone::test {
namespace {

namespace fs = std::filesystem;

class Files : public testing::Test {
 protected:
  const ScratchFolder folder;
  const Pattern pattern{to_cells(glider())};
  const std::string rle = pattern_text(pattern);
};

TEST_F(Files, TheExtensionPicksTheFormat) {
  for (const auto& [name, format] :
       std::vector<std::pair<std::string, Format>>{{"a.rle", Format::rle},
                                                   {"a", Format::rle},
                                                   {"a.MC", Format::macrocell},
                                                   {"a.cells", Format::plaintext},
                                                   {"a.lif", Format::life_106}}) {
    save_pattern(pattern, folder / name);
    EXPECT_EQ(folder.read(name), pattern_text(pattern, format));
    save_pattern(pattern, folder / (name + ".gz"));
    EXPECT_EQ(format_for(name + ".gz"), format);
    EXPECT_THAT(folder.read(name + ".gz"), StartsWith("\x1F\x8B"));
    EXPECT_EQ(to_map(load_pattern(folder / (name + ".gz")).cells), glider());
  }
  EXPECT_THROW(format_for("a.png"), UsageError);
}

TEST_F(Files, AnUnfinishedWriteLeavesTheOldFile) {
  folder.write("a.cells", "old");
  OutputFile(folder / "a.cells").write(std::string(100'000, 'x'));
  EXPECT_THAT(input_error_of([&] {
                save_pattern({{}, Rule::parse("B36/S23")}, folder / "a.cells");
              }),
              HasSubstr("a.cells: "));
  require_savable({}, folder / "new.rle");
  EXPECT_EQ(folder.read("a.cells"), "old");
  EXPECT_THAT(folder.names(), ElementsAre("a.cells"));
}

TEST_F(Files, AReplacedFileKeepsItsModeAndANewOneFollowsTheMask) {
  fs::permissions(folder.write("a.rle", "old"), fs::perms(0640));
  const mode_t mask = ::umask(022);
  save_pattern(pattern, folder / "a.rle");
  save_pattern(pattern, folder / "b.rle");
  ::umask(mask);
  EXPECT_EQ(fs::status(folder / "a.rle").permissions(), fs::perms(0640));
  EXPECT_EQ(fs::status(folder / "b.rle").permissions(), fs::perms(0644));
}

TEST_F(Files, LinksAreFollowedAndKept) {
  fs::create_symlink("second.rle", folder / "first.rle");
  fs::create_symlink("missing.rle", folder / "second.rle");
  save_pattern(pattern, folder / "first.rle");
  EXPECT_TRUE(fs::is_symlink(folder / "first.rle"));
  EXPECT_EQ(folder.read("missing.rle"), rle);

  fs::create_symlink("loop.rle", folder / "loop.rle");
  EXPECT_THAT(input_error_of([&] { save_pattern(pattern, folder / "loop.rle"); }),
              HasSubstr("symbolic links"));
}

TEST_F(Files, APipeIsWrittenInPlace) {
  ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
  require_savable({}, folder / "pipe");  // would wait for a reader if it opened the pipe
  const int reader = ::open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  save_pattern(pattern, folder / "pipe");
  std::array<char, 200> bytes{};
  EXPECT_EQ(::read(reader, bytes.data(), bytes.size()), std::ssize(rle));
  ::close(reader);
  EXPECT_EQ(bytes.data(), rle);
  EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

TEST_F(Files, AnOpenDescriptorIsAddedTo) {
  const int log = ::open(folder.write("log", "before\n").c_str(), O_WRONLY | O_APPEND);
  save_pattern(pattern, fmt::format("/dev/fd/{}", log));
  ::close(log);
  EXPECT_EQ(folder.read("log"), "before\n" + rle);
}

TEST_F(Files, AnUnwritablePathIsFoundBeforehand) {
  const auto refusal = [](const fs::path& path) {
    return input_error_of([&] { require_savable({}, path); });
  };
  EXPECT_THAT(refusal(folder / "missing/a.rle"), HasSubstr("missing/a.rle: No such file"));
  EXPECT_THAT(refusal(folder.path()), HasSubstr("Is a directory"));
  EXPECT_THAT(refusal(folder.write("file", "") / "a.rle"), HasSubstr("Not a directory"));
  EXPECT_THAT(refusal(""), HasSubstr("No such file"));
  EXPECT_THAT(refusal("/dev/fd/987"), HasSubstr("Bad file descriptor"));
}

TEST_F(Files, DamageAfterTheLastCellIsNoticed) {
  Pattern long_one{to_cells(random_cells({0, 0, 500, 500}, 0.5, 1))};
  save_pattern(long_one, folder / "a.rle.gz");
  std::string bytes = folder.read("a.rle.gz");
  bytes[bytes.size() - 6] ^= 1;  // in the checksum
  EXPECT_THAT(input_error_of([&] { load_pattern(folder.write("a.rle.gz", bytes)); }), HasSubstr("damaged"));
}

TEST(Limits, CellsPastTheMemoryAreRefused) {
  const ReadOptions small{.memory = 1 << 20};
  EXPECT_THAT(refusal_of("x = 1, y = 1\n100000000000000o!"), HasSubstr("memory"));
  std::string rle = "x = 1, y = 1\n";
  std::string list = "#Life 1.06\n";
  std::string tree = "[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n";
  for (int cell = 0; cell < 10000; ++cell) {
    rle += "o64$";
    list += fmt::format("{} 0\n", cell * 64);
    tree += "6 3 0 0 0\n";
  }
  for (const std::string& text : {rle, list, tree}) EXPECT_THAT(refusal_of(text, small), HasSubstr("memory"));
}

TEST(Limits, ASparseFileTakesMemoryByItsOccupiedRows) {
  std::string rle = "x = 1, y = 1\n";
  for (int cell = 0; cell < 2000; ++cell) rle += "o64$";
  EXPECT_EQ(parse(rle, {.memory = 1 << 20}).cells.population(), 2000);
}

TEST(Limits, TextPastItsLimitsIsRefused) {
  const std::string huge(17 << 20, 'O');
  EXPECT_THAT(refusal_of("#C " + huge), HasSubstr("longer than 16 MiB"));
  EXPECT_THAT(refusal_of("#CXRLE Gen=" + std::string(2001, '9') + "\no!"), HasSubstr("2000 digits"));
  EXPECT_THAT(refusal_of("#r " + std::string(1001, 'B') + "\no!"), HasSubstr("1,000 characters"));
  EXPECT_THAT(refusal_of("x = 1, y = 1\n1152921504606846976bo!"), HasSubstr("2^60"));
  EXPECT_THAT(refusal_of("x = 1, y = 1\n1152921504606846976$$o!"), HasSubstr("2^60"));
  std::string comments;
  for (int line = 0; line < 600'000; ++line) comments += "#C\n";
  EXPECT_THAT(refusal_of(comments + "o!"), HasSubstr("comments take more"));
}

TEST(Limits, RleMayBeOneLineOfAnyLength) {
  EXPECT_EQ(parse("o$" + std::string(17 << 20, 'b') + "o!").cells.bounding_box(),
            (Box{0, 0, (17 << 20) + 1, 2}));
}

TEST_F(Files, AGzipBombIsRefused) {
  ASSERT_EQ(std::system(fmt::format("head -c 20M /dev/zero | tr '\\0' '\\n' | gzip > '{}'",
                                    (folder / "bomb").string())
                            .c_str()),
            0);
  EXPECT_THAT(input_error_of([&] { load_pattern(folder / "bomb"); }),
              HasSubstr("expands more than 500-fold"));
}

}  // namespace
}  // namespace lightcone::test
