#include <asmjit/x86.h>

#include <string>

#include "core/kernel/circuit.hpp"
#include "core/kernel/program/registers.hpp"
#include "core/kernel/program/routine.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

namespace x86 = asmjit::x86;
namespace Inst = x86::Inst;
using Kind = Netlist::Kind;

void require(asmjit::Error error) {
  if (error == asmjit::kErrorOk) return;
  throw Error(std::string("cannot generate code for the rule (") + asmjit::DebugUtils::errorAsString(error) +
              "); the sse2 instruction set needs none");
}

// The arguments of Routine::run, where the System V convention puts them.
using Entry = void (*)(const std::uint8_t*, std::uint8_t*, std::int64_t, std::uint8_t*);
constexpr x86::Gp source = x86::rdi;
constexpr x86::Gp target = x86::rsi;
constexpr x86::Gp bytes_left = x86::rdx;
constexpr x86::Gp workspace = x86::rcx;

class Encoder {
 public:
  Encoder(asmjit::CodeHolder& code, bool avx512) : out_(&code), avx512_(avx512) {}

  void emit_loop(const std::vector<Instruction>& body, int stride) {
    const asmjit::Label top = out_.newLabel();
    require(out_.bind(top));
    for (const Instruction& instruction : body) require(emit(instruction));
    require(out_.add(source, stride));
    require(out_.add(target, stride));
    require(out_.sub(bytes_left, stride));
    require(out_.jg(top));
    require(out_.vzeroupper());
    require(out_.ret());
  }

 private:
  asmjit::Operand operand(Location place) const {
    switch (place.in) {
      case Location::In::source: return x86::ptr(source, place.index);
      case Location::In::target: return x86::ptr(target, place.index);
      case Location::In::workspace: return x86::ptr(workspace, place.index);
      default: return avx512_ ? asmjit::Operand(x86::zmm(place.index)) : x86::ymm(place.index);
    }
  }

  asmjit::InstId binary_gate(std::uint8_t table) const {
    switch (table) {
      case gate_table::both: return avx512_ ? Inst::kIdVpandq : Inst::kIdVpand;
      case gate_table::either: return avx512_ ? Inst::kIdVporq : Inst::kIdVpor;
      case gate_table::differ: return avx512_ ? Inst::kIdVpxorq : Inst::kIdVpxor;
      default: return avx512_ ? Inst::kIdVpandnq : Inst::kIdVpandn;
    }
  }

  asmjit::Error emit(const Instruction& instruction) {
    const asmjit::Operand result = operand(instruction.result);
    const asmjit::Operand a = operand(instruction.operands[0]);
    const asmjit::Operand b = operand(instruction.operands[1]);
    const bool previous = instruction.kind == Kind::from_previous_lane;
    switch (instruction.kind) {
      case Kind::zero: return out_.emit(binary_gate(gate_table::differ), result, result, result);
      case Kind::input: return out_.emit(Inst::kIdVmovups, result, a);
      case Kind::shift_up: return out_.emit(Inst::kIdVpaddq, result, a, a);
      case Kind::shift_down: return out_.emit(Inst::kIdVpsrlq, result, a, 1);
      case Kind::gate:
        if (instruction.operands[2].in == Location::In::nothing) {
          return out_.emit(binary_gate(instruction.table), result, a, b);
        }
        return out_.emit(Inst::kIdVpternlogq, result, b, operand(instruction.operands[2]),
                         int{instruction.table});
      default:
        if (avx512_) return out_.emit(Inst::kIdValignq, result, a, a, previous ? 7 : 1);
        return out_.emit(Inst::kIdVpermq, result, a, previous ? 0b10'01'00'11 : 0b00'11'10'01);
    }
  }

  x86::Assembler out_;
  bool avx512_;
};

class MachineCode final : public Routine {
 public:
  MachineCode(const Program& program, int vector_bytes) {
    const bool avx512 = vector_bytes == 64;
    const Allocation allocation = allocate_registers(program, avx512 ? 32 : 16, vector_bytes);
    workspace_bytes = allocation.workspace_bytes;
    asmjit::CodeHolder code;
    require(code.init(asmjit::Environment::host()));
    Encoder(code, avx512)
        .emit_loop(allocation.instructions, program.stride != 0 ? program.stride : vector_bytes);

    // The pages are never writable and executable at once.
    namespace memory = asmjit::VirtMem;
    const std::size_t size = code.codeSize();
    void* start = nullptr;
    require(memory::alloc(&start, size, memory::MemoryFlags::kAccessRW));
    pages_.reset(start, [size](void* pages) { memory::release(pages, size); });
    require(code.copyFlattenedData(start, size));
    require(memory::protect(start, size, memory::MemoryFlags::kAccessRX));
  }

  void run(const std::uint8_t* from, std::uint8_t* to, std::int64_t bytes,
           std::uint8_t* spills) const override {
    reinterpret_cast<Entry>(pages_.get())(from, to, bytes, spills);
  }

 private:
  std::shared_ptr<void> pages_;
};

}  // namespace

std::unique_ptr<Routine> generated(const Program& program, int vector_bytes) {
  return std::make_unique<MachineCode>(program, vector_bytes);
}

}  // namespace lightcone
