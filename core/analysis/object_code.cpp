#include "core/analysis/object_code.hpp"

#include <fmt/core.h>

#include <bit>

#include "core/formats/apgcode.hpp"

namespace lightcone {
namespace {

// Longer codes help nobody, and cost time for each phase and orientation. Catagolue writes "ov_" too.
constexpr std::int64_t most_coded_area = 1 << 18;
constexpr std::int64_t most_coded_cells = 10'000'000;

// A phase as it is laid down, with each `rows_per_row` rows merged into one.
template <std::uint64_t rows_per_row>
class Picture {
 public:
  Picture(const Shape& shape, const Placement& placement)
      : area_(placement.seen()), stride_(ceil_div(area_.width, 64)) {
    area_.height = ceil_div(area_.height, rows_per_row);
    words_.resize(stride_ * area_.height);
    for (const Cell& cell : shape) {
      const Point at = placement.of_source({cell.at.x, cell.at.y, 1, 1}).at;
      words_[at.y / rows_per_row * stride_ + (at.x >> 6)] |= std::uint64_t{1} << (at.x & 63);
    }
  }

  ConstBitmap bitmap() const { return {words_.data(), stride_}; }
  const Rect& area() const { return area_; }

 private:
  Rect area_;
  std::int64_t stride_;
  std::vector<std::uint64_t> words_;
};

// No more than the length of the code, in time by the cells and not the area. A column of a strip takes a
// character, a gap of up to 3 columns one, and a longer one two for every 39.
std::size_t least_code_length(const Shape& shape, const Placement& placement) {
  const Picture<5> strips(shape, placement);
  std::int64_t length = strips.area().height - 1;
  Point next;
  for_each_occupied(strips.bitmap(), strips.area(), [&](Point column) {
    const std::int64_t gap = column.x - (column.y == next.y ? next.x : 0);
    length += 1 + gap / 39 * 2 + (gap % 39 > 0 ? 1 : 0) + (gap % 39 > 3 ? 1 : 0);
    next = {column.x + 1, column.y};
  });
  return length;
}

}  // namespace

std::string apgcode_of(const Orbit& orbit) {
  const ShapeRule& rule = orbit.rule();
  if (rule.rule().states() > 2 && rule.rule().family() != Rule::Family::history) return {};
  const std::string prefix = orbit.moves()         ? fmt::format("q{}", orbit.period())
                             : orbit.period() == 1 ? fmt::format("s{}", orbit.first().size())
                                                   : fmt::format("p{}", orbit.period());
  // A code is read at an even generation, so under a flashing background only those phases can stand for it.
  const std::int64_t first = rule.flashes() && rule.is_odd_generation(0) ? 1 : 0;
  const std::int64_t step = rule.flashes() ? 2 : 1;
  for (std::int64_t time = first; time < orbit.period(); time += step) {
    const Rect bounds = orbit.bounds_at(time);
    if (bounds.width * bounds.height > most_coded_area || orbit.total_cells() > most_coded_cells)
      return "ov_" + prefix;
  }
  std::string least;
  for (std::int64_t time = first; time < orbit.period(); time += step) {
    rule.poll();
    const Shape& phase = orbit.phase(time);
    for (const Orientation orientation : rule.symmetries()) {
      const Placement placement{orbit.bounds_at(time), {}, orientation};
      if (!least.empty() && least_code_length(phase, placement) > least.size()) continue;
      const Picture<1> picture(phase, placement);
      std::string code = encode_apgcode_phase(picture.bitmap(), picture.area());
      if (least.empty() || precedes_apgcode(code, least)) least = std::move(code);
    }
  }
  return fmt::format("x{}_{}", prefix, least);
}

}  // namespace lightcone
