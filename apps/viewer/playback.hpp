#pragma once

#include "apps/viewer/player.hpp"
#include "apps/viewer/state_machine.hpp"

namespace lightcone {

// Whether the universe is running. A gesture such as a stroke holds it still, and then it carries on.
class Playback {
 public:
  enum class Mode { paused, running, held_paused, held_running };
  enum class Event { toggle, pause, step_one, step, step_back, go_to, change_speed, hold, let_go };

  explicit Playback(Player& player);

  void send(Event event) { machine_.send(event); }
  void go_to(const BigInt& generation);
  void set_speed(Speed speed);

  Mode mode() const { return machine_.state(); }
  bool running() const { return mode() == Mode::running || mode() == Mode::held_running; }
  Speed speed() const { return speed_; }

  // On the way to a generation that takes a while to reach.
  bool travelling() const { return player_.frame().goal.has_value(); }

 private:
  using Machine = StateMachine<Mode, Event, Playback>;
  static std::span<const Machine::Row> table();

  void start() { player_.run(speed_); }
  void stop() { player_.pause(); }
  void advance_one() { player_.step(1); }
  void advance_step() { player_.step(speed_); }
  void retreat_one() { player_.step(-1); }
  void travel() { player_.go_to(destination_); }

  Player& player_;
  Speed speed_;
  BigInt destination_;
  Machine machine_;
};

// The timeline's slider. A drag keeps the range that it began with, and Escape puts it back.
class Scrubber {
 public:
  enum class State { resting, dragging };
  enum class Event { press, move, release, cancel };

  Scrubber(const Player& player, Playback& playback);

  // `place` is the pointer's, from 0 at the slider's left end to 1 at its right.
  void send(Event event, double place = 0);

  bool dragging() const { return machine_.state() == State::dragging; }

  // Where the knob belongs.
  const BigInt& generation() const { return dragging() ? chosen_ : player_.frame().generation; }
  double place_of(const BigInt& generation) const;
  BigInt generation_at(double place) const;

 private:
  using Machine = StateMachine<State, Event, Scrubber>;
  static std::span<const Machine::Row> table();

  const BigInt& first() const { return dragging() ? first_ : player_.frame().first; }
  const BigInt& last() const { return dragging() ? last_ : player_.frame().furthest; }

  bool has_past() const { return last() > first(); }
  bool moved() const { return generation_at(place_) != chosen_; }
  void grab();
  void follow_pointer();
  void spring_back() { playback_.go_to(grabbed_at_); }

  const Player& player_;
  Playback& playback_;
  double place_ = 0;
  BigInt first_;
  BigInt last_;
  BigInt grabbed_at_;
  BigInt chosen_;
  Machine machine_;
};

}  // namespace lightcone
