#pragma once

#include "core/engines/engine.hpp"

namespace lightcone {

// Base of engines that keep bitmaps at 64-bit coordinates. It reads their cells by a walk over
// those bitmaps.
class FlatEngine : public Engine {
 public:
  Cells snapshot() override;
  void for_each_block(const BigPoint& from, const Rect& area, const BlockVisitor& visit) final;
  std::vector<Rect> active_areas(const BigPoint& from, const Rect& area) final;

 protected:
  // `origin` is where the engine's own (0, 0) lies in the universe.
  FlatEngine(EngineSetup setup, BigPoint origin);

  const EngineSetup& setup() const { return setup_; }
  const Kernel& kernel() const { return *setup_.kernel; }
  const BigPoint& origin() const { return origin_; }
  Pages& scratch(int worker) { return scratch_[worker]; }

  // These two use the engine's own coordinates. The blocks cover every cell of `area` that is not
  // empty, once.
  virtual void for_each_own_block(const Rect& area, const BlockVisitor& visit) const = 0;
  virtual std::vector<Rect> own_active_areas() const = 0;

 private:
  // An area that is measured from `from` in the engine's coordinates, and what to add to get back.
  std::pair<Rect, Point> to_own(const BigPoint& from, const Rect& area) const;

  EngineSetup setup_;
  BigPoint origin_;
  std::vector<Pages> scratch_;
};

}  // namespace lightcone
