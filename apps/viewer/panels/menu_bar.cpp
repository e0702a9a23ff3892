#include "apps/viewer/commands.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

class MenuBar : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& free) override {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.9F), em(0.55F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    if (ImGui::BeginMainMenuBar()) {
      free.top += ImGui::GetWindowHeight();
      for (const std::string_view menu : menu_names) {
        if (!ImGui::BeginMenu(std::string(menu).c_str())) continue;
        for (const Command& command : commands()) {
          if (command.menu == menu) item(viewer, command);
        }
        close_on_escape();
        ImGui::EndMenu();
      }
      ImGui::EndMainMenuBar();
    }
    ImGui::PopStyleVar(2);
  }

 private:
  static void item(Viewer& viewer, const Command& command) {
    const bool on = command.is_on != nullptr && command.is_on(viewer);
    if (ImGui::MenuItem(std::string(command.label).c_str(), std::string(command.keys[0]).c_str(), on))
      command.run(viewer);
  }
};

}  // namespace

std::unique_ptr<Panel> make_menu_bar() { return std::make_unique<MenuBar>(); }

}  // namespace lightcone
