#include "apps/viewer/panels/panel.hpp"

#include <imgui.h>

namespace lightcone {

Panels::Panels() {
  for (const auto make : {make_menu_bar, make_tool_bar, make_status_bar, make_transport_bar, make_library,
                          make_canvas, make_state_palette, make_graph, make_analysis, make_help, make_notices,
                          make_file_dialogs, make_export_dialog, make_small_dialogs}) {
    panels_.push_back(make());
  }
}

Point Panels::lay_out(Viewer& viewer) {
  Area free{0, 0, ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
  for (const auto& panel : panels_) panel->lay_out(viewer, free);
  return {static_cast<std::int64_t>(free.left), static_cast<std::int64_t>(free.top)};
}

}  // namespace lightcone
