#include <fmt/core.h>

#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

std::string state_name(const Rule& rule, int state) {
  const std::string_view name = rule.state_name(state);
  return name.empty() ? fmt::format("state {}", state) : fmt::format("{}  {}", state, name);
}

// Picks the state to draw, where a rule has more than two.
class StatePalette : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& free) override {
    const Rule& rule = viewer.frame().rule;
    if (rule.states() <= 2) return;
    const Palette palette = make_palette(*viewer.view.style.theme, rule, Shown::states);
    const bool named = rule.states() <= most_named;
    float names_width = 0;
    for (int state = 1; named && state < rule.states(); ++state) {
      names_width = std::max(names_width, ImGui::CalcTextSize(state_name(rule, state).c_str()).x);
    }
    begin_overlay("states", free, {1, 0});
    faint_text(named ? "Draw with" : fmt::format("Draw with: {}", state_name(rule, viewer.editor.pen)));
    for (int state = 1; state < rule.states(); ++state) {
      if (!named && (state - 1) % per_row != 0) ImGui::SameLine();
      ImGui::PushID(state);
      if (swatch(palette[state], state == viewer.editor.pen, named ? state_name(rule, state) : "",
                 names_width)) {
        viewer.editor.pen = state;
        viewer.editor.tool = Tool::draw;
      }
      if (!named) tooltip(state_name(rule, state));
      ImGui::PopID();
    }
    free.corner_taken += ImGui::GetWindowHeight() + em(0.4F);
    ImGui::End();
  }

 private:
  static constexpr int most_named = 13;
  static constexpr int per_row = 12;

  static bool swatch(Colour colour, bool chosen, const std::string& name, float names_width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float side = em(1);
    const bool clicked =
        ImGui::Selectable("", chosen, 0, {name.empty() ? side : em(1.6F) + names_width, side});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + side, corner.y + side}, to_ink(colour));
    list.AddRect(corner, {corner.x + side, corner.y + side},
                 ImGui::GetColorU32(chosen ? ImGuiCol_Text : ImGuiCol_Border));
    list.AddText({corner.x + em(1.5F), corner.y}, ImGui::GetColorU32(ImGuiCol_Text), name.c_str());
    return clicked;
  }
};

}  // namespace

std::unique_ptr<Panel> make_state_palette() { return std::make_unique<StatePalette>(); }

}  // namespace lightcone
