#pragma once

// The thread that owns the universe. The interface posts jobs to it and never waits; it answers
// with frames and with replies, which the interface picks up when it is ready. It steps in short
// slices, and a posted job cuts a slice short, so jobs are prompt at any speed.

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "apps/viewer/speed.hpp"
#include "apps/viewer/universe.hpp"
#include "render/camera.hpp"
#include "render/trails.hpp"

namespace lightcone {

// What the interface wants to see.
struct Outlook {
  Camera camera;
  const Theme* theme = themes().data();
  bool follow = false;
  bool active_areas = false;

  friend bool operator==(const Outlook&, const Outlook&) = default;
};

// All that the interface shows of the universe at one instant.
struct Frame {
  Exposure exposure;
  Rule rule;
  std::string engine;
  BigInt generation;
  BigInt population;
  std::optional<Box> box;
  std::vector<Rect> active_areas;  // from the corner of the exposure
  BigInt first;                    // the timeline's ends
  BigInt furthest;
  std::vector<BigInt> edits;
  std::optional<BigInt> goal;  // of a journey that is under way
  std::optional<BigInt> rate;  // generations a second, as measured
  bool can_undo = false;
  bool can_redo = false;
  bool unsaved = false;
  std::uint64_t serial = 0;
};

class Player {
 public:
  using Job = std::function<void(Universe&)>;

  // A job with a topic replaces one of the same topic that is last in the queue.
  enum class Topic { none, preview, scrub };

  // `wake` is called on the player's thread when there is something to collect. The other two are
  // called from `collect`.
  struct Listeners {
    std::function<void()> wake;
    std::function<void(const std::string&)> job_failed;
    std::function<void(const std::string&)> halted;  // a run could not go on
  };

  Player(Universe universe, Listeners listeners);
  ~Player();

  void post(Job job, Topic topic = Topic::none);

  // For a job to call: `action` runs on the interface's thread.
  void reply(std::function<void()> action) { unsent_replies_.push_back(std::move(action)); }

  // For a job to call: swaps in another universe.
  void replace(Universe universe);

  void run(Speed speed);
  void pause();                          // and give up any journey
  void step(const BigInt& generations);  // back if negative
  void step(Speed speed);
  void go_to(const BigInt& generation);
  void look(const Outlook& outlook);

  // Runs the replies and takes the newest frame. Returns whether there was either.
  bool collect();
  const Frame& frame() const { return *frame_; }

  // Whether the frame shows the outcome of every job.
  bool caught_up() const { return jobs_collected_ == jobs_posted_; }

  // While it has not caught up: when the frame last did, or last took in a job.
  Clock::time_point behind_since() const { return behind_since_; }
  std::uint64_t jobs_posted() const { return jobs_posted_; }
  std::uint64_t jobs_collected() const { return jobs_collected_; }

 private:
  void work();
  bool wait_for_work(std::deque<std::pair<Job, Topic>>& jobs);
  void set_out(const BigInt& goal);
  void play();
  void pursue_goal(const StopCondition& stop);
  void run_flat_out();
  void halt(const std::string& why);
  std::unique_ptr<const Frame> make_frame();
  void publish();
  std::optional<BigInt> measure_rate();
  StopCondition slice() const;

  Listeners listeners_;

  // The interface's own.
  std::unique_ptr<const Frame> frame_;
  std::uint64_t jobs_posted_ = 0;
  std::uint64_t jobs_collected_ = 0;
  Clock::time_point behind_since_;

  // Shared, under the mutex.
  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::deque<std::pair<Job, Topic>> jobs_;
  std::vector<std::function<void()>> replies_;
  std::unique_ptr<const Frame> newest_frame_;
  std::uint64_t jobs_published_ = 0;
  Clock::time_point published_at_;
  std::optional<Outlook> new_outlook_;
  bool quitting_ = false;
  std::atomic<bool> interrupt_ = false;

  // The thread's own.
  Universe universe_;
  Outlook outlook_;
  Trails trails_;
  std::vector<std::function<void()>> unsent_replies_;
  std::optional<Speed> speed_;  // while running
  std::optional<BigInt> goal_;
  BigInt flat_out_step_ = 1;
  Clock::time_point next_step_;
  Clock::duration publishing_time_{};
  std::deque<std::pair<Clock::time_point, BigInt>> recent_generations_;
  std::uint64_t jobs_done_ = 0;
  std::uint64_t frames_made_ = 0;

  std::thread thread_;
};

}  // namespace lightcone
