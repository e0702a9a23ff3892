#pragma once

// The one interface between engines and rules. An engine hands a kernel a block of cells and a
// number of generations; it knows nothing of the rule, and the kernel nothing of the universe.
//
// Cells cross this interface as row-major bit planes. Inside a call a kernel keeps them as it
// likes, in shift-free lanes or a byte each, and the conversion is spread over the generations.

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/base/memory.hpp"
#include "core/pattern/bitmap.hpp"
#include "core/rule/birth_survival.hpp"

namespace lightcone {

class Seams;
struct Lattice;

// A rectangle to be stepped as a universe of its own. Beyond each edge lie dead cells, or in a
// wrapped direction the opposite edge. To step part of a larger universe, give it a halo of
// radius x generations cells, and keep only what is inside.
struct Block {
  ConstBitmap source;
  Rect area;  // x is a multiple of 8
  bool wrap_x = false;
  bool wrap_y = false;

  // Has the source's coordinates, and may be the same memory.
  Bitmap target;

  // The part of `area` to write; x is a multiple of 8. Other threads may be writing the bytes
  // beside it. The rest of each row's last byte may be cleared.
  Rect keep;

  // Joins the edges that do not wrap, where the area is a whole grid and the kernel `takes_seams`.
  Seams* seams = nullptr;

  // The cells are stored with x and y swapped, where the kernel `takes_transposed`.
  bool transposed = false;
};

// One plane of a 64x64 block with a word for each row: small enough to be stepped in registers.
inline constexpr int square_side = 64;
struct alignas(64) Square {
  std::array<std::uint64_t, square_side> rows;
};

// The planes of a block are squares in a row.
inline Bitmap bitmap_of(Square* squares, int planes) {
  return {squares->rows.data(), 1, square_side, planes};
}
inline ConstBitmap bitmap_of(const Square* squares, int planes) {
  return {squares->rows.data(), 1, square_side, planes};
}

// 8x8 cells, with a word for each row and a byte for each cell.
inline constexpr int patch_side = 8;
using Patch = std::array<std::uint64_t, patch_side>;

// One caller at a time.
class PatchStepper {
 public:
  virtual ~PatchStepper() = default;

  // Steps the middle 4x4 cells in place by one generation or two, and leaves the others undefined.
  virtual void step(Patch& patch, int generations) = 0;
};

// Threads share it, and a step never depends on an earlier one. State 0 must stay 0 among neighbours that are
// all 0.
class Kernel {
 public:
  Kernel(int radius, int planes) : radius_(radius), planes_(planes) {}
  virtual ~Kernel();

  // How far a cell's influence reaches in one generation: 1 to 8.
  int radius() const { return radius_; }

  // Bits of state for each cell: 1 to `max_planes`.
  int planes() const { return planes_; }

  // Roughly how many times as long as under Life a busy cell takes. Engines size their tasks by it.
  virtual int effort() const { return 1; }

  // Time that the next `step` or `step_squares` will spend on getting ready, if that is much.
  virtual double seconds_to_prepare() const { return 0; }

  // The kernel for a step that starts at an odd or an even generation. They differ where the
  // background flashes, since cells are stored as their difference from it.
  virtual const Kernel& starting_at(bool /*odd_generation*/) const { return *this; }

  // Where the kernel is a circuit for a plain B/S rule, which a GPU can run in its stead.
  virtual std::optional<BirthSurvival> birth_survival() const { return std::nullopt; }

  // Otherwise the engines give it a halo across a twisted or shifted edge.
  virtual bool takes_seams() const { return false; }

  // Otherwise a tall, thin grid is stepped upright.
  virtual bool takes_transposed() const { return false; }

  // Limits what a kernel keeps from one step to speed up the next.
  virtual void allow_memory(std::uint64_t /*bytes*/) {}

  // `scratch` is the calling thread's own, and the kernel grows it as needed.
  virtual void step(const Block& block, int generations, Pages& scratch) const = 0;

  // Steps each run of `planes()` squares in place. The outer radius x generations cells of the
  // results are undefined. By default it calls `step`.
  virtual void step_squares(std::span<Square> squares, int generations, Pages& scratch) const;

  // Whether cells cost so much that remembering small patches of them pays. Only then is there a
  // PatchStepper, which must not outlive the kernel.
  virtual bool prefers_patches() const { return false; }
  virtual std::unique_ptr<PatchStepper> make_patch_stepper() const { return nullptr; }

  // Steps a whole small grid in place. A kernel that is not a circuit throws a UsageError.
  virtual void step_lattice(Lattice& lattice, int generations, Pages& scratch) const;

 private:
  int radius_;
  int planes_;
};

}  // namespace lightcone
