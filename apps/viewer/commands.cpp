#include "apps/viewer/commands.hpp"

#include <algorithm>
#include <stdexcept>

#include "apps/viewer/viewer.hpp"

namespace lightcone {
namespace {

template <Dialog dialog>
void show(Viewer& viewer) {
  viewer.dialog = dialog;
}

template <Playback::Event event>
void play(Viewer& viewer) {
  viewer.playback.send(event);
}

template <int rungs>
void change_speed(Viewer& viewer) {
  viewer.playback.set_speed(Speed(viewer.playback.speed().rung() + rungs));
}

template <int steps>
void zoom(Viewer& viewer) {
  viewer.view.zoom(steps, viewer.view.camera().middle());
}

template <int right, int down>
void pan(Viewer& viewer) {
  const int stride = std::min(viewer.view.camera().width(), viewer.view.camera().height()) / 12;
  viewer.view.drag({-1.0 * right * stride, -1.0 * down * stride});
}

template <Turn turn>
void turn_cells(Viewer& viewer) {
  viewer.editor.turn(turn);
}

template <Tool tool>
constexpr Command tool_command(std::string_view label, std::string_view key) {
  return {"Tools",
          label,
          {key},
          [](Viewer& v) { v.editor.tool = tool; },
          [](const Viewer& v) { return v.editor.tool == tool; }};
}

// `part` is the member of the viewer that has the flag.
template <auto part, auto flag>
constexpr Command switch_command(std::string_view menu, std::string_view label,
                                 std::array<std::string_view, 3> keys) {
  return {menu, label, keys, [](Viewer& v) { v.*part.*flag = !(v.*part.*flag); },
          [](const Viewer& v) { return v.*part.*flag; }};
}

void next_theme(Viewer& viewer) {
  const Theme*& theme = viewer.view.style.theme;
  theme = &themes()[(theme - themes().data() + 1) % themes().size()];
  viewer.tell("Theme: " + std::string(theme->name));
}

void toggle_flat_out(Viewer& viewer) {
  viewer.playback.set_speed(viewer.playback.speed().flat_out() ? Speed() : Speed(Speed::top_rung));
}

using Event = Playback::Event;

constexpr Command all_commands[] = {
    {"File", "New", {"Ctrl+N"}, [](Viewer& v) { v.open_blank(); }},
    {"File", "Open…", {"Ctrl+O"}, show<Dialog::open>},
    {"File", "Open clipboard", {"Ctrl+Shift+O"}, [](Viewer& v) { v.open_clipboard(); }},
    {"File", "Random fill…", {"Ctrl+5"}, show<Dialog::random_fill>},
    {"File", "Save", {"Ctrl+S"}, [](Viewer& v) { v.save(); }},
    {"File", "Save as…", {"Ctrl+Shift+S"}, show<Dialog::save>},
    {"File", "Export GIF or PNG…", {"Ctrl+E"}, show<Dialog::export_picture>},
    {"File", "Quit", {"Ctrl+Q", "Ctrl+W"}, [](Viewer& v) { v.quit(); }},

    {"Edit", "Undo", {"Ctrl+Z"}, [](Viewer& v) { v.undo_or_redo(true); }},
    {"Edit", "Redo", {"Ctrl+Y", "Ctrl+Shift+Z"}, [](Viewer& v) { v.undo_or_redo(false); }},
    {"Edit", "Cut", {"Ctrl+X"}, [](Viewer& v) { v.copy(true); }},
    {"Edit", "Copy", {"Ctrl+C"}, [](Viewer& v) { v.copy(false); }},
    {"Edit", "Paste", {"Ctrl+V"}, [](Viewer& v) { v.paste(); }},
    {"Edit", "Select all", {"Ctrl+A"}, [](Viewer& v) { v.select_all(); }},
    {"Edit", "Clear", {"Delete"}, [](Viewer& v) { v.clear(true); }},
    {"Edit", "Clear outside", {"Shift+Delete"}, [](Viewer& v) { v.clear(false); }},

    tool_command<Tool::draw>("Draw", "F2"),
    tool_command<Tool::erase>("Erase", "F3"),
    tool_command<Tool::select>("Select", "F4"),
    tool_command<Tool::pan>("Pan", "F5"),
    {"Tools", "Rotate clockwise", {">"}, turn_cells<Turn::clockwise>},
    {"Tools", "Rotate anticlockwise", {"<"}, turn_cells<Turn::anticlockwise>},
    {"Tools", "Flip left to right", {"X"}, turn_cells<Turn::flip_left_right>},
    {"Tools", "Flip top to bottom", {"Shift+X"}, turn_cells<Turn::flip_top_bottom>},
    {"Tools", "Cancel", {"Escape"}, [](Viewer& v) { v.escape(); }},

    {"Run", "Run or pause", {"Enter"}, play<Event::toggle>},
    {"Run", "Next generation", {"Space"}, play<Event::step_one>},
    {"Run", "Next step", {"Tab"}, play<Event::step>},
    {"Run", "Back", {"B", "Backspace"}, play<Event::step_back>},
    {"Run", "Reset", {"R", "Ctrl+R"}, [](Viewer& v) { v.reset(); }},
    {"Run", "Go to generation…", {"G", "Ctrl+G"}, show<Dialog::go_to>},
    {"Run", "Faster", {"+", "="}, change_speed<1>},
    {"Run", "Slower", {"-"}, change_speed<-1>},
    {"Run",
     "Flat out",
     {"M"},
     toggle_flat_out,
     [](const Viewer& v) { return v.playback.speed().flat_out(); }},

    {"View", "Zoom in", {"]"}, zoom<1>},
    {"View", "Zoom out", {"["}, zoom<-1>},
    {"View", "Fit", {"F"}, [](Viewer& v) { v.fit(); }},
    {"View",
     "Follow",
     {"T"},
     [](Viewer& v) { v.view.toggle_follow(); },
     [](const Viewer& v) { return v.view.following(); }},
    {"View", "Next theme", {"C"}, next_theme},
    {"View",
     "Grid lines",
     {"L"},
     [](Viewer& v) { v.view.style.grid_lines = !v.view.style.grid_lines; },
     [](const Viewer& v) { return v.view.style.grid_lines; }},
    switch_command<&Viewer::view, &View::shows_box>("View", "Bounding box", {"O"}),
    switch_command<&Viewer::view, &View::shows_active_areas>("View", "Active tiles", {"A"}),
    switch_command<&Viewer::visible, &VisiblePanels::graph>("View", "Population graph", {"Y"}),
    switch_command<&Viewer::visible, &VisiblePanels::library>("View", "Patterns", {"P"}),
    {"View",
     "Analysis",
     {"F6"},
     [](Viewer& v) { v.toggle_analysis(); },
     [](const Viewer& v) { return v.visible.analysis; }},
    {"View", "Full screen", {"F11"}, [](Viewer& v) { v.desktop.toggle_full_screen(); }},

    switch_command<&Viewer::visible, &VisiblePanels::help>("Help", "Keys", {"H", "F1", "?"}),
    switch_command<&Viewer::visible, &VisiblePanels::notes>("Help", "About this pattern", {"I"}),

    {"", "Pan left", {"Left"}, pan<-1, 0>},
    {"", "Pan right", {"Right"}, pan<1, 0>},
    {"", "Pan up", {"Up"}, pan<0, -1>},
    {"", "Pan down", {"Down"}, pan<0, 1>},
};

}  // namespace

void Command::run(Viewer& viewer) const {
  if (menu == "File" || menu == "Edit" || menu == "Run") {
    viewer.editor.finish();
    viewer.scrubber.send(Scrubber::Event::release);
  }
  viewer.attempt([&] { action(viewer); });
}

std::string Command::key_list() const {
  std::string list;
  for (const std::string_view key : keys) {
    if (!key.empty()) list.append(list.empty() ? "" : ", ").append(key);
  }
  return list;
}

std::span<const Command> commands() { return all_commands; }

const Command* command_for_key(std::string_view key) {
  const auto has_key = [key](const Command& command) { return std::ranges::count(command.keys, key) != 0; };
  const Command* found = std::ranges::find_if(all_commands, has_key);
  return key.empty() || found == std::end(all_commands) ? nullptr : found;
}

const Command& command_labelled(std::string_view label) {
  const Command* found = std::ranges::find(all_commands, label, &Command::label);
  if (found == std::end(all_commands)) throw std::logic_error("no command " + std::string(label));
  return *found;
}

}  // namespace lightcone
