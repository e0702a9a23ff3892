#include "core/kernel/program/compiled_rule.hpp"

namespace lightcone {

namespace {

// Sixteen copies of a circuit with more gates than this overflow the processor's cache of decoded
// instructions, which costs more than the gates that they share.
constexpr int most_gates_to_unroll = 100;

// Steps two rows of bands with one copy of the circuit at a time. Runs 6 to 1 are one stretch of
// memory with the same neighbours throughout.
class RunByRun final : public Routine {
 public:
  RunByRun(std::int64_t pitch, std::array<std::unique_ptr<Routine>, 3> from_runs_7_6_0)
      : pitch_(pitch), parts_(std::move(from_runs_7_6_0)) {
    for (const auto& part : parts_) workspace_bytes = std::max(workspace_bytes, part->workspace_bytes);
  }

  void run(const std::uint8_t* from, std::uint8_t* to, std::int64_t bytes,
           std::uint8_t* workspace) const override {
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      for (const std::int64_t row : {std::int64_t{0}, pitch_}) {
        parts_[part]->run(from + row, to + row, part == 1 ? 6 * bytes : bytes, workspace);
      }
    }
  }

 private:
  std::int64_t pitch_;
  std::array<std::unique_ptr<Routine>, 3> parts_;
};

}  // namespace

bool CompiledRule::suits_dealt_squares() const {
  return vector_bytes_ != 0 && gate_count_ <= most_gates_to_unroll;
}

const Routine& CompiledRule::for_bands(const Bands& bands) const {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<Routine>& routine = for_bands_[{bands.run_bytes, bands.transposed}];
  if (routine) return *routine;
  if (gate_count_ <= most_gates_to_unroll) {
    routine = compile(band_program(cell_, bands, {0, 0, 8, 2}));
  } else {
    const auto from_run = [&](int run) { return compile(band_program(cell_, bands, {run, 0, 1, 1})); };
    routine = std::make_unique<RunByRun>(bands.pitch, std::array{from_run(7), from_run(6), from_run(0)});
  }
  return *routine;
}

const Routine& CompiledRule::for_squares(bool dealt) const {
  std::call_once(squares_once_, [&] {
    for_squares_ = compile(dealt ? dealt_square_program(cell_, vector_bytes_) : plain_square_program(cell_));
  });
  return *for_squares_;
}

const Routine& CompiledRule::for_lattice(const Lattice& lattice) const {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<Routine>& routine = for_lattices_[lattice.slots];
  if (!routine) routine = compile(lattice_program(cell_, lattice, vector_bytes_ != 0));
  return *routine;
}

std::unique_ptr<Routine> CompiledRule::compile(const Program& program) const {
#if defined(__x86_64__)
  if (vector_bytes_ != 0) return generated(program, vector_bytes_);
#endif
  return interpreted(program);
}

}  // namespace lightcone
