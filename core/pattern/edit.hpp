#pragma once

// Editing makes a new tree that shares every untouched node with the old one. Each distinct node
// is worked on once, however often it is repeated, so these suit patterns of any size.

#include <cstdint>
#include <span>
#include <unordered_map>

#include "core/pattern/pattern.hpp"

namespace lightcone {

// The cells inside `box`, where they are.
Cells cropped(const Cells& cells, const Box& box);

// The cells outside `box`.
Cells cleared(const Cells& cells, const Box& box);

// `top` over `base`, which shows through where `top` has state 0. Throws a LimitError where two
// vast trees are so out of step that the result would take more than 2^22 new nodes.
Cells overlaid(const Cells& base, const Cells& top);

// `cells` without those that `stencil` has.
Cells erased(const Cells& cells, const Cells& stencil);

// A cell in `state` at each of `points`.
Cells dots(std::span<const Point> points, std::uint8_t state);

std::uint8_t state_at(const Cells& cells, const BigPoint& at);

// The pattern's cells as another rule can hold them: without the states that it lacks, and without
// the marks of a History rule unless it is one too.
Cells cells_for_rule(const Pattern& pattern, const Rule& rule);

// What each node has been changed into.
using RewrittenNodes = std::unordered_map<NodePtr, NodePtr>;

// Takes the marks off a History rule's cells. It remembers its work, so after an edit it takes time
// by what has changed.
class Unmarker {
 public:
  Cells live_cells(const Cells& cells);

 private:
  RewrittenNodes known_;
  std::size_t most_known_ = 0;
};

enum class Turn { clockwise, anticlockwise, flip_left_right, flip_top_bottom };

// About the box's centre. Four quarter turns, or one each way, bring it back exactly.
Box turned(const Box& box, Turn turn);

// Turns all the cells as `box` turns.
Cells turned(const Cells& cells, const Box& box, Turn turn);

// Roughly the memory that the distinct nodes take.
std::uint64_t bytes_held(const Cells& cells);

// The same for the nodes that are not shared with `others`, in time by those that differ.
std::uint64_t bytes_apart(const Cells& cells, const Cells& others);

}  // namespace lightcone
