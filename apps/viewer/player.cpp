#include "apps/viewer/player.hpp"

#include <unordered_set>

#include "apps/viewer/failure.hpp"

namespace lightcone {
namespace {

using namespace std::chrono_literals;

// Read beyond the picture's edges, so that a pan has cells to show before the next frame comes.
constexpr int margin_pixels = 48;

// A long HashLife step is left to finish, unless the user has waited this long for something else.
constexpr Clock::duration longest_wait = 200ms;

// Where there are too many areas to outline, squares of a coarser lattice stand for them.
std::vector<Rect> few_enough(std::vector<Rect> areas) {
  constexpr std::size_t most = 1000;
  for (std::int64_t side = 128; areas.size() > most; side *= 2) {
    std::unordered_set<Point, PointHash> squares;
    for (const Rect& area : areas) squares.insert({floor_div(area.x, side), floor_div(area.y, side)});
    areas.clear();
    for (const Point square : squares) areas.push_back({square.x * side, square.y * side, side, side});
  }
  return areas;
}

}  // namespace

Player::Player(Universe universe, Listeners listeners)
    : listeners_(std::move(listeners)), universe_(std::move(universe)) {
  frame_ = make_frame();
  thread_ = std::thread(&Player::work, this);
}

Player::~Player() {
  {
    const std::lock_guard lock(mutex_);
    quitting_ = interrupt_ = true;
  }
  work_arrived_.notify_one();
  thread_.join();
}

void Player::post(Job job, Topic topic) {
  if (caught_up()) behind_since_ = Clock::now();
  const std::lock_guard lock(mutex_);
  if (topic != Topic::none && !jobs_.empty() && jobs_.back().second == topic) {
    jobs_.pop_back();
  } else {
    ++jobs_posted_;
  }
  jobs_.emplace_back(std::move(job), topic);
  interrupt_ = true;
  work_arrived_.notify_one();
}

void Player::replace(Universe universe) {
  universe_ = std::move(universe);
  goal_.reset();
  trails_.forget();
}

void Player::run(Speed speed) {
  post([this, speed](Universe&) {
    speed_ = speed;
    goal_.reset();
    flat_out_step_ = 1;
    next_step_ = Clock::now();
    recent_generations_.clear();
  });
}

void Player::pause() {
  post([this](Universe&) {
    speed_.reset();
    goal_.reset();
  });
}

void Player::step(const BigInt& generations) {
  post([this, generations](Universe& universe) {
    set_out(goal_.value_or(universe.generation()) + generations);
  });
}

void Player::step(Speed speed) {
  if (!speed.flat_out()) return step(speed.step());
  post([this](Universe&) { run_flat_out(); });
}

void Player::go_to(const BigInt& generation) {
  post([this, generation](Universe&) { set_out(generation); }, Topic::scrub);
}

void Player::look(const Outlook& outlook) {
  const std::lock_guard lock(mutex_);
  new_outlook_ = outlook;
  if (Clock::now() - published_at_ > longest_wait) interrupt_ = true;
  work_arrived_.notify_one();
}

bool Player::collect() {
  std::unique_lock lock(mutex_);
  const bool anything = newest_frame_ || !replies_.empty();
  if (newest_frame_) frame_ = std::move(newest_frame_);
  if (std::exchange(jobs_collected_, jobs_published_) != jobs_published_) behind_since_ = Clock::now();
  const std::vector<std::function<void()>> replies = std::exchange(replies_, {});
  lock.unlock();
  for (const auto& action : replies) action();
  return anything;
}

void Player::work() {
  for (std::deque<std::pair<Job, Topic>> jobs; wait_for_work(jobs); jobs.clear()) {
    for (const auto& job : jobs) {
      if (const auto failure = failure_of([&] { job.first(universe_); })) {
        goal_.reset();
        reply([this, why = *failure] { listeners_.job_failed(why); });
      }
      ++jobs_done_;
    }
    // After a job the frame goes out first, so that its effect shows at once.
    if (const auto failure = failure_of([&] { jobs.empty() ? play() : void(); })) halt(*failure);
    publish();
  }
}

bool Player::wait_for_work(std::deque<std::pair<Job, Topic>>& jobs) {
  std::unique_lock lock(mutex_);
  const auto wanted = [this] { return quitting_ || goal_ || new_outlook_ || !jobs_.empty(); };
  if (speed_) {
    work_arrived_.wait_until(lock, next_step_, wanted);
  } else {
    work_arrived_.wait(lock, wanted);
  }
  jobs.swap(jobs_);
  if (const std::optional<Outlook> outlook = std::exchange(new_outlook_, std::nullopt)) outlook_ = *outlook;
  interrupt_ = false;
  return !quitting_;
}

// Nothing interrupts the first slice, so that a short journey is over before the next job.
void Player::set_out(const BigInt& goal) {
  goal_ = std::max(goal, universe_.timeline().first());
  pursue_goal({.deadline = Clock::now() + longest_wait});
}

void Player::play() {
  const Clock::time_point now = Clock::now();
  if (speed_ && !goal_ && now >= next_step_) {
    const Clock::duration interval = Clock::duration(1s) / speed_->steps_per_second();
    next_step_ = std::max(next_step_ + interval, now);
    if (speed_->flat_out()) return run_flat_out();
    goal_ = universe_.generation() + speed_->step();
  }
  pursue_goal(slice());
}

void Player::pursue_goal(const StopCondition& stop) {
  if (goal_) universe_.seek(*goal_, stop);
  if (goal_ == universe_.generation()) goal_.reset();
}

// The step doubles for as long as it is quick. An engine that steps at a steady rate ends
// up filling each slice, and HashLife on a regular pattern speeds up without end.
void Player::run_flat_out() {
  const BigInt goal = universe_.generation() + flat_out_step_;
  const Clock::time_point start = Clock::now();
  universe_.seek(goal, slice());
  const Clock::duration taken = Clock::now() - start;
  const bool tree = universe_.runs_on_tree();
  if (tree && taken > 500ms) {
    flat_out_step_ = (flat_out_step_ + 1) / 2;
  } else if (universe_.generation() == goal && (!tree || taken < 100ms)) {
    flat_out_step_ = std::min<BigInt>(2 * flat_out_step_, power_of_two(1000));
  }
}

// Long enough that making frames takes a small share of the time.
StopCondition Player::slice() const {
  return {.interrupt = &interrupt_,
          .pause = Clock::now() + std::clamp<Clock::duration>(16 * publishing_time_, 30ms, 500ms)};
}

void Player::halt(const std::string& why) {
  speed_.reset();
  goal_.reset();
  reply([this, why] { listeners_.halted(why); });
}

std::optional<BigInt> Player::measure_rate() {
  const Clock::time_point now = Clock::now();
  if (!speed_ && !goal_) recent_generations_.clear();
  if (recent_generations_.empty() || recent_generations_.back().second != universe_.generation()) {
    recent_generations_.emplace_back(now, universe_.generation());
  }
  while (recent_generations_.size() > 2 && now - recent_generations_[1].first > 1s)
    recent_generations_.pop_front();
  const auto& [start, first] = recent_generations_.front();
  const auto& [end, last] = recent_generations_.back();
  const std::int64_t microseconds = (end - start) / 1us;
  if (microseconds < 200'000 || last < first) return std::nullopt;
  return BigInt(((last - first) * 1'000'000 + microseconds / 2) / microseconds);
}

std::unique_ptr<const Frame> Player::make_frame() {
  const Clock::time_point start = Clock::now();
  auto frame = std::make_unique<Frame>();
  frame->rule = universe_.rule();
  frame->engine = universe_.engine_name();
  frame->generation = universe_.generation();
  frame->population = universe_.population();
  frame->box = universe_.bounding_box();
  if (outlook_.follow && frame->box) outlook_.camera.follow(*frame->box);
  frame->exposure = trails_.expose(universe_.read(outlook_.camera.region(margin_pixels)), frame->generation,
                                   *outlook_.theme, frame->rule);
  if (outlook_.active_areas)
    frame->active_areas = few_enough(universe_.active_areas(frame->exposure.image.region));
  frame->first = universe_.timeline().first();
  frame->furthest = std::max(universe_.timeline().furthest(), frame->generation);
  frame->edits = universe_.timeline().edits();
  if (!speed_) frame->goal = goal_;
  frame->rate = measure_rate();
  frame->can_undo = universe_.can_undo();
  frame->can_redo = universe_.can_redo();
  frame->unsaved = universe_.unsaved();
  frame->serial = ++frames_made_;
  publishing_time_ = (3 * publishing_time_ + (Clock::now() - start)) / 4;
  return frame;
}

void Player::publish() {
  std::unique_ptr<const Frame> frame;
  if (const auto failure = failure_of([&] { frame = make_frame(); })) halt(*failure);
  {
    const std::lock_guard lock(mutex_);
    if (frame) newest_frame_ = std::move(frame);
    std::ranges::move(std::exchange(unsent_replies_, {}), std::back_inserter(replies_));
    jobs_published_ = jobs_done_;
    published_at_ = Clock::now();
  }
  listeners_.wake();
}

}  // namespace lightcone
