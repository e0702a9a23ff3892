#pragma once

// The look of the panels, and the parts that they share.

#include <imgui.h>
#include <imgui_stdlib.h>

#include <string>
#include <string_view>

#include "apps/viewer/panels/panel.hpp"

namespace lightcone {

void apply_theme(const Theme& theme, float scale);

ImU32 to_ink(Colour colour, float opacity = 1);
inline ImVec2 to_vec(Pixel at) { return {static_cast<float>(at.x), static_cast<float>(at.y)}; }

// Whole pixels for so many heights of the font.
float em(float count);

// These show their text as it is, whatever it holds.
void text(std::string_view words);
void faint_text(std::string_view words);
void wrapped_text(std::string_view words, float width);
void tooltip(std::string_view words);

// The title of an overlay, with a button that clears `visible`.
void heading(const char* title, bool& visible, float width);

// A row of a list.
bool selectable(std::string_view words, bool selected);

// For a list whose rows are all of one height, however many there are.
void for_each_row_in_sight(std::size_t count, const std::function<void(std::size_t)>& lay_out_row);

bool accent_button(const char* label, float width = 0);

// Runs the command with this label, and is lit while that is on.
void command_button(Viewer& viewer, std::string_view command, const char* label, bool lit = false,
                    float width = 0);

enum class Side { top, bottom, left };

// Of a bar with one row of buttons.
inline float bar_height() { return ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y; }

// Each of these is closed by ImGui::End.
void begin_bar(const char* name, Area& free, Side side, float thickness);

// `place` runs from (0, 0) for the area's top left corner to (1, 1).
void begin_overlay(const char* name, const Area& area, ImVec2 place, ImGuiWindowFlags flags = 0);

// Where it returns true, the dialog is open and is closed by ImGui::EndPopup.
bool begin_dialog(Viewer& viewer, Dialog dialog, const char* title);

// A dialog's last row. Returns whether the user accepts, by the button or by Enter.
bool dialog_buttons(Viewer& viewer, const char* accept);

// For a menu that is open.
void close_on_escape();

// Puts a label on the left of the next field.
void labelled(const char* label);

// When the dialog opens, and again after it has refused what was entered.
void focus_first_field();

}  // namespace lightcone
