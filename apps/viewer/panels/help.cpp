#include "apps/viewer/commands.hpp"
#include "apps/viewer/panels/long_text.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

constexpr std::pair<const char*, const char*> main_keys[] = {
    {"Enter", "run or pause"}, {"Space", "step"}, {"B", "back"},         {"+ -", "speed"},
    {"Wheel", "zoom"},         {"Drag", "draw"},  {"Right-drag", "pan"}, {"H", "all keys"},
};

void accent_text(std::string_view words) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_CheckMark));
  text(words);
  ImGui::PopStyleColor();
}

class Help : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& free) override {
    if (viewer.visible.key_hints && !viewer.visible.help && !viewer.visible.graph) hints(viewer, free);
    if (viewer.visible.notes) notes(viewer, free);
    if (viewer.visible.help) all_keys(viewer, free);
  }

 private:
  static void hints(Viewer& viewer, const Area& free) {
    begin_overlay("hints", free, {0.5F, 1});
    for (const auto& [key, meaning] : main_keys) {
      accent_text(key);
      ImGui::SameLine();
      faint_text(meaning);
      ImGui::SameLine(0, em(1.1F));
    }
    if (ImGui::SmallButton("×")) viewer.visible.key_hints = false;
    ImGui::End();
  }

  void notes(Viewer& viewer, const Area& free) {
    begin_overlay("notes", free, {0, 0});
    heading(viewer.name().c_str(), viewer.visible.notes, em(34));
    notes_.lay_out(viewer.notes(), 0, em(33));
    if (viewer.notes()->empty()) faint_text("This pattern has no notes.");
    ImGui::End();
  }

  static void key_row(std::string_view key, std::string_view meaning) {
    accent_text(key);
    ImGui::SameLine(em(6.6F));
    text(meaning);
  }

  static void column(std::initializer_list<std::string_view> menus) {
    for (const std::string_view menu : menus) {
      faint_text(menu);
      for (const Command& command : commands()) {
        if (command.menu == menu) key_row(command.keys[0], command.label);
      }
      ImGui::Spacing();
    }
  }

  static void all_keys(Viewer& viewer, const Area& free) {
    begin_overlay("help", free, {0.5F, 0.5F}, ImGuiWindowFlags_HorizontalScrollbar);
    heading("Keys", viewer.visible.help, em(53));
    ImGui::BeginGroup();
    column({"Run", "Tools"});
    ImGui::EndGroup();
    ImGui::SameLine(em(18.5F));
    ImGui::BeginGroup();
    column({"View", "Help"});
    faint_text("Moving about");
    key_row("Wheel", "Zoom");
    key_row("Arrows", "Pan");
    key_row("Right-drag", "Pan with any tool");
    ImGui::EndGroup();
    ImGui::SameLine(em(36));
    ImGui::BeginGroup();
    column({"File", "Edit"});
    ImGui::EndGroup();
    ImGui::End();
  }

  LongText notes_;
};

}  // namespace

std::unique_ptr<Panel> make_help() { return std::make_unique<Help>(); }

}  // namespace lightcone
