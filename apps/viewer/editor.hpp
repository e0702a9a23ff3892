#pragma once

#include <optional>

#include "apps/viewer/playback.hpp"
#include "apps/viewer/view.hpp"

namespace lightcone {

enum class Tool { draw, erase, select, pan };

// The tools that work on the cells with the pointer, and the selection. While a gesture lasts,
// its outcome is previewed in the universe itself; the gesture's end makes it one step of undo.
class Editor {
 public:
  enum class State { idle, drawing, selecting, moving, panning, pasting, panning_to_paste };

  // `grab` is a press of a button that always pans.
  enum class Event { press, grab, move, release, cancel, finish, paste };

  Editor(Player& player, Playback& playback, View& view, std::function<void(const std::string&)> hint);

  void send(Event event, Pixel pointer);
  void cancel() { machine_.send(Event::cancel); }

  // Keeps what a gesture has done so far, and ends it.
  void finish() { machine_.send(Event::finish); }
  State state() const { return machine_.state(); }

  // The cells, whose box this is, follow the pointer until a click. Throws an InputError where the
  // grid is too small for them.
  void paste(const Cells& cells, const Box& box);

  // Of the cells being carried, or else of the selection, or else of everything.
  void turn(Turn turn);

  // Changes the cells as one step of undo.
  void apply(Universe::Change change);

  void select(const std::optional<Box>& box) { selection_ = box; }
  const std::optional<Box>& selection() const { return selection_; }
  bool over_selection() const;
  Pixel pointer() const { return pointer_; }
  BigPoint cell() const { return view_.camera().cell_at({pointer_.x + 0.5, pointer_.y + 0.5}); }

  Tool tool = Tool::draw;
  int pen = 1;  // the state to draw

 private:
  using Machine = StateMachine<State, Event, Editor>;
  static std::span<const Machine::Row> table();

  bool pen_tool() const { return tool == Tool::draw || tool == Tool::erase; }
  bool can_draw() const { return pen_tool() && view_.camera().zoom() >= 0; }
  bool select_tool() const { return tool == Tool::select; }
  bool can_move() const { return select_tool() && over_selection(); }
  bool on_new_cell() const { return cell() != last_cell_; }
  bool only_clicked() const { return !left_first_cell_; }

  void begin();
  void hold() { playback_.send(Playback::Event::hold); }
  void commit();
  void discard();
  void suggest_zoom() { hint_("Zoom in to draw"); }
  void extend_stroke();
  void extend_selection();
  void deselect() { selection_.reset(); }
  void restore_selection() { selection_ = selection_before_; }
  void lift_selection();
  void centre_paste();
  void carry();
  void pan();

  const Topology& topology() const { return player_.frame().rule.topology; }
  Box kept_on_grid(Box box) const;
  void require_room(const Box& box) const;

  Player& player_;
  Playback& playback_;
  View& view_;
  std::function<void(const std::string&)> hint_;
  Pixel pointer_;
  Pixel last_pointer_;
  BigPoint first_cell_;
  BigPoint last_cell_;
  bool left_first_cell_ = false;
  Cells stroke_;  // in the pen's state
  std::optional<Box> selection_;
  std::optional<Box> selection_before_;
  Box cargo_box_;  // as turned, with the pointer at the first cell
  Machine machine_;
};

}  // namespace lightcone
