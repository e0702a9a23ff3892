#include "apps/viewer/viewer.hpp"

#include <fmt/core.h>

#include "apps/viewer/clipboard.hpp"
#include "apps/viewer/commands.hpp"
#include "apps/viewer/failure.hpp"
#include "apps/viewer/numbers.hpp"
#include "core/formats/builtin_patterns.hpp"
#include "core/formats/comments.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

using namespace std::chrono_literals;

std::string require_clipboard(const Desktop& desktop) {
  std::string text = desktop.read_clipboard();
  if (text.empty())
    throw InputError("the clipboard has no text, or too much to take; open a large pattern as a file");
  return text;
}

}  // namespace

Viewer::Opening::Opening(Universe& universe) : extent(universe.extent()), topology(universe.rule().topology) {
  Description lines;
  for (const std::string& line : universe.pattern().comments)
    lines.emplace_back("", Comment::parse(line).text);
  notes = std::make_shared<const Description>(std::move(lines));
}

Viewer::Viewer(Universe universe, const std::string& source, ReadOptions reading, Desktop system)
    : Viewer(Opening(universe), std::move(universe), source, std::move(reading), std::move(system)) {}

Viewer::Viewer(const Opening& opening, Universe&& universe, const std::string& source, ReadOptions reading,
               Desktop system)
    : reading_(std::move(reading)),
      desktop(std::move(system)),
      player(std::move(universe), {desktop.wake, [this](const std::string& why) { complain(why); },
                                   [this](const std::string& why) {
                                     playback.send(Playback::Event::pause);
                                     complain(why);
                                   }}) {
  reading_.rule.reset();  // it was for the first pattern
  if (reading_.memory == 0) reading_.memory = default_memory_budget();
  adopt(source, opening);
  populations.record(frame().generation, frame().population);
  refresh_title();
}

bool Viewer::update(Clock::time_point now) {
  const bool had_cells = frame().box.has_value();
  bool changed = view.animating() || exporter.busy();
  if (player.collect()) {
    changed = true;
    populations.record(frame().generation, frame().population);
    editor.pen = std::min(editor.pen, frame().rule.states() - 1);
    if (!frame().box && player.caught_up() && playback.mode() == Playback::Mode::running) {
      playback.send(Playback::Event::pause);
      tell(had_cells ? "All the cells have died" : "There are no cells: draw some, or pick a pattern");
    }
  }
  while (!waiting_keys_.empty() && player.jobs_collected() >= awaited_job_) {
    const Command& command = *command_for_key(waiting_keys_.front());
    waiting_keys_.pop_front();
    if (dialog == Dialog::none) command.run(*this);
  }
  attempt([this] {
    if (const std::optional<std::string> outcome = exporter.collect()) tell(*outcome);
  });
  changed |= analyst.collect();
  changed |= std::exchange(kept_waiting_, now >= end_of_patience()) != (now >= end_of_patience());
  if (notice && now >= notice->expires) {
    notice.reset();
    changed = true;
  }
  view.update(now, frame().box);
  send_outlook();
  refresh_title();
  return changed;
}

void Viewer::send_outlook() {
  if (std::exchange(outlook_sent_, view.outlook()) != view.outlook()) player.look(view.outlook());
}

Clock::time_point Viewer::next_update() const {
  if (view.animating()) return Clock::now();
  constexpr Clock::time_point never = Clock::time_point::max();
  return std::min(notice ? notice->expires : never, kept_waiting_ ? never : end_of_patience());
}

Clock::time_point Viewer::end_of_patience() const {
  return player.caught_up() ? Clock::time_point::max() : player.behind_since() + 400ms;
}

// A running universe keeps one title, since a window manager is slow to redraw it.
void Viewer::refresh_title() {
  if (dialog == Dialog::unsaved) title_ = "Save your drawing? - Lightcone";
  if (dialog == Dialog::unsaved || !player.caught_up()) return;
  const bool moving = playback.running() || playback.travelling();
  title_ = fmt::format("{}{} - {} - Lightcone", name_, frame().unsaved ? "*" : "",
                       moving ? "running" : "generation " + readable(frame().generation));
}

bool Viewer::press(const std::string& key) {
  const Command* command = command_for_key(key);
  if (command == nullptr) return false;
  if (player.jobs_collected() < awaited_job_) {
    waiting_keys_.push_back(key);
  } else {
    command->run(*this);
  }
  return true;
}

void Viewer::attempt(const std::function<void()>& action) {
  if (const std::optional<std::string> failure = failure_of(action)) complain(*failure);
}

void Viewer::tell(std::string text) { notice = {std::move(text), false, Clock::now() + 4s}; }

void Viewer::ask(std::function<std::function<void()>(Universe&)> question) {
  player.post([this, question = std::move(question)](Universe& universe) {
    player.reply([this, answer = question(universe)] { attempt(answer); });
  });
  awaited_job_ = player.jobs_posted();
}

void Viewer::unless_unsaved(std::function<void()> action) {
  editor.finish();
  ask([this, action = std::move(action)](Universe& universe) -> std::function<void()> {
    if (!universe.unsaved()) return action;
    return [this, action] {
      playback.send(Playback::Event::pause);
      after_question_ = action;
      dialog = Dialog::unsaved;
    };
  });
}

void Viewer::discard_drawing() {
  dialog = Dialog::none;
  if (after_question_) std::exchange(after_question_, nullptr)();
}

void Viewer::cancel_dialog() {
  dialog = Dialog::none;
  after_question_ = nullptr;
}

void Viewer::open_with(const std::string& source, const Loader& load) {
  unless_unsaved([this, source, load] {
    playback.send(Playback::Event::pause);
    ask([this, source, load, reading = reading_beside_pattern()](Universe& universe) {
      player.replace(Universe(load(universe, reading), universe.options()));
      return [this, source, opening = Opening(universe)] { adopt(source, opening); };
    });
  });
}

// A pattern's rule table may lie beside it, and is needed again for a paste or a change of grid.
ReadOptions Viewer::reading_beside_pattern() const {
  ReadOptions reading = reading_;
  reading.rule_folders.push_back(pattern_folder_);
  return reading;
}

void Viewer::name_from(const std::filesystem::path& path) {
  name_ = (path.extension() == ".gz" ? path.stem() : path).stem().string();
  if (path.has_parent_path()) folder_ = path.parent_path();
}

void Viewer::adopt(const std::string& source, const Opening& opening) {
  name_from(source);
  pattern_folder_ = folder_;
  notes_ = opening.notes;
  view.fit(opening.extent, opening.topology);
  saved_to_.reset();
  notice.reset();
  populations = {};
  editor.select(std::nullopt);
  if (visible.analysis) toggle_analysis();
}

void Viewer::open(const std::filesystem::path& path) {
  open_with(path.string(),
            [path](const Universe&, const ReadOptions& reading) { return load_pattern(path, reading); });
}

void Viewer::open_builtin(std::string_view name) {
  const BuiltinPattern& builtin = *find_builtin_pattern(name);
  open_with(std::string(builtin.name), [&builtin](const Universe&, const ReadOptions& reading) {
    return parse_pattern(builtin.rle, builtin.name, reading);
  });
}

void Viewer::open_clipboard() {
  open_with("clipboard", [text = require_clipboard(desktop)](const Universe&, const ReadOptions& reading) {
    return parse_pattern(text, "the clipboard", reading);
  });
}

void Viewer::open_blank() {
  open_with("untitled", [](const Universe& universe, const ReadOptions&) {
    return Pattern{{}, universe.rule()};
  });
}

void Viewer::open_soup(const Soup& soup) {
  open_with("soup", [soup](const Universe& universe, const ReadOptions& reading) {
    return make_soup(soup, universe.rule(), reading.memory);
  });
}

void Viewer::quit() {
  unless_unsaved([this] { finished_ = true; });
}

void Viewer::save() {
  dialog = saved_to_ ? Dialog::none : Dialog::save;
  if (saved_to_) save_as(*saved_to_);
}

void Viewer::save_as(const std::filesystem::path& path) {
  // Should the write fail, whatever waited on it is dropped.
  ask([this, path, then = std::exchange(after_question_, nullptr)](Universe& universe) {
    const Pattern& pattern = then ? universe.drawing() : universe.pattern();
    save_pattern(pattern, path);
    if (then || universe.shows_drawing()) universe.mark_drawing_saved();
    return [this, path, then, generation = pattern.generation] {
      name_from(path);
      saved_to_ = path;
      tell(fmt::format("Saved generation {} to {}", readable(generation), path.string()));
      if (then) then();
    };
  });
}

void Viewer::export_picture(PictureOptions options, const std::filesystem::path& path) {
  options.style = view.style;
  ask([this, options = std::move(options), path](Universe& universe) mutable {
    options.simulation = universe.options();
    return [this, options, path, pattern = universe.pattern()] { exporter.start(pattern, options, path); };
  });
}

void Viewer::toggle_analysis() {
  visible.analysis = !visible.analysis;
  if (!visible.analysis) return analyst.cancel();
  editor.finish();
  ask([this](Universe& universe) {
    return [this, pattern = universe.pattern(), options = universe.options()] {
      if (visible.analysis) analyst.start(pattern, options);
    };
  });
}

void Viewer::set_rule(const std::string& text) {
  editor.finish();
  editor.select(std::nullopt);
  ask([this, text, reading = reading_beside_pattern()](Universe& universe) {
    universe.set_rule(resolve_rule(text, reading));
    return [this, name = universe.rule().name()] { tell("The rule is now " + name); };
  });
}

const Box& Viewer::require_selection() const {
  if (!editor.selection())
    throw UsageError("nothing is selected: choose Select (F4) and drag over some cells");
  return *editor.selection();
}

void Viewer::fill_selection(Soup soup) {
  const Box& box = require_selection();
  soup.width = clamp_to_int64(box.width, 1, coordinate_limit);
  soup.height = clamp_to_int64(box.height, 1, coordinate_limit);
  editor.apply([box, soup, memory = reading_.memory](const Pattern& pattern) {
    return overlaid(cleared(pattern.cells, box), make_soup(soup, Rule(), memory).cells.moved(box.corner()));
  });
}

void Viewer::select_all() {
  editor.tool = Tool::select;
  ask([this](Universe& universe) { return [this, box = universe.extent()] { editor.select(box); }; });
}

void Viewer::copy(bool and_clear) {
  const std::optional<Box> box = and_clear ? require_selection() : editor.selection();
  ask([this, box, and_clear](Universe& universe) {
    const Cells piece = box ? cropped(universe.pattern().cells, *box) : universe.pattern().cells;
    const std::string text = text_to_copy(piece, universe.rule());
    if (and_clear) universe.edit([&](const Pattern& pattern) { return cleared(pattern.cells, *box); });
    return [this, text, count = piece.population()] {
      desktop.write_clipboard(text);
      tell(fmt::format("Copied {} {} as RLE", readable(count), count == 1 ? "cell" : "cells"));
    };
  });
}

void Viewer::paste() {
  ask([this, text = require_clipboard(desktop), reading = reading_beside_pattern()](Universe& universe) {
    const Pattern pattern = parse_pattern(text, "the clipboard", reading);
    const Cells cells = cells_to_paste(pattern, universe.rule());
    const bool foreign = pattern.rule.name() != universe.rule().name() && pattern.rule != Rule{};
    const std::string hint =
        foreign ? "It was made for " + pattern.rule.name() : "> rotates, X flips and Esc cancels";
    return [this, cells, box = cells.bounding_box().value_or(Box{}), hint] {
      editor.paste(cells, box);
      tell("Click to place it. " + hint);
    };
  });
}

void Viewer::clear(bool inside) {
  editor.apply([box = require_selection(), inside](const Pattern& pattern) {
    return inside ? cleared(pattern.cells, box) : cropped(pattern.cells, box);
  });
}

void Viewer::fit() {
  ask([this](Universe& universe) {
    return [this, box = universe.extent(), grid = universe.rule().topology] { view.fit(box, grid); };
  });
}

void Viewer::reset() {
  playback.send(Playback::Event::pause);
  ask([this](Universe& universe) {
    const bool had_edits = !universe.timeline().edits().empty();
    universe.reset();
    return [this, had_edits] {
      if (had_edits) tell("Back at the start. Ctrl+Z brings back your later edits");
    };
  });
}

void Viewer::undo_or_redo(bool undo) {
  playback.send(Playback::Event::pause);
  editor.select(std::nullopt);
  player.post([undo](Universe& universe) { undo ? universe.undo() : universe.redo(); });
}

void Viewer::escape() {
  const bool gesturing = editor.state() != Editor::State::idle;
  if (scrubber.dragging()) {
    scrubber.send(Scrubber::Event::cancel);
  } else if (!gesturing && notice && notice->is_error) {
    notice.reset();
  } else if (!gesturing && (visible.help || visible.notes)) {
    visible.help = visible.notes = false;
  } else if (!gesturing && visible.analysis) {
    toggle_analysis();
  } else if (gesturing || editor.selection()) {
    editor.cancel();
  } else {
    visible.key_hints = false;
    playback.send(Playback::Event::pause);
  }
}

}  // namespace lightcone
