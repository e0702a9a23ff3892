#include "apps/viewer/panels/widgets.hpp"

#include <fmt/core.h>

#include <cmath>

#include "apps/viewer/commands.hpp"

namespace lightcone {
namespace {

constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

bool pressed(ImGuiKey key) { return ImGui::IsKeyPressed(key, false); }

}  // namespace

ImU32 to_ink(Colour colour, float opacity) {
  const auto [red, green, blue] = channels(colour);
  return IM_COL32(red, green, blue, std::lround(255 * opacity));
}

void apply_theme(const Theme& theme, float scale) {
  ImGuiStyle style;
  style.WindowPadding = {10, 7};
  style.FramePadding = {10, 6};
  style.ItemSpacing = {6, 6};
  style.FrameRounding = style.GrabRounding = 5;
  style.WindowRounding = style.PopupRounding = 7;
  style.ScrollbarSize = 11;
  style.WindowMinSize = {1, 1};
  style.AntiAliasedLinesUseTex = false;  // it needs filtering, which SDL's own drawing lacks
  style.ScaleAllSizes(scale);

  const Colour ink = theme.dark ? 0xE4E9F2 : 0x1C212B;
  const auto paint = [&style](std::initializer_list<ImGuiCol> parts, Colour colour, float opacity = 1) {
    for (const ImGuiCol part : parts)
      style.Colors[part] = ImGui::ColorConvertU32ToFloat4(to_ink(colour, opacity));
  };
  const auto raised = [&](double share) { return mix(theme.background, ink, share); };
  paint({ImGuiCol_Text}, ink);
  paint({ImGuiCol_TextDisabled}, raised(0.62));
  paint({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg}, raised(0.055));
  paint({ImGuiCol_PopupBg}, raised(0.07));
  paint({ImGuiCol_Button}, raised(0.14));
  paint({ImGuiCol_FrameBg}, theme.background);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, raised(0.02));
  paint({ImGuiCol_Border, ImGuiCol_Separator}, raised(0.19));
  paint({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab}, raised(0.22));
  paint({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, raised(0.35));
  paint({ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg},
        mix(raised(0.05), theme.accent, 0.32));
  paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram},
        theme.accent);
  paint({ImGuiCol_ModalWindowDimBg}, 0, 0);  // its fading in would need frames of its own
  ImGui::GetStyle() = style;
}

float em(float count) { return std::round(count * ImGui::GetFontSize()); }

void text(std::string_view words) { ImGui::TextUnformatted(words.data(), words.data() + words.size()); }

void faint_text(std::string_view words) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
  text(words);
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, float width) {
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  text(words);
  ImGui::PopTextWrapPos();
}

void tooltip(std::string_view words) {
  if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
  ImGui::BeginTooltip();
  wrapped_text(words, em(22));
  ImGui::EndTooltip();
}

void heading(const char* title, bool& visible, float width) {
  text(title);
  ImGui::SameLine(width - em(1.2F));
  if (ImGui::SmallButton("×")) visible = false;
  ImGui::Separator();
}

bool selectable(std::string_view words, bool selected) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::PushID(words.data(), words.data() + words.size());
  const bool clicked = ImGui::Selectable("", selected, ImGuiSelectableFlags_DontClosePopups);
  ImGui::PopID();
  ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text), words.data(),
                                      words.data() + words.size());
  return clicked;
}

void for_each_row_in_sight(std::size_t count, const std::function<void(std::size_t)>& lay_out_row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) lay_out_row(index);
  }
}

bool accent_button(const char* label, float width) {
  const ImU32 accent = ImGui::GetColorU32(ImGuiCol_CheckMark);
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_FrameBg));
  ImGui::PushStyleColor(ImGuiCol_Button, accent);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImGui::GetColorU32(ImGuiCol_CheckMark, 0.85F));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, accent);
  const bool clicked = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(4);
  return clicked;
}

void command_button(Viewer& viewer, std::string_view command, const char* label, bool lit, float width) {
  const Command& found = command_labelled(command);
  lit |= found.is_on != nullptr && found.is_on(viewer);
  if (lit ? accent_button(label, width) : ImGui::Button(label, {width, 0})) found.run(viewer);
  tooltip(fmt::format("{}  ({})", found.label, found.key_list()));
  ImGui::SameLine();
}

void begin_bar(const char* name, Area& free, Side side, float thickness) {
  Area bar = free;
  if (side == Side::top) free.top = bar.bottom = bar.top + thickness;
  if (side == Side::bottom) free.bottom = bar.top = bar.bottom - thickness;
  if (side == Side::left) free.left = bar.right = bar.left + thickness;
  ImGui::SetNextWindowPos({bar.left, bar.top});
  ImGui::SetNextWindowSize({bar.width(), bar.height()});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin(name, nullptr,
               fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(2);
}

void begin_overlay(const char* name, const Area& area, ImVec2 place, ImGuiWindowFlags flags) {
  const float margin = em(0.8F);
  ImGui::SetNextWindowPos({std::lerp(area.left + margin, area.right - margin, place.x),
                           std::lerp(area.top + margin, area.bottom - margin, place.y)},
                          ImGuiCond_Always, place);
  ImGui::SetNextWindowSizeConstraints(
      {}, {std::max(area.width() - 2 * margin, margin), std::max(area.height() - 2 * margin, margin)});
  ImGui::Begin(name, nullptr,
               flags | (fixed_window & ~ImGuiWindowFlags_NoScrollbar) | ImGuiWindowFlags_AlwaysAutoResize);
}

bool begin_dialog(Viewer& viewer, Dialog dialog, const char* title) {
  if (viewer.dialog == dialog && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1), em(0.9F)});
  const bool open = ImGui::BeginPopupModal(
      title, nullptr,
      ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoTitleBar);
  ImGui::PopStyleVar();
  if (!open) return false;
  if (viewer.dialog == dialog) {
    text(title);
    ImGui::Separator();
    ImGui::Spacing();
    return true;
  }
  ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return false;
}

bool dialog_buttons(Viewer& viewer, const char* accept) {
  const bool accepted = accent_button(accept, em(6)) || pressed(ImGuiKey_Enter);
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {em(6), 0}) || pressed(ImGuiKey_Escape)) viewer.cancel_dialog();
  return accepted;
}

void close_on_escape() {
  if (pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
}

void labelled(const char* label) {
  ImGui::AlignTextToFramePadding();
  faint_text(label);
  ImGui::SameLine(em(7.5F));
  ImGui::SetNextItemWidth(em(16));
}

void focus_first_field() {
  if (ImGui::IsWindowAppearing() || ImGui::IsKeyReleased(ImGuiKey_Enter)) ImGui::SetKeyboardFocusHere();
}

}  // namespace lightcone
