// A soup is the 256 bits of a SHA-256 digest, as a 16x16 square. A symmetric one adds copies of
// that square: above it, to its right, and diagonally across. The layouts are Catagolue's.

#include "core/analysis/census/soups.hpp"

#include <fmt/format.h>
#include <nettle/sha2.h>

#include <algorithm>

#include "core/analysis/census.hpp"
#include "core/formats/text.hpp"
#include "lightcone/error.hpp"

namespace lightcone {

struct SoupSymmetry {
  enum Copies { none, above, across, four_mirrored, four_turned };

  std::string_view name;
  Copies copies;
  int right = 16;         // how far the copies to the right are moved: at 15 they share a column
  int up = 16;            // likewise
  bool diagonal = false;  // the square is first made symmetric about its own diagonal
};

namespace {

using enum SoupSymmetry::Copies;

constexpr std::array<SoupSymmetry, 16> symmetries{{
    {"C1", none},
    {"C2_1", across, 15, 15},
    {"C2_2", across, 16, 15},
    {"C2_4", across},
    {"C4_1", four_turned, 15, 15},
    {"C4_4", four_turned},
    {"D2_+1", above, 16, 15},
    {"D2_+2", above},
    {"D2_x", none, 16, 16, true},
    {"D4_+1", four_mirrored, 15, 15},
    {"D4_+2", four_mirrored, 16, 15},
    {"D4_+4", four_mirrored},
    {"D4_x1", four_turned, 15, 15, true},
    {"D4_x4", four_turned, 16, 16, true},
    {"D8_1", four_mirrored, 15, 15, true},
    {"D8_4", four_mirrored, 16, 16, true},
}};

constexpr std::string_view name_prefix = "soup:";
constexpr int side = 16;

using Quarter = std::array<std::uint32_t, side>;

template <class IsLive>
Quarter quarter_from(IsLive is_live) {
  Quarter rows{};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) rows[y] |= (is_live(x, y) & 1U) << x;
  }
  return rows;
}

// About the diagonal from top right to bottom left.
Quarter transposed(const Quarter& rows) {
  return quarter_from([&](int x, int y) { return rows[side - 1 - x] >> (side - 1 - y); });
}

Quarter mirrored(const Quarter& rows) {
  return quarter_from([&](int x, int y) { return rows[y] >> (side - 1 - x); });
}

// Takes the triangle at the top left from one, and the rest from the other.
Quarter spliced(const Quarter& top_left, const Quarter& rest) {
  return quarter_from([&](int x, int y) { return (x + y < side ? top_left : rest)[y] >> x; });
}

}  // namespace

std::vector<std::string_view> soup_symmetries() {
  std::vector<std::string_view> names;
  names.reserve(symmetries.size());
  for (const SoupSymmetry& symmetry : symmetries) names.push_back(symmetry.name);
  return names;
}

const SoupSymmetry& find_soup_symmetry(std::string_view name) {
  for (const SoupSymmetry& symmetry : symmetries) {
    if (lower_case(symmetry.name) == lower_case(name)) return symmetry;
  }
  throw UsageError(
      fmt::format("unknown symmetry '{}': choose from {}", name, fmt::join(soup_symmetries(), ", ")));
}

std::string_view soup_symmetry_name(std::string_view name) { return find_soup_symmetry(name).name; }

SoupRows census_soup_rows(std::string_view text, const SoupSymmetry& symmetry) {
  sha256_ctx context{};
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  sha256_init(&context);
  sha256_update(&context, text.size(), reinterpret_cast<const std::uint8_t*>(text.data()));
  sha256_digest(&context, digest.size(), digest.data());
  Quarter drawn{};
  for (std::size_t y = 0; y < side; ++y) drawn[y] = digest[2 * y] * 256U + digest[2 * y + 1];

  SoupRows soup;
  const auto add = [&](const Quarter& rows, bool to_right, bool upwards) {
    for (int y = 0; y < side; ++y) {
      const int row = upwards ? side - 1 - y - symmetry.up : y;
      soup.rows[row - SoupRows::area.y] |= std::uint64_t{rows[y]} << (to_right ? symmetry.right : 0);
    }
  };
  const Quarter first = symmetry.diagonal ? spliced(drawn, transposed(drawn)) : drawn;
  add(first, false, false);
  if (symmetry.copies == none) return soup;
  if (symmetry.copies != above) add(mirrored(first), true, true);
  if (symmetry.copies == across) return soup;

  Quarter beside = first;
  if (symmetry.copies == four_turned)
    beside = symmetry.diagonal ? spliced(transposed(drawn), drawn) : transposed(drawn);
  add(beside, false, true);
  if (symmetry.copies != above) add(mirrored(beside), true, false);
  return soup;
}

Shape census_soup(std::string_view text, const SoupSymmetry& symmetry) {
  const SoupRows soup = census_soup_rows(text, symmetry);
  Shape shape;
  append_block(shape, {soup.rows.data()}, SoupRows::area.moved(-SoupRows::area.corner()),
               SoupRows::area.corner());
  return shape;
}

std::string soup_name(const CensusJob& job, std::uint64_t soup) {
  return fmt::format("{}{}{}:{}{}", name_prefix, job.rule == Rule() ? "" : job.rule.name() + ":",
                     soup_symmetry_name(job.symmetry), job.seed, soup);
}

std::optional<NamedSoup> parse_soup_name(std::string_view name) {
  if (!name.starts_with(name_prefix)) return std::nullopt;
  name.remove_prefix(name_prefix.size());
  const auto take_field = [&] {
    const std::string_view field = name.substr(0, name.find(':'));
    name.remove_prefix(std::min(name.size(), field.size() + 1));
    return field;
  };
  // A rule starts with B or MAP, and a symmetry with C or D.
  const bool has_rule = name.find_first_of("CDcd") != 0;
  const std::string rule = has_rule ? std::string(take_field()) : Rule().name();
  const SoupSymmetry& symmetry = find_soup_symmetry(take_field());
  return NamedSoup{rule, symmetry, std::string(name)};
}

}  // namespace lightcone
