#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

// What `lightcone analyze` says, of the generation at which it was asked.
class AnalysisPanel : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& free) override {
    if (!viewer.visible.analysis) return;
    begin_overlay("analysis", free, {1, 0});
    bool open = true;
    heading("Analysis", open, em(30));
    if (viewer.analysis.empty()) faint_text("Working it out…");
    for (const auto& [label, value] : viewer.analysis) {
      faint_text(label);
      ImGui::SameLine(em(6.5F));
      wrapped_text(value, em(23));
    }
    ImGui::End();
    if (!open) viewer.toggle_analysis();
  }
};

}  // namespace

std::unique_ptr<Panel> make_analysis() { return std::make_unique<AnalysisPanel>(); }

}  // namespace lightcone
