#include "apps/viewer/universe.hpp"

#include "core/base/memory.hpp"

namespace lightcone {
namespace {

constexpr std::size_t most_undo_steps = 500;

std::uint64_t history_budget(const SimulationOptions& options) {
  return std::min((options.memory != 0 ? options.memory : default_memory_budget()) / 8,
                  std::uint64_t{1} << 30);
}

bool has_marks(const Rule& rule) { return rule.family() == Rule::Family::history; }

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace

Universe::Universe(Pattern start, SimulationOptions options)
    : options_(std::move(options)),
      budget_(history_budget(options_)),
      present_(Moment::of(std::move(start))),
      timeline_(*present_, budget_) {
  start_simulation(*present_);
}

const Moment& Universe::present() {
  if (!present_) {
    const Clock::time_point start = Clock::now();
    present_ = Moment::of(simulation_->snapshot());
    present_->engine = engine_name_;
    seconds_to_keep_ = seconds_since(start);
  }
  return *present_;
}

void Universe::show(Moment moment) {
  present_ = std::move(moment);
  simulation_.reset();
  figures_.reset();
  seconds_since_kept_ = 0;
}

void Universe::start_simulation(const Moment& moment) {
  SimulationOptions options = options_;
  options.first_choice = moment.engine;
  const Clock::time_point start = Clock::now();
  simulation_.emplace(*moment.pattern, options);
  engine_name_ = simulation_->engine_name();
  if (seconds_to_keep_ == 0) seconds_to_keep_ = seconds_since(start);  // the same work, the other way
}

const Universe::Figures& Universe::figures() {
  if (figures_) return *figures_;
  if (simulation_) return figures_.emplace(Figures{simulation_->population(), simulation_->bounding_box()});
  const Cells live = has_marks(rule()) ? unmarker_.live_cells(pattern().cells) : pattern().cells;
  return figures_.emplace(Figures{live.population(), live.bounding_box()});
}

std::optional<Box> Universe::extent() {
  return has_marks(rule()) ? pattern().cells.bounding_box() : bounding_box();
}

CellImage Universe::read(const PixelRegion& region) {
  if (cargo_) return cargo_->read(reader_, region);
  if (!simulation_) return reader_.read(pattern().cells, region);
  return reader_.read(simulation_->engine(), region, simulation_->workers());
}

std::vector<Rect> Universe::active_areas(const PixelRegion& region) {
  const Box cells{0, 0, BigInt(region.width) << region.scale, BigInt(region.height) << region.scale};
  return simulation_ ? simulation_->engine().active_areas(region.corner, cells.seen_from({}))
                     : std::vector<Rect>();
}

void Universe::seek(const BigInt& goal, const StopCondition& stop) {
  discard();
  const BigInt target = std::max(goal, timeline_.first());
  const bool back = target < generation();
  if (const Moment& nearest = timeline_.last_up_to(target); back || nearest.generation() > generation())
    show(nearest);

  // One step back is usually followed by more, which then start from close by.
  constexpr int run_up = 32;
  if (back) waypoint_ = target - run_up;
  if (waypoint_ && *waypoint_ > generation() && *waypoint_ < target) {
    advance(*waypoint_, stop);
    if (generation() != *waypoint_) return;
    if (seconds_since_kept_ > seconds_to_keep_) keep_present();
  }
  waypoint_.reset();
  advance(target, stop);
}

void Universe::advance(const BigInt& goal, const StopCondition& stop) {
  if (goal <= generation()) return;
  if (!simulation_) start_simulation(present());
  present_.reset();
  unmarker_ = {};
  figures_.reset();
  const Clock::time_point start = Clock::now();
  simulation_->advance(goal - generation(), {stop});
  seconds_since_kept_ += seconds_since(start);
  engine_name_ = simulation_->engine_name();
  timeline_.reach(generation());

  // Keeping the past takes a fortieth of the time at most.
  if (seconds_since_kept_ > std::max(0.01, 40 * seconds_to_keep_)) keep_present();
}

void Universe::keep_present() {
  Moment moment = present();
  moment.seconds = std::exchange(seconds_since_kept_, 0);
  timeline_.keep(std::move(moment));
}

void Universe::reset() {
  discard();
  const Moment start = timeline_.last_up_to(timeline_.first());
  if (!timeline_.edits().empty()) {
    remember(present());
    timeline_.rewrite(start);
  }
  show(start);
}

void Universe::preview(const Change& change) {
  cargo_.reset();
  const Moment before = before_preview_ ? *before_preview_ : present();
  Pattern after = *before.pattern;
  after.cells = change(*before.pattern);
  require_within_grid(after);
  before_preview_ = before;
  show({std::make_shared<const Pattern>(std::move(after))});
}

void Universe::commit() {
  if (const std::optional<Cargo> cargo = std::exchange(cargo_, std::nullopt); cargo && cargo->handled()) {
    preview([&](const Pattern&) { return cargo->put_down(); });
  }
  const std::optional<Moment> before = std::exchange(before_preview_, std::nullopt);
  if (!before) return;
  const Cells& old_cells = before->pattern->cells;
  const Cells& cells = pattern().cells;
  if (cells.root() == old_cells.root() && (cells.empty() || cells.origin() == old_cells.origin()))
    return show(*before);
  remember(*before);
  present_ = Moment::of(pattern());
  timeline_.rewrite(*present_);
  drawing_ = present_->pattern;
}

void Universe::discard() {
  cargo_.reset();
  if (const std::optional<Moment> before = std::exchange(before_preview_, std::nullopt)) show(*before);
}

void Universe::set_rule(const Rule& rule) {
  discard();
  if (rule == this->rule()) return;
  const Moment before = present();
  Pattern changed = *before.pattern;
  changed.cells = cells_for_rule(changed, rule);
  changed.rule = rule;
  const Moment after = Moment::of(std::move(changed));

  // An engine's refusal has to come now, while the old rule can still be kept.
  const bool carries_drawing = unsaved() && shows_drawing();
  show(before);
  start_simulation(after);
  remember(before);
  if (carries_drawing) drawing_ = after.pattern;
  present_ = after;
  figures_.reset();
  timeline_.rewrite(after);
}

void Universe::push_version(std::deque<Version>& versions, const Moment& moment) const {
  if (!versions.empty()) {
    // Edits of one generation share most of their nodes.
    const Moment& last = versions.back().present;
    versions.back().bytes =
        last.generation() != moment.generation()
            ? last.bytes
            : last.bytes_without_cells() + bytes_apart(last.pattern->cells, moment.pattern->cells);
  }
  versions.push_back({timeline_.edits_only(), moment, drawing_});
}

void Universe::remember(const Moment& before) {
  redone_by_.clear();
  push_version(undone_by_, before);
  std::uint64_t bytes = 0;
  for (const Version& version : undone_by_) bytes += version.bytes;
  while (undone_by_.size() > 1 && (bytes > budget_ || undone_by_.size() > most_undo_steps)) {
    bytes -= undone_by_.front().bytes;
    undone_by_.pop_front();
  }
}

void Universe::travel(std::deque<Version>& from, std::deque<Version>& to) {
  discard();
  if (from.empty()) return;
  push_version(to, present());
  timeline_ = std::move(from.back().timeline);
  drawing_ = std::move(from.back().drawing);
  show(std::move(from.back().present));
  from.pop_back();
  keep_present();
}

bool Universe::shows_drawing() const {
  return drawing_ && drawing_->generation == generation() &&
         timeline_.last_up_to(generation()).pattern == drawing_;
}

}  // namespace lightcone
