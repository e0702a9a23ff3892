#include <fmt/core.h>

#include "apps/viewer/numbers.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

// Errors, confirmations and work in progress, over the top of the canvas.
class Notices : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& free) override {
    Area below = free;
    if (viewer.notice) show(viewer, Notice(*viewer.notice), below);
    if (viewer.kept_waiting()) {
      begin_overlay("waiting", below, {0.5F, 0}, ImGuiWindowFlags_NoInputs);
      text("Working…");
      end(below);
    }
    if (viewer.exporter.busy() &&
        cancels("export", fmt::format("Exporting… {}%", viewer.exporter.percent_done()), below)) {
      viewer.exporter.cancel();
    }
    if (const std::optional<BigInt>& goal = viewer.frame().goal; goal && !viewer.scrubber.dragging()) {
      if (cancels("journey", fmt::format("Going to generation {}…", readable(*goal)), below))
        viewer.playback.send(Playback::Event::pause);
    }
  }

 private:
  static void end(Area& below) {
    below.top += ImGui::GetWindowHeight() + em(0.4F);
    ImGui::End();
  }

  static void show(Viewer& viewer, const Notice& notice, Area& below) {
    const Theme& theme = *viewer.view.style.theme;
    constexpr Colour alarm = 0xE5484D;
    const Colour colour = notice.is_error ? alarm : theme.accent;
    ImGui::PushStyleColor(ImGuiCol_Border, to_ink(colour));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, to_ink(mix(theme.background, colour, 0.16)));
    begin_overlay("notice", below, {0.5F, 0}, notice.is_error ? 0 : ImGuiWindowFlags_NoInputs);
    ImGui::PopStyleColor(2);
    wrapped_text(notice.is_error ? "Error: " + notice.text : notice.text,
                 std::min(em(40), below.width() - em(6)));
    if (notice.is_error) {
      ImGui::SameLine();
      if (ImGui::SmallButton("×")) viewer.notice.reset();
    }
    end(below);
  }

  static bool cancels(const char* name, const std::string& doing, Area& below) {
    begin_overlay(name, below, {0.5F, 0});
    const bool cancelled = ImGui::SmallButton("Cancel");
    ImGui::SameLine();
    text(doing);
    end(below);
    return cancelled;
  }
};

}  // namespace

std::unique_ptr<Panel> make_notices() { return std::make_unique<Notices>(); }

}  // namespace lightcone
