#pragma once

// One table of all that a key, a menu or a button can do. The menus and the help are made from it.

#include <array>
#include <span>
#include <string>
#include <string_view>

namespace lightcone {

class Viewer;

struct Command {
  std::string_view menu;
  std::string_view label;
  std::array<std::string_view, 3> keys;
  void (*action)(Viewer&);
  bool (*is_on)(const Viewer&) = nullptr;  // for one that is a switch or a choice

  // A command that changes the universe first ends any gesture that is under way.
  void run(Viewer& viewer) const;

  // Such as "B, Backspace".
  std::string key_list() const;
};

inline constexpr std::array<std::string_view, 6> menu_names{"File", "Edit", "Tools", "Run", "View", "Help"};

std::span<const Command> commands();
const Command* command_for_key(std::string_view key);

// Throws std::logic_error where there is none.
const Command& command_labelled(std::string_view label);

}  // namespace lightcone
