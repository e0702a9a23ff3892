#pragma once

#include <stdexcept>

#include "core/engines/engine.hpp"

namespace lightcone {

// Stands in for an engine until the first step, so that describing or converting a pattern loads none.
class RestingCells final : public Engine {
 public:
  RestingCells(std::string_view name, Cells cells) : name_(name), cells_(std::move(cells)) {}

  std::string_view name() const override { return name_; }
  void advance(Progress& /*progress*/) override { throw std::logic_error("resting cells cannot advance"); }
  BigInt population() override { return cells_.population(); }
  std::optional<Box> bounding_box() override { return cells_.bounding_box(); }
  Cells snapshot() override { return cells_; }
  bool holds_tree() const override { return true; }

  void for_each_block(const BigPoint& from, const Rect& area, const BlockVisitor& visit) override {
    cells_.for_each_block(from, area, visit);
  }

 private:
  std::string_view name_;
  Cells cells_;
};

}  // namespace lightcone
