#include <cmath>

#include "apps/viewer/numbers.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

// The track of a slider, filling the last item.
struct Track {
  float radius = em(0.44F);
  float left = ImGui::GetItemRectMin().x + radius;
  float right = ImGui::GetItemRectMax().x - radius;
  float y = std::round((ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2);

  float x_of(double place) const { return std::round(std::lerp(left, right, static_cast<float>(place))); }
  double pointer_place() const {
    return std::clamp((ImGui::GetMousePos().x - left) / std::max(right - left, 1.0F), 0.0F, 1.0F);
  }

  void draw(double place) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float half = em(0.13F);
    const ImU32 accent = ImGui::GetColorU32(ImGuiCol_SliderGrab);
    list.AddRectFilled({left, y - half}, {right, y + half}, ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    list.AddRectFilled({left, y - half}, {x_of(place), y + half}, accent);
    list.AddCircleFilled({x_of(place), y}, radius, accent);
  }
};

class TransportBar : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& free) override {
    begin_bar("transport", free, Side::bottom, bar_height());
    const bool moving = viewer.playback.running() || viewer.playback.travelling();
    command_button(viewer, "Reset", "↺ Reset");
    command_button(viewer, "Back", "← Back");
    command_button(viewer, "Run or pause", moving ? "❚❚ Pause###run" : "▶ Run###run", true, em(5.6F));
    command_button(viewer, "Next generation", "Step →");
    timeline(viewer, std::max(ImGui::GetContentRegionAvail().x - em(21), em(3)));
    command_button(viewer, "Go to generation…", "Go to…");
    speed(viewer.playback);
    ImGui::End();
  }

 private:
  static void timeline(Viewer& viewer, float width) {
    using Event = Scrubber::Event;
    Scrubber& scrubber = viewer.scrubber;
    ImGui::InvisibleButton("timeline", {width, ImGui::GetFrameHeight()});
    const Track track;
    if (ImGui::IsItemActivated()) {
      viewer.editor.finish();
      scrubber.send(Event::press, track.pointer_place());
    }
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated())
      scrubber.send(Event::move, track.pointer_place());
    if (ImGui::IsItemDeactivated()) scrubber.send(Event::release);
    tooltip("Drag to rewind. Here: generation " + readable(scrubber.generation_at(track.pointer_place())));
    for (const BigInt& edit : viewer.frame().edits) {
      const float x = track.x_of(scrubber.place_of(edit));
      ImGui::GetWindowDrawList()->AddRectFilled({x - 1, track.y - track.radius},
                                                {x + 1, track.y + track.radius},
                                                ImGui::GetColorU32(ImGuiCol_Text));
    }
    track.draw(scrubber.place_of(scrubber.generation()));
    ImGui::SameLine();
  }

  static void speed(Playback& playback) {
    ImGui::SameLine(0, em(1.1F));
    faint_text("Speed");
    ImGui::SameLine();
    ImGui::InvisibleButton("speed", {em(7), ImGui::GetFrameHeight()});
    const Track track;
    // The slow speeds are the most used, so they get half the track.
    const double curve = std::log(0.5) / std::log(double{Speed::last_slow_rung} / Speed::top_rung);
    if (ImGui::IsItemActive()) {
      const Speed chosen(
          static_cast<int>(std::lround(std::pow(track.pointer_place(), 1 / curve) * Speed::top_rung)));
      if (chosen.rung() != playback.speed().rung()) playback.set_speed(chosen);
    }
    tooltip("Generations a second  (+ and -, or M for flat out)");
    const Speed now = playback.speed();
    track.draw(std::pow(static_cast<double>(now.rung()) / Speed::top_rung, curve));
    ImGui::SameLine();
    text(now.flat_out() ? "flat out" : readable(now.rate(), 6) + "/s");
  }
};

}  // namespace

std::unique_ptr<Panel> make_transport_bar() { return std::make_unique<TransportBar>(); }

}  // namespace lightcone
