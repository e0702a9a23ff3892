#include "core/engines/sweep/small_universe.hpp"

#include <bit>
#include <limits>

#include "core/base/hash.hpp"
#include "core/pattern/orient.hpp"
#include "core/pattern/soup.hpp"
#include "core/pattern/soup_bits.hpp"

namespace lightcone {
namespace {

// Steps of this many words take about a millisecond.
constexpr std::int64_t words_between_looks = 1 << 22;

struct SavedCells {
  std::int64_t generation;
  std::vector<std::uint64_t> words;
};

const SavedCells& saved(const Replayable::State& state) {
  return *static_cast<const SavedCells*>(state.get());
}

// Calls visit(x, offset) for each column, with the offset of its word in line 0.
template <class Visit>
void for_each_column(const Lattice& lattice, Visit visit) {
  for (std::int64_t lane = 0, x = 0; x < lattice.width; ++lane) {
    for (std::int64_t slot = 0; slot < lattice.slots && x < lattice.width; ++slot) {
      visit(x++, lattice.offset(0, slot) + lane);
    }
  }
}

}  // namespace

SmallUniverse::SmallUniverse(const SweepJob& job, const Kernel& kernel, int vector_bytes)
    : job_(job),
      kernel_(kernel),
      flashes_(job.rule.flashes()),
      lattice_(job.rule.topology.width, job.rule.topology.height, job.rule.topology.wraps_x(),
               kernel.planes(), vector_bytes),
      memory_(2 * lattice_.words() * sizeof(std::uint64_t)),
      masks_(lattice_.lines * lattice_.pitch),
      rows_(ceil_div(lattice_.width, 64) * lattice_.lines * 64) {
  lattice_.now = memory_.as<std::uint64_t>();
  lattice_.next = lattice_.now + lattice_.words();
  for (std::int64_t line = 0; line < lattice_.lines; ++line) {
    const std::uint64_t mask = low_bits(ceil_div(lattice_.height - line, lattice_.lines));
    for_each_column(lattice_, [&](std::int64_t, std::int64_t offset) {
      for (int plane = 0; plane < lattice_.planes; ++plane) {
        masks_[offset + (line - 1) * lattice_.pitch + plane * lattice_.plane_pitch] = mask;
      }
    });
  }
}

void SmallUniverse::load(const SweepSoup& soup) {
  const SoupBits bits(soup.seed, soup.density);
  const Rect area = soup_area(job_.rule.topology, job_.soup_width, job_.soup_height);
  const Bitmap rows{rows_.data(), ceil_div(lattice_.width, 64)};
  Square square;
  for (std::int64_t top = 0; top < area.height; top += square_side) {
    for (std::int64_t left = 0; left < area.width; left += square_side) {
      const Rect part = Rect::between(0, 0, area.width - left, area.height - top).intersected(leaf_area);
      for (std::int64_t y = 0; y < part.height; ++y) square.rows[y] = bits.word(left / square_side, top + y);
      copy_cells({square.rows.data()}, part, rows, area.corner() + Point{left, top});
    }
  }

  std::ranges::fill(cells(), 0);
  for (std::int64_t line = 0; line < lattice_.lines; ++line) {
    for_each_column(lattice_, [&](std::int64_t x, std::int64_t offset) {
      if (x % square_side == 0) {
        for (int bit = 0; bit < square_side; ++bit) {
          square.rows[bit] = rows.row(0, bit * lattice_.lines + line)[x / square_side];
        }
        orient_square(square.rows.data(), {.transposed = true});
      }
      lattice_.now[offset + line * lattice_.pitch] = square.rows[x % square_side];
    });
  }
  generation_ = 0;
  reports_.clear();
  report_if_due();
}

bool SmallUniverse::advance(std::int64_t generations, const StopCondition& stop) {
  for (const std::int64_t goal = generation_ + generations; generation_ < goal; report_if_due()) {
    if (!step(std::min(goal, next_report()) - generation_, stop)) return false;
  }
  return true;
}

bool SmallUniverse::skip_to(std::int64_t goal, std::int64_t period, const StopCondition& stop) {
  for (; generation_ < goal; report_if_due()) {
    const std::int64_t distance = std::min(goal, next_report()) - generation_;
    generation_ += distance - distance % period;
    if (!step(distance % period, stop)) return false;
  }
  return true;
}

bool SmallUniverse::step(std::int64_t generations, const StopCondition& stop) {
  const std::int64_t most = words_between_looks / lattice_.words() + 1;
  while (generations > 0 && !stop.met()) {
    const std::int64_t count = std::min(generations, most);
    kernel_.starting_at(generation_ % 2 != 0).step_lattice(lattice_, static_cast<int>(count), scratch_);
    generation_ += count;
    generations -= count;
  }
  std::ranges::transform(cells(), masks_, cells().begin(), std::bit_and());
  return generations == 0;
}

std::uint64_t SmallUniverse::hash() {
  // Pairs of words are multiplied, each with a salt of its own. A line has an even number.
  const std::span<const std::uint64_t> words = cells();
  std::uint64_t sum = phase(generation_);
  std::uint64_t salt = 0xD6E8FEB86659FD93U;
  for (std::size_t index = 0; index < words.size(); index += 2, salt += 0x9E3779B97F4A7C15U) {
    sum += folded_product(words[index] ^ salt, words[index + 1] ^ std::rotl(salt, 29));
  }
  return sum;
}

Replayable::State SmallUniverse::save() {
  return std::make_shared<SavedCells>(SavedCells{generation_, {cells().begin(), cells().end()}});
}

void SmallUniverse::restore(const State& state) {
  generation_ = saved(state).generation;
  std::ranges::copy(saved(state).words, cells().begin());
}

bool SmallUniverse::holds(const State& state) {
  return phase(saved(state).generation) == phase(generation_) &&
         std::ranges::equal(saved(state).words, cells());
}

SweepReport SmallUniverse::report() const {
  const int planes = std::min(lattice_.planes, job_.rule.counted_planes());
  const ConstBitmap counted{cells().data(), lattice_.pitch, lattice_.plane_pitch, planes};
  const std::uint64_t population = count_cells(counted, {0, 0, lattice_.plane_pitch * 64, lattice_.lines});
  if (population == 0) return {};
  std::int64_t top = lattice_.height;
  std::int64_t bottom = 0;
  for (std::int64_t line = 0; line < lattice_.lines; ++line) {
    std::uint64_t any = 0;
    for (const std::uint64_t word : std::span(counted.row(0, line), planes * lattice_.plane_pitch))
      any |= word;
    if (any == 0) continue;
    top = std::min(top, std::countr_zero(any) * lattice_.lines + line);
    bottom = std::max(bottom, (63 - std::countl_zero(any)) * lattice_.lines + line + 1);
  }
  const auto is_empty = [&](std::int64_t x) {
    std::uint64_t any = 0;
    const std::int64_t word = (x % lattice_.slots + 1) * lattice_.lanes + x / lattice_.slots;
    for (std::int64_t line = 0; line < lattice_.lines; ++line) {
      for (int plane = 0; plane < planes; ++plane) any |= counted.row(plane, line)[word];
    }
    return any == 0;
  };
  std::int64_t left = 0;
  std::int64_t right = lattice_.width;
  while (is_empty(left)) ++left;
  while (is_empty(right - 1)) --right;
  return {population, Rect::between(left, top, right, bottom).moved(job_.rule.topology.bounds().corner())};
}

std::vector<SweepReport> SmallUniverse::take_reports() {
  if (job_.every != 0) reports_.resize(generation_ / job_.every + 1);
  return std::move(reports_);
}

std::int64_t SmallUniverse::next_report() const {
  const bool more = job_.every != 0 && std::ssize(reports_) <= job_.cap / job_.every;
  return more ? std::ssize(reports_) * job_.every : std::numeric_limits<std::int64_t>::max();
}

void SmallUniverse::report_if_due() {
  if (generation_ == next_report()) reports_.push_back(report());
}

}  // namespace lightcone
