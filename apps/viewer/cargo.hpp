#pragma once

#include "core/pattern/edit.hpp"
#include "core/pattern/region.hpp"

namespace lightcone {

// Cells in hand: a paste, or what a selection held. They are only drawn over the rest until they are
// put down, so carrying them takes time by the pixels and not by the cells.
class Cargo {
 public:
  static Cargo lifted(const Cells& all, const Box& box) {
    return {cleared(all, box), cropped(all, box), box};
  }

  // `box` holds the cells.
  Cargo(Cells beneath, Cells cells, Box box)
      : beneath_(std::move(beneath)), cells_(std::move(cells)), box_(std::move(box)) {}

  void turn(Turn turn);
  void move_to(const BigPoint& corner);

  // Whether it has been turned or moved, and so has anything to put down.
  bool handled() const { return handled_; }
  Cells put_down() const { return overlaid(beneath_, cells_); }

  CellImage read(RegionReader& reader, const PixelRegion& region);

 private:
  Cells beneath_;
  Cells cells_;
  Box box_;
  bool handled_ = false;
  CellImage beneath_as_read_;
};

}  // namespace lightcone
