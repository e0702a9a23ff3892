#include "apps/viewer/panels/long_text.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

// What `lightcone analyze` says, of the generation at which it was asked.
class AnalysisPanel : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& free) override {
    if (!viewer.visible.analysis) return;
    Area below = free;
    below.top += free.corner_taken;
    begin_overlay("analysis", below, {1, 0});
    bool open = true;
    heading("Analysis", open, em(30));
    if (const auto& findings = viewer.analyst.findings()) {
      findings_.lay_out(findings, em(6.5F), em(23));
    } else {
      faint_text("Working it out…");
    }
    ImGui::End();
    if (!open) viewer.toggle_analysis();
  }

 private:
  LongText findings_;
};

}  // namespace

std::unique_ptr<Panel> make_analysis() { return std::make_unique<AnalysisPanel>(); }

}  // namespace lightcone
