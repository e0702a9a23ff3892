#pragma once

// The whole viewer but for its window: what panels show, and what keys and buttons do.

#include <deque>
#include <filesystem>

#include "apps/viewer/analyst.hpp"
#include "apps/viewer/editor.hpp"
#include "apps/viewer/exporter.hpp"
#include "apps/viewer/population_log.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/pattern/soup.hpp"

namespace lightcone {

// What the viewer needs of a window system.
struct Desktop {
  std::function<void()> wake;  // from any thread: `update` has work to do
  std::function<std::string()> read_clipboard;
  std::function<void(const std::string&)> write_clipboard;
  std::function<void()> toggle_full_screen;
};

struct Notice {
  std::string text;
  bool is_error = false;
  Clock::time_point expires = Clock::time_point::max();
};

enum class Dialog { none, open, save, export_picture, go_to, random_fill, unsaved };

struct VisiblePanels {
  bool library = false;
  bool graph = false;
  bool analysis = false;
  bool help = false;
  bool key_hints = false;
  bool notes = false;
};

class Viewer {
 public:
  // `source` is what the user called the pattern.
  Viewer(Universe universe, const std::string& source, ReadOptions reading, Desktop system);

  // Takes in what the other threads have done. Returns whether there is anything new to show.
  bool update(Clock::time_point now);

  // Asks the player for a new frame, if the view has changed.
  void send_outlook();

  // When `update` next has work to do, unless something wakes it.
  Clock::time_point next_update() const;

  // Runs the command for a key such as "Ctrl+S". Returns whether there is one.
  bool press(const std::string& key);

  // Shows what `action` throws as a notice.
  void attempt(const std::function<void()>& action);
  void tell(std::string text);

  const Frame& frame() const { return player.frame(); }
  const std::string& name() const { return name_; }
  const std::shared_ptr<const Description>& notes() const { return notes_; }
  const std::filesystem::path& folder() const { return folder_; }
  const std::string& title() const { return title_; }
  bool finished() const { return finished_; }

  // Whether a job, such as opening a large file, has gone on for long enough to tell the user.
  bool kept_waiting() const { return kept_waiting_; }

  // These ask first where drawing would be lost.
  void open(const std::filesystem::path& path);
  void open_builtin(std::string_view name);
  void open_clipboard();
  void open_blank();
  void open_soup(const Soup& soup);
  void quit();

  // The answers to that question are these two and `save_as`, which then saves the drawing.
  bool asking_to_save() const { return after_question_ != nullptr; }
  void discard_drawing();
  void cancel_dialog();

  // To where it last saved, or else it asks.
  void save();
  void save_as(const std::filesystem::path& path);
  void export_picture(PictureOptions options, const std::filesystem::path& path);

  void set_rule(const std::string& text);
  void fill_selection(Soup soup);
  void toggle_analysis();
  void select_all();
  void copy(bool and_clear);
  void paste();
  void clear(bool inside);
  void fit();
  void reset();
  void undo_or_redo(bool undo);

  // Backs out of the innermost thing: a drag, an error, a panel or the selection.
  void escape();

 private:
  using Loader = std::function<Pattern(const Universe&, const ReadOptions&)>;

  // What the interface needs of a universe that has just been opened.
  struct Opening {
    explicit Opening(Universe& universe);

    std::shared_ptr<const Description> notes;
    std::optional<Box> extent;
    Topology topology;
  };

  Viewer(const Opening& opening, Universe&& universe, const std::string& source, ReadOptions reading,
         Desktop system);

  void complain(std::string text) { notice = {std::move(text), true}; }

  // Runs `question` on the player's thread, and then what it returns on this one. Keys wait for
  // that, so that they act in the order that they were pressed.
  void ask(std::function<std::function<void()>(Universe&)> question);
  void unless_unsaved(std::function<void()> action);
  void open_with(const std::string& source, const Loader& load);
  ReadOptions reading_beside_pattern() const;
  void name_from(const std::filesystem::path& path);
  void adopt(const std::string& source, const Opening& opening);
  Clock::time_point end_of_patience() const;
  const Box& require_selection() const;
  void refresh_title();

  ReadOptions reading_;
  std::string name_;
  std::shared_ptr<const Description> notes_;
  std::filesystem::path folder_ = ".";  // for dialogs
  std::filesystem::path pattern_folder_;
  std::optional<std::filesystem::path> saved_to_;
  std::string title_;
  std::function<void()> after_question_;
  std::uint64_t awaited_job_ = 0;
  std::deque<std::string> waiting_keys_;
  std::optional<Outlook> outlook_sent_;
  bool kept_waiting_ = false;
  bool finished_ = false;

 public:
  const Desktop desktop;
  Player player;
  Playback playback{player};
  Scrubber scrubber{player, playback};
  View view;
  Editor editor{player, playback, view, [this](const std::string& hint) { tell(hint); }};
  Exporter exporter{desktop.wake};
  PopulationLog populations;
  Analyst analyst{desktop.wake};
  VisiblePanels visible;
  Dialog dialog = Dialog::none;
  std::optional<Notice> notice;
};

}  // namespace lightcone
