#include "core/kernel/program_kernel.hpp"

#include <algorithm>
#include <bit>

#include "core/kernel/logic/table_logic.hpp"
#include "core/kernel/program/compiled_rule.hpp"
#include "core/kernel/simd/backend.hpp"
#include "core/rule/table/rule_table.hpp"

namespace lightcone {
namespace {

// The rules for the first generation of a step and for the second, which differ under B0.
using Turns = std::array<std::shared_ptr<const CompiledRule>, 2>;

std::uint8_t* bytes_of(Square* squares) { return reinterpret_cast<std::uint8_t*>(squares); }

// A square is stepped in strips of 8 rows, and bit i of a mask stands for strip i.
constexpr int strip_rows = 8;

// Of the strips in `stepped`, finds those that differ in a cell at least `margin` from the square's
// edge, and returns them with any strip that such a cell touches.
unsigned strips_to_step(const Square* now, const Square* before, int planes, unsigned stepped, int margin) {
  using Pair [[gnu::vector_size(16)]] = std::uint64_t;
  const std::uint64_t inside = low_bits(square_side - 2 * margin) << margin;
  unsigned strips = 0;
  for (; stepped != 0; stepped &= stepped - 1) {
    const int strip = std::countr_zero(stepped);
    Pair differences[strip_rows / 2] = {};
    for (int plane = 0; plane < planes; ++plane) {
      for (int pair = 0; pair < strip_rows / 2; ++pair) {
        const int row = strip * strip_rows + 2 * pair;
        differences[pair] |= Pair{now[plane].rows[row], now[plane].rows[row + 1]} ^
                             Pair { before[plane].rows[row], before[plane].rows[row + 1] };
      }
    }
    unsigned rows = 0;
    for (int row = 0; row < strip_rows; ++row)
      rows |= unsigned{(differences[row / 2][row % 2] & inside) != 0} << row;
    rows &= inside >> (strip * strip_rows);
    strips |= ((rows & 1) | unsigned{rows != 0} << 1 | (rows >> (strip_rows - 1)) << 2) << strip >> 1;
  }
  return strips & 0xFF;
}

class ProgramKernel final : public Kernel {
 public:
  // The kernel for even generations makes and owns the one for odd generations.
  ProgramKernel(const Rule& rule, Turns turns, const SimdBackend& simd, const ProgramKernel* even = nullptr)
      : Kernel(1, rule.planes()),
        counts_(rule.birth_survival()),
        turns_(std::move(turns)),
        simd_(simd),
        dealt_(turns_[0]->suits_dealt_squares() && turns_[1]->suits_dealt_squares()),
        by_parity_{even != nullptr ? even : this, this} {
    if (even != nullptr || !alternates()) return;
    odd_ = std::make_unique<ProgramKernel>(rule, Turns{turns_[1], turns_[0]}, simd, this);
    by_parity_[1] = odd_.get();
  }

  const Kernel& starting_at(bool odd_generation) const override {
    return *by_parity_[odd_generation ? 1 : 0];
  }

  std::optional<BirthSurvival> birth_survival() const override { return counts_; }
  bool takes_seams() const override { return true; }
  bool takes_transposed() const override { return true; }
  int effort() const override { return effort_of_gates(turns_[0]->gate_count()); }

  void step(const Block& block, int generations, Pages& scratch) const override {
    Bands bands(block, simd_.vector_bytes);
    const Routine* const routines[] = {&turns_[0]->for_bands(bands), &turns_[1]->for_bands(bands)};
    scratch.grow(bands.bytes() + std::max(routines[0]->workspace_bytes, routines[1]->workspace_bytes));
    bands.place(scratch.as<std::uint8_t>());
    simd_.load_bands(block, bands);
    simd_.run_on_bands(bands, generations, routines, scratch.as<std::uint8_t>() + bands.bytes());
    simd_.store_bands(bands, block);
  }

  void step_squares(std::span<Square> squares, int generations, Pages& scratch) const override {
    const Routine* const routines[] = {&turns_[0]->for_squares(dealt_), &turns_[1]->for_squares(dealt_)};
    const std::size_t room = 2 * most_squares + 2;
    scratch.grow(room * sizeof(Square) +
                 std::max(routines[0]->workspace_bytes, routines[1]->workspace_bytes));
    const SquareWork work{routines, generations, scratch.as<Square>() + 1,
                          bytes_of(scratch.as<Square>() + room)};
    const std::size_t batch = dealt_ ? most_squares / planes() * planes() : planes();
    for (std::size_t first = 0; first < squares.size(); first += batch) {
      const std::span<Square> some = squares.subspan(first, std::min(batch, squares.size() - first));
      dealt_ ? step_dealt(some, work) : step_by_strips(some, work);
    }
  }

  void step_lattice(Lattice& lattice, int generations, Pages& scratch) const override {
    const Routine* const routines[] = {&turns_[0]->for_lattice(lattice), &turns_[1]->for_lattice(lattice)};
    scratch.grow(std::max(routines[0]->workspace_bytes, routines[1]->workspace_bytes));
    simd_.run_on_lattice(lattice, generations, routines, scratch.as<std::uint8_t>());
  }

 private:
  static constexpr std::size_t most_squares = max_planes;

  struct SquareWork {
    const Routine* const* routines;
    int generations;
    Square* spare;  // room for twice `most_squares`, and for a row before and after
    std::uint8_t* workspace;
  };

  bool alternates() const { return turns_[0] != turns_[1]; }

  // Several squares take each generation in turn, so that none waits for its own stores.
  void step_dealt(std::span<Square> squares, const SquareWork& work) const {
    Square* now = squares.data();
    Square* next = work.spare;
    simd_.deal_squares(now, now, squares.size());
    for (int generation = 0; generation < work.generations; ++generation, std::swap(now, next)) {
      work.routines[generation % 2]->run(bytes_of(now), bytes_of(next), std::ssize(squares) * sizeof(Square),
                                         work.workspace);
    }
    simd_.gather_squares(now, squares.data(), squares.size());
  }

  // A strip whose surroundings are as they were a generation ago already has its result in place.
  // The first generation compares with empty space, which stays empty.
  void step_by_strips(std::span<Square> squares, const SquareWork& work) const {
    Square* now = work.spare;
    Square* next = work.spare + planes();
    std::ranges::copy(squares, now);
    std::fill_n(next, planes(), Square{});
    unsigned strips = 0xFF;
    for (int generation = 0; generation < work.generations && strips != 0;
         ++generation, std::swap(now, next)) {
      if (!alternates()) strips = strips_to_step(now, next, planes(), strips, generation);
      for (unsigned rest = strips; rest != 0; rest &= rest + (rest & -rest)) {
        const int first = std::countr_zero(rest);
        constexpr int strip_bytes = strip_rows * 8;
        work.routines[generation % 2]->run(bytes_of(now) + first * strip_bytes,
                                           bytes_of(next) + first * strip_bytes,
                                           std::countr_one(rest >> first) * strip_bytes, work.workspace);
      }
    }
    std::copy_n(now, planes(), squares.begin());
  }

  std::optional<BirthSurvival> counts_;
  Turns turns_;
  const SimdBackend& simd_;
  bool dealt_;
  std::array<const ProgramKernel*, 2> by_parity_;
  std::unique_ptr<ProgramKernel> odd_;
};

std::unique_ptr<Kernel> make_program_kernel(const Rule& rule, const SimdBackend& simd, bool generate) {
  if (rule.table() != nullptr && table_gates(rule.table()->diagram) > most_table_gates) return nullptr;
  const auto compile = [&](const Rule& turn) {
    // The interpreter's time goes on loads and stores, so it takes the circuit with fewer gates.
    return std::make_shared<const CompiledRule>(cell_logic(turn, simd.ternary || !generate),
                                                generate ? simd.vector_bytes : 0);
  };
  const Rule even = rule.as_stored(false);
  const Rule odd = rule.as_stored(true);
  Turns turns{compile(even)};
  turns[1] = odd == even ? turns[0] : compile(odd);
  return std::make_unique<ProgramKernel>(rule, std::move(turns), simd);
}

}  // namespace

std::unique_ptr<Kernel> make_generated_kernel(const Rule& rule, const SimdBackend& simd) {
  return simd.vector_bytes >= 32 ? make_program_kernel(rule, simd, true) : nullptr;
}

std::unique_ptr<Kernel> make_interpreted_kernel(const Rule& rule, const SimdBackend& simd) {
  return make_program_kernel(rule, simd, false);
}

}  // namespace lightcone
