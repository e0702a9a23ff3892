#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

constexpr std::pair<const char*, const char*> favourite_rules[] = {
    {"Life", "B3/S23"},
    {"HighLife", "B36/S23"},
    {"Day & Night", "B3678/S34678"},
    {"Seeds", "B2/S"},
    {"Maze", "B3/S12345"},
    {"Brian's Brain", "/2/3"},
    {"Star Wars", "345/2/4"},
    {"Life with history", "LifeHistory"},
    {"WireWorld", "WireWorld"},
};

class ToolBar : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& free) override {
    const bool narrow = free.width() < em(70);
    const float second_row = narrow ? ImGui::GetFrameHeightWithSpacing() : 0;
    begin_bar("tools", free, Side::top, bar_height() + second_row);
    command_button(viewer, "Patterns", "Patterns");
    command_button(viewer, "Random fill…", "Random");
    gap();
    for (const char* tool : {"Draw", "Erase", "Select", "Pan"}) command_button(viewer, tool, tool);
    gap();
    for (const auto& [label, possible] :
         {std::pair{"Undo", viewer.frame().can_undo}, {"Redo", viewer.frame().can_redo}}) {
      ImGui::BeginDisabled(!possible);
      command_button(viewer, label, label);
      ImGui::EndDisabled();
    }
    narrow ? ImGui::NewLine() : gap();
    command_button(viewer, "Fit", "Fit");
    command_button(viewer, "Follow", "Follow");
    command_button(viewer, "Population graph", "Graph");
    command_button(viewer, "Next theme", "Theme");
    gap();
    command_button(viewer, "Export GIF or PNG…", "Export GIF");
    gap();
    rule_box(viewer);
    ImGui::End();
  }

 private:
  static void gap() { ImGui::SameLine(0, em(1.1F)); }

  void rule_box(Viewer& viewer) {
    const Rule& rule = viewer.frame().rule;
    faint_text("Rule");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::clamp(ImGui::GetContentRegionAvail().x - em(2), em(5), em(16)));
    if (ImGui::InputText("##rule", &rule_text_,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
      viewer.set_rule(rule_text_);
    }
    if (!ImGui::IsItemActive()) rule_text_ = rule.name();
    tooltip("Type a rule, such as B36/S23 or B3/S23:T64,64 for a torus, and press Enter");
    ImGui::SameLine(0, em(0.15F));
    if (!ImGui::BeginCombo("##favourites", nullptr,
                           ImGuiComboFlags_NoPreview | ImGuiComboFlags_PopupAlignLeft))
      return;
    for (const auto& [name, spelling] : favourite_rules) {
      if (ImGui::Selectable(name)) viewer.set_rule(spelling + rule.topology.suffix());
    }
    close_on_escape();
    ImGui::EndCombo();
  }

  std::string rule_text_;
};

}  // namespace

std::unique_ptr<Panel> make_tool_bar() { return std::make_unique<ToolBar>(); }

}  // namespace lightcone
