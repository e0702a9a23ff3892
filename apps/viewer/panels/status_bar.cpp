#include <fmt/core.h>

#include <cmath>

#include "apps/viewer/numbers.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

// Pixels to cells.
std::string describe_zoom(double zoom) {
  if (zoom > -0.5) return fmt::format("{:.0f}:1", std::exp2(zoom));
  return zoom > -16 ? fmt::format("1:{:.0f}", std::exp2(-zoom)) : fmt::format("1:2^{:.0f}", -zoom);
}

class StatusBar : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& free) override {
    const Frame& frame = viewer.frame();
    begin_bar("status", free, Side::bottom, em(1.6F));
    ImGui::SetCursorPosY(em(0.1F));
    item("Generation", readable(frame.generation), 11.5F);
    if (ImGui::IsItemHovered()) tooltip(frame.generation.get_str());
    item("Population", readable(frame.population), 11.5F);
    if (ImGui::IsItemHovered()) tooltip(frame.population.get_str());
    const bool moving = viewer.playback.running() || frame.goal;
    item("Speed", !moving ? "paused" : frame.rate ? readable(*frame.rate, 9) + "/s" : "…", 9);
    item("Rule", frame.rule.name().substr(0, 40), 7);
    item("Engine", frame.engine, 7.5F);
    item("Zoom", describe_zoom(viewer.view.camera().zoom()), 6.5F);
    if (const std::optional<Box>& box = viewer.editor.selection()) {
      item("Selection", fmt::format("{} × {}", readable(box->width, 9), readable(box->height, 9)), 9);
    }
    const BigPoint cell = viewer.editor.cell();
    item("x", readable(cell.x), 0);
    item("y", readable(cell.y), 0);
    ImGui::End();
  }

 private:
  // Widths go up in steps, so that the items do not jitter as digits come and go.
  static void item(const char* label, const std::string& value, float least_ems) {
    const float start = ImGui::GetCursorPosX();
    faint_text(label);
    ImGui::SameLine();
    text(value);
    if (ImGui::GetWindowWidth() < em(70)) least_ems = 0;
    const float needed = ImGui::GetItemRectMax().x - start + em(1.2F);
    ImGui::SameLine(start + std::max(em(least_ems), std::ceil(needed / em(2)) * em(2)));
  }
};

}  // namespace

std::unique_ptr<Panel> make_status_bar() { return std::make_unique<StatusBar>(); }

}  // namespace lightcone
