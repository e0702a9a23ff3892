#pragma once

// Rules as boolean circuits. Each bit of a word is a different cell, so one pass through a circuit
// steps 64 to 512 cells. The circuits are data, and run on any word type: an xsimd batch, a plain
// integer or a GPU register. A layout adds only its way of gathering neighbours.
//
// A step has two stages. First, lines of three cells are added up, each to two bits:
//
//     above   0 1 1 0 1
//     here    0 0 1 1 1      ones   0 1 0 0 1
//     below   0 0 0 1 1      twos   0 0 1 1 1
//
// Then three adjacent sums, which cover the 3x3 square, and the centre cell give the result. Two
// adjacent cells have two of their three sums in common, so a layout that passes those as `a` and
// `b` to both calls has the gates that read only them worked out once.
//
// Gates for each word of Life, with that sharing:
//
//                      sums   result   in all
//     three inputs      2      5.5      7.5     AVX-512, CUDA
//     two inputs        4      12       16      SSE2, AVX2, NEON

#include <array>
#include <cstdint>
#include <utility>

#include "core/rule/birth_survival.hpp"

#define LIGHTCONE_INLINE [[gnu::always_inline]] inline

namespace lightcone {

// Bit 4a + 2b + c of a gate's table is its output, as for x86's vpternlog and CUDA's lop3.
namespace gate_table {
inline constexpr std::uint8_t a = 0xF0;
inline constexpr std::uint8_t b = 0xCC;
inline constexpr std::uint8_t c = 0xAA;
inline constexpr std::uint8_t both = a & b;
inline constexpr std::uint8_t either = a | b;
inline constexpr std::uint8_t differ = a ^ b;
inline constexpr std::uint8_t only_first = a & ~b;
inline constexpr std::uint8_t parity = a ^ b ^ c;
inline constexpr std::uint8_t majority = (a & b) | (a & c) | (b & c);
inline constexpr std::uint8_t flip_where_both = a ^ (b & c);
inline constexpr std::uint8_t select = (a & b) | (~a & c);
}  // namespace gate_table

// Makes any gate from & | ^ and ~. A processor with three-input gates has its own version of
// this struct, with `ternary` set, and so gets the shorter circuits.
struct BinaryGates {
  static constexpr bool ternary = false;

  template <std::uint8_t Table, class Word>
  LIGHTCONE_INLINE static constexpr Word gate(Word a, Word b, Word c) {
    namespace is = gate_table;
    if constexpr (Table == is::both) return a & b;
    if constexpr (Table == is::either) return a | b;
    if constexpr (Table == is::differ) return a ^ b;
    if constexpr (Table == is::only_first) return a & ~b;
    if constexpr (Table == is::parity) return (a ^ b) ^ c;
    if constexpr (Table == is::majority) return (a & b) | ((a ^ b) & c);
    if constexpr (Table == is::flip_where_both) return a ^ (b & c);
    if constexpr (Table == is::select) return (a & b) | (c & ~a);
    Word result = a ^ a;  // NOLINT(misc-redundant-expression): zero, in any word type
    for (int row = 0; row < 8; ++row) {
      if (((Table >> row) & 1) == 0) continue;
      result = result | (((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c));
    }
    return result;
  }
};

// The number of live cells in a line of three.
template <class Word>
struct LineSum {
  Word ones;
  Word twos;
};

// Adjacent lines should pass the two cells that they have in common as `a` and `b`.
template <class Gates, class Word>
LIGHTCONE_INLINE constexpr LineSum<Word> line_sum(Word a, Word b, Word c) {
  return {Gates::template gate<gate_table::parity>(a, b, c),
          Gates::template gate<gate_table::majority>(a, b, c)};
}

// Inputs are signals by number. Signals 0 to 6 are a.ones, a.twos, b.ones, b.twos, outer.ones,
// outer.twos and the centre cell, which lies in line a or b. Gate n gives signal 7 + n.
struct Gate {
  std::uint8_t a;
  std::uint8_t b;
  std::uint8_t c;
  std::uint8_t table;
};

struct Circuit {
  static constexpr int inputs = 7;
  static constexpr int max_gates = 24;

  Gate gates[max_gates];  // The last that is used gives the result. Unused ones have table 0.

  constexpr int size() const {
    int used = 0;
    while (used < max_gates && gates[used].table != 0) ++used;
    return used;
  }
};

// A rule with circuits of its own, which are expanded at compile time.
struct TunedRule {
  BirthSurvival counts;
  Circuit ternary;
  Circuit binary;
};

// Found by a random walk over equivalent circuits, with a shared gate at half the cost. They rely
// on the centre being in line a or b. The tests try every neighbourhood.
inline constexpr TunedRule tuned_rules[] = {
    // clang-format off
    {conways_life,
     {{{2, 0, 4, 0x69}, {1, 2, 3, 0x17}, {3, 2, 1, 0xB2}, {2, 0, 9, 0xE8}, {4, 10, 9, 0x17},
       {8, 5, 11, 0x6D}, {12, 7, 6, 0x0B}}},
     {{{4, 2, 2, 0x3C}, {3, 1, 1, 0x3C}, {5, 8, 8, 0x3C}, {3, 8, 8, 0x30}, {8, 2, 2, 0x3C},
       {9, 11, 11, 0xFC}, {12, 10, 10, 0x3C}, {2, 0, 0, 0x3C}, {4, 14, 14, 0x3C}, {6, 15, 15, 0xFC},
       {14, 7, 7, 0xFC}, {17, 9, 9, 0x3C}, {16, 18, 18, 0x30}, {13, 19, 19, 0xC0}}}},
    {{0b100'1000, 0b1100},  // HighLife
     {{{2, 0, 1, 0x95}, {5, 3, 7, 0x69}, {7, 3, 1, 0x6F}, {0, 2, 7, 0xC3}, {5, 4, 10, 0xD2},
       {10, 6, 4, 0xBD}, {11, 12, 9, 0x85}, {12, 13, 8, 0x29}}},
     {{{2, 0, 0, 0x3C}, {3, 1, 1, 0x3C}, {7, 2, 2, 0xFC}, {7, 4, 4, 0x3C}, {1, 9, 9, 0x3C},
       {3, 11, 11, 0x3C}, {8, 11, 11, 0xFC}, {5, 12, 12, 0x3C}, {6, 10, 10, 0xFC}, {14, 12, 12, 0xC0},
       {16, 13, 13, 0x3C}, {10, 7, 7, 0x30}, {17, 18, 18, 0x3C}, {14, 18, 18, 0x3C}, {20, 15, 15, 0x3C},
       {19, 21, 21, 0xC0}}}},
    {{0b1'1100'1000, 0b1'1101'1000},  // Day & Night
     {{{4, 0, 2, 0x71}, {0, 2, 3, 0x69}, {1, 7, 5, 0x96}, {1, 5, 9, 0xE8}, {9, 6, 8, 0x69}, {9, 3, 4, 0x8E},
       {10, 11, 12, 0xB2}}},
     {{{4, 6, 6, 0x3C}, {1, 3, 3, 0x3C}, {2, 0, 0, 0x3C}, {2, 9, 9, 0xFC}, {3, 8, 8, 0x30}, {8, 5, 5, 0xC0},
       {7, 9, 9, 0x3C}, {12, 11, 11, 0x3C}, {8, 10, 10, 0x3C}, {15, 5, 5, 0x3C}, {16, 7, 7, 0xFC},
       {17, 13, 13, 0x30}, {14, 18, 18, 0xC0}, {6, 9, 9, 0xFC}, {16, 20, 20, 0x3C}, {21, 18, 18, 0x30},
       {22, 19, 19, 0x3C}}}},
    // clang-format on
};

inline constexpr int tuned_rule_count = sizeof(tuned_rules) / sizeof(TunedRule);

// The index of a rule in `tuned_rules`, or `tuned_rule_count` where it needs the generic circuit.
constexpr int find_tuned_rule(BirthSurvival counts) {
  int index = 0;
  while (index < tuned_rule_count && tuned_rules[index].counts != counts) ++index;
  return index;
}

// The next state under `tuned_rules[Index]`.
template <class Gates, class Word, int Index>
class TunedLogic {
 public:
  template <class Unused>
  LIGHTCONE_INLINE constexpr explicit TunedLogic(const Unused& /*polynomial*/) {}

  LIGHTCONE_INLINE constexpr Word operator()(LineSum<Word> a, LineSum<Word> b, LineSum<Word> outer,
                                             Word centre) const {
    return signal<Circuit::inputs>(a.ones, a.twos, b.ones, b.twos, outer.ones, outer.twos, centre);
  }

 private:
  static constexpr Circuit circuit = Gates::ternary ? tuned_rules[Index].ternary : tuned_rules[Index].binary;
  static constexpr int signal_count = Circuit::inputs + circuit.size();

  // Appends one signal to those known, until the last is reached.
  template <int Next, class... Words>
  LIGHTCONE_INLINE static constexpr Word signal(Words... earlier) {
    const Word known[] = {earlier...};
    if constexpr (Next == signal_count) {
      return known[Next - 1];
    } else {
      constexpr Gate wires = circuit.gates[Next - Circuit::inputs];
      return signal<Next + 1>(
          earlier..., Gates::template gate<wires.table>(known[wires.a], known[wires.b], known[wires.c]));
    }
  }
};

// Any B/S rule as a polynomial over GF(2) in the centre cell and the bits of the 3x3 total. Term
// 2t + c is the product of the bits of total t, and of the centre where c is 1.
struct RulePolynomial {
  static constexpr int terms = 20;

  constexpr explicit RulePolynomial(BirthSurvival counts) {
    bool present[terms] = {};
    for (int term = 0; term < terms; ++term) {
      const int neighbours = term / 2 - term % 2;
      present[term] = neighbours >= 0 && counts.next(term % 2 != 0, neighbours);
      for (int part = 0; part < term; ++part) {
        if ((part & term) == part) present[term] = present[term] != present[part];
      }
      masks[term] = present[term] ? ~std::uint64_t{0} : 0;
    }
  }

  std::uint64_t masks[terms] = {};  // all ones where the term is present
};

// The next state under a rule that is given at run time: 28 three-input gates in all.
template <class Gates, class Word>
class GenericLogic {
 public:
  LIGHTCONE_INLINE constexpr explicit GenericLogic(const RulePolynomial& polynomial) {
    for (int term = 0; term < RulePolynomial::terms; ++term) masks_[term] = Word(polynomial.masks[term]);
  }

  LIGHTCONE_INLINE constexpr Word operator()(LineSum<Word> a, LineSum<Word> b, LineSum<Word> outer,
                                             Word centre) const {
    const Word pair_ones = a.ones ^ b.ones;
    const LineSum<Word> pair_high = line_sum<Gates>(a.twos, b.twos, a.ones & b.ones);
    const LineSum<Word> middle = line_sum<Gates>(pair_high.ones, outer.twos, pair_ones & outer.ones);
    const Word factors[] = {centre, pair_ones ^ outer.ones, middle.ones, pair_high.twos ^ middle.twos};
    // A total of 8 or 9 has no twos and no fours, and one of 9 has a live centre.
    const Word from_eight = flip(sum_of_terms<16, 1>(factors), factors[1], nine_mask());
    return flip(sum_of_terms<0, 4>(factors), pair_high.twos & middle.twos, from_eight);
  }

 private:
  LIGHTCONE_INLINE static constexpr Word flip(Word value, Word where, Word and_where) {
    return Gates::template gate<gate_table::flip_where_both>(value, where, and_where);
  }

  LIGHTCONE_INLINE constexpr Word nine_mask() const { return masks_[18] ^ masks_[19]; }

  // Horner's rule over the first `Count` factors.
  template <int First, int Count>
  LIGHTCONE_INLINE constexpr Word sum_of_terms(const Word* factors) const {
    if constexpr (Count == 0) {
      return masks_[First];
    } else {
      return flip(sum_of_terms<First, Count - 1>(factors), factors[Count - 1],
                  sum_of_terms<First + (1 << (Count - 1)), Count - 1>(factors));
    }
  }

  Word masks_[RulePolynomial::terms] = {};
};

// The logic for an index from `find_tuned_rule`. Either kind is made from a RulePolynomial.
template <class Gates, class Word, int Index>
using RuleLogic = std::conditional_t<Index == tuned_rule_count, GenericLogic<Gates, Word>,
                                     TunedLogic<Gates, Word, Index % tuned_rule_count>>;

}  // namespace lightcone
