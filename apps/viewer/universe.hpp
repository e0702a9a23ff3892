#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "apps/viewer/cargo.hpp"
#include "apps/viewer/timeline.hpp"
#include "core/simulation.hpp"

namespace lightcone {

// What the viewer has open: a pattern that can run, go back and be edited. A call that throws
// leaves it holding a whole generation, and an edit that throws changes nothing.
class Universe {
 public:
  using Change = std::function<Cells(const Pattern&)>;

  // The timeline and undo together keep within a quarter of the options' memory, and 2 GiB.
  Universe(Pattern start, SimulationOptions options);

  const SimulationOptions& options() const { return options_; }
  const Timeline& timeline() const { return timeline_; }
  const Rule& rule() const { return simulation_ ? simulation_->rule() : present_->pattern->rule; }
  const BigInt& generation() const {
    return simulation_ ? simulation_->generation() : present_->generation();
  }
  const std::string& engine_name() const { return engine_name_; }
  bool runs_on_tree() { return simulation_ && simulation_->engine().holds_tree(); }

  const Pattern& pattern() { return *present().pattern; }
  const BigInt& population() { return figures().population; }
  const std::optional<Box>& bounding_box() { return figures().box; }
  std::optional<Box> extent();  // with the marks of a History rule
  CellImage read(const PixelRegion& region);
  std::vector<Rect> active_areas(const PixelRegion& region);  // from its corner

  // Goes forwards or back along the timeline, through its edits, until `goal` or the stop.
  void seek(const BigInt& goal, const StopCondition& stop = {});

  // Goes back to the start. Later edits are set aside, and `undo` brings them back.
  void reset();

  // Shows the change applied to the cells as they were before the first preview. Previews end
  // with `commit`, as one step of undo, or with `discard`.
  void preview(const Change& change);
  void commit();
  void discard();

  // A cargo is shown by `read` alone, until `commit` puts it down or `discard` drops it.
  void pick_up(Cargo cargo) { cargo_ = std::move(cargo); }
  std::optional<Cargo>& cargo() { return cargo_; }

  void edit(const Change& change) {
    preview(change);
    commit();
  }

  // Cells in states that the rule lacks are dropped.
  void set_rule(const Rule& rule);

  bool can_undo() const { return !undone_by_.empty(); }
  bool can_redo() const { return !redone_by_.empty(); }
  void undo() { travel(undone_by_, redone_by_); }
  void redo() { travel(redone_by_, undone_by_); }

  // The pattern as it was when last drawn on. Only that generation holds the drawing, so saving
  // another leaves it unsaved.
  bool unsaved() const { return drawing_ && drawing_ != saved_drawing_.lock(); }
  const Pattern& drawing() { return drawing_ ? *drawing_ : pattern(); }
  bool shows_drawing() const;
  void mark_drawing_saved() { saved_drawing_ = drawing_; }

 private:
  struct Version {
    Timeline timeline;
    Moment present;
    std::shared_ptr<const Pattern> drawing;
    std::uint64_t bytes = present.bytes;  // less what it shares with the next version
  };

  struct Figures {
    BigInt population;
    std::optional<Box> box;
  };

  const Moment& present();
  const Figures& figures();
  void show(Moment moment);
  void start_simulation(const Moment& moment);
  void advance(const BigInt& goal, const StopCondition& stop);
  void keep_present();
  void push_version(std::deque<Version>& versions, const Moment& moment) const;
  void remember(const Moment& before);
  void travel(std::deque<Version>& from, std::deque<Version>& to);

  SimulationOptions options_;
  std::uint64_t budget_;  // for the timeline, and as much again for undo

  // At least one of these is set. Edits need only cells, so an engine is not made until a step.
  std::optional<Moment> present_;
  std::optional<Simulation> simulation_;

  Timeline timeline_;
  std::optional<Moment> before_preview_;
  std::optional<Cargo> cargo_;
  std::deque<Version> undone_by_;
  std::deque<Version> redone_by_;
  std::shared_ptr<const Pattern> drawing_;
  std::weak_ptr<const Pattern> saved_drawing_;
  std::optional<BigInt> waypoint_;  // a generation to keep on the way to the goal

  std::optional<Figures> figures_;
  std::string engine_name_;
  RegionReader reader_;
  Unmarker unmarker_;
  double seconds_since_kept_ = 0;
  double seconds_to_keep_ = 0;
};

}  // namespace lightcone
