#pragma once

#include <array>
#include <deque>
#include <span>

namespace lightcone {

// Runs a table of rows (state, event, guard) -> (actions, next state). Guards and actions are
// member functions of the context. The first row that fits is taken, and an event with no row is
// ignored.
template <class State, class Event, class Context>
class StateMachine {
 public:
  struct Row {
    State from;
    Event event;
    bool (Context::*guard)() const;  // null: always
    std::array<void (Context::*)(), 3> actions;
    State to;
  };

  // The table and the context must outlive the machine.
  StateMachine(std::span<const Row> table, State start, Context& context)
      : table_(table), state_(start), context_(context) {}
  StateMachine(const StateMachine&) = delete;
  StateMachine& operator=(const StateMachine&) = delete;

  State state() const { return state_; }

  // An event that an action sends waits until that action's row is complete. Where an action
  // throws, the state stays as it was.
  void send(Event event) {
    waiting_.push_back(event);
    if (waiting_.size() > 1) return;
    try {
      for (; !waiting_.empty(); waiting_.pop_front()) take_row(waiting_.front());
    } catch (...) {
      waiting_.clear();
      throw;
    }
  }

 private:
  void take_row(Event event) {
    for (const Row& row : table_) {
      if (row.from != state_ || row.event != event) continue;
      if (row.guard != nullptr && !(context_.*row.guard)()) continue;
      for (const auto action : row.actions) {
        if (action != nullptr) (context_.*action)();
      }
      state_ = row.to;
      return;
    }
  }

  std::span<const Row> table_;
  State state_;
  Context& context_;
  std::deque<Event> waiting_;
};

}  // namespace lightcone
