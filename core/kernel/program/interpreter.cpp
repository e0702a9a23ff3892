#include <algorithm>
#include <cstring>
#include <utility>

#include "core/kernel/program/program.hpp"
#include "core/kernel/program/routine.hpp"

namespace lightcone {
namespace {

using Kind = Netlist::Kind;

// The vector that every x86-64 and arm64 processor has.
using Word [[gnu::vector_size(16)]] = std::uint64_t;
using Bytes = std::uint8_t*;
using Operation = void (*)(Bytes result, Bytes a, Bytes b, Bytes c, std::int64_t bytes);

// Long enough to spread the cost of a call, and short enough that the values stay in cache.
constexpr int chunk_bytes = 256;

template <unsigned Table>
Word of_two(Word b, Word c) {
  if constexpr ((Table & 1) != 0) return ~of_two<Table ^ 15>(b, c);
  const Word results[] = {Word{}, c & ~b, b & ~c, b ^ c, b & c, c, b, b | c};
  return results[Table / 2];
}

template <unsigned Table>
Word of_three(Word a, Word b, Word c) {
  constexpr unsigned low = Table & 15;
  constexpr unsigned high = Table >> 4;
  if constexpr (high == 0) return of_two<low>(b, c) & ~a;
  if constexpr (high == 15) return of_two<low>(b, c) | a;
  return of_two<low>(b, c) ^ (a & of_two<low ^ high>(b, c));
}

template <Word (*Function)(Word, Word, Word)>
void for_each_word(Bytes result, Bytes a, Bytes b, Bytes c, std::int64_t bytes) {
  for (std::int64_t at = 0; at < bytes; at += sizeof(Word)) {
    const auto word = [at](Bytes start) {
      Word value;
      std::memcpy(&value, start + at, sizeof value);
      return value;
    };
    const Word value = Function(word(a), word(b), word(c));
    std::memcpy(result + at, &value, sizeof value);
  }
}

Word shifted_up(Word a, Word /*b*/, Word /*c*/) { return a << 1; }
Word shifted_down(Word a, Word /*b*/, Word /*c*/) { return a >> 1; }

Operation operation_for(Kind kind, unsigned table) {
  // A netlist's tables are all even.
  static constexpr auto gates = []<unsigned... Half>(std::integer_sequence<unsigned, Half...>) {
    return std::array<Operation, 128>{for_each_word<of_three<2 * Half>>...};
  }
  (std::make_integer_sequence<unsigned, 128>());
  if (kind == Kind::shift_up) return for_each_word<shifted_up>;
  return kind == Kind::shift_down ? for_each_word<shifted_down> : gates[table / 2];
}

class Interpreter final : public Routine {
 public:
  explicit Interpreter(const Program& program) {
    const std::vector<Netlist::Node>& nodes = program.logic.nodes;
    std::vector<std::size_t> last_use(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      for (const std::int32_t operand : nodes[index].operands) last_use[operand] = index;
    }
    // A node that is an output lives where it is stored.
    std::vector<Place> places(nodes.size(), {Place::workspace, -1});
    for (std::size_t output = 0; output < program.stores.size(); ++output) {
      places[program.logic.outputs[output]] = {Place::target, program.stores[output]};
    }
    places[0] = {Place::source, 0};  // any address will do for an operand that is not read

    std::vector<std::int32_t> vacant;
    for (std::size_t index = 1; index < nodes.size(); ++index) {
      const auto& [kind, table, label, operands] = nodes[index];
      if (kind == Kind::input) {
        places[index] = {Place::source, label};
        continue;
      }
      for (const std::int32_t operand : operands) {
        if (last_use[operand] == index && places[operand].base == Place::workspace) {
          vacant.push_back(places[operand].offset);
        }
      }
      if (places[index].base == Place::workspace) places[index].offset = take_slot(vacant);
      steps_.push_back({operation_for(kind, table),
                        {places[index], places[operands[0]], places[operands[1]], places[operands[2]]}});
    }
    for (std::size_t output = 0; output < program.stores.size(); ++output) {
      const std::int32_t node = program.logic.outputs[output];
      const Place target{Place::target, program.stores[output]};
      if (places[node] == target) continue;
      steps_.push_back({operation_for(Kind::gate, node == 0 ? 0 : 0xF0), {target, places[node]}});
    }
  }

  void run(const std::uint8_t* from, std::uint8_t* to, std::int64_t bytes,
           std::uint8_t* workspace) const override {
    for (std::int64_t done = 0; done < bytes; done += chunk_bytes) {
      const Bytes bases[] = {const_cast<Bytes>(from) + done, to + done, workspace};
      const std::int64_t size = std::min<std::int64_t>(chunk_bytes, bytes - done);
      for (const Step& step : steps_) {
        const auto at = [&](int index) { return bases[step.places[index].base] + step.places[index].offset; };
        step.operation(at(0), at(1), at(2), at(3), size);
      }
    }
  }

 private:
  struct Place {
    enum Base : std::int32_t { source, target, workspace } base = source;
    std::int32_t offset = 0;

    friend bool operator==(Place, Place) = default;
  };

  struct Step {
    Operation operation;
    std::array<Place, 4> places;  // the result, then the operands
  };

  std::int32_t take_slot(std::vector<std::int32_t>& vacant) {
    if (vacant.empty())
      return static_cast<std::int32_t>(std::exchange(workspace_bytes, workspace_bytes + chunk_bytes));
    const std::int32_t slot = vacant.back();
    vacant.pop_back();
    return slot;
  }

  std::vector<Step> steps_;
};

}  // namespace

std::unique_ptr<Routine> interpreted(const Program& program) {
  return std::make_unique<Interpreter>(program);
}

}  // namespace lightcone
