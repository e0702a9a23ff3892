#include <cmath>

#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

// The cells are drawn beneath the panels. This takes the pointer's events, and outlines things.
class Canvas : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& free) override {
    viewer.view.resize(static_cast<int>(free.width()), static_cast<int>(free.height()));
    Area all = free;
    ImGui::SetNextWindowBgAlpha(0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    begin_bar("canvas", all, Side::top, free.height());
    ImGui::PopStyleVar();
    ImGui::InvisibleButton("cells", {std::max(free.width(), 1.0F), std::max(free.height(), 1.0F)},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    corner_ = {free.left, free.top};
    take_pointer(viewer);
    draw_outlines(viewer);
    ImGui::End();
  }

 private:
  void take_pointer(Viewer& viewer) const {
    using Event = Editor::Event;
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) return;
    Editor& editor = viewer.editor;
    const Pixel pointer{ImGui::GetMousePos().x - corner_.x, ImGui::GetMousePos().y - corner_.y};
    if (ImGui::IsMousePosValid()) editor.send(Event::move, pointer);
    if (ImGui::IsItemActivated()) editor.send(ImGui::IsMouseClicked(0) ? Event::press : Event::grab, pointer);
    if (ImGui::IsItemDeactivated()) editor.send(Event::release, editor.pointer());
    if (const auto notches = static_cast<int>(ImGui::GetIO().MouseWheel)) viewer.view.zoom(notches, pointer);
    if (editor.tool == Tool::pan || editor.state() == Editor::State::panning)
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (editor.tool == Tool::select && editor.over_selection())
      ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  }

  void draw_outlines(const Viewer& viewer) const {
    const Frame& frame = viewer.frame();
    const Camera& camera = viewer.view.camera();
    const Theme& theme = *viewer.view.style.theme;
    const Editor& editor = viewer.editor;
    if (viewer.view.shows_active_areas) {
      for (const Rect& area : frame.active_areas) {
        outline(camera, Box::of(area, frame.exposure.image.region.corner), to_ink(theme.dying, 0.55F),
                to_ink(theme.dying, 0.07F));
      }
    }
    if (viewer.view.shows_box && frame.box) outline(camera, *frame.box, to_ink(theme.live, 0.7F), 0);
    if (editor.selection())
      outline(camera, *editor.selection(), to_ink(theme.accent), to_ink(theme.accent, 0.16F));
    const bool pen = editor.tool == Tool::draw || editor.tool == Tool::erase;
    if (pen && ImGui::IsItemHovered() && editor.state() == Editor::State::idle && camera.zoom() >= 2) {
      outline(camera, {editor.cell().x, editor.cell().y, 1, 1}, to_ink(theme.accent), 0);
    }
  }

  void outline(const Camera& camera, const Box& box, ImU32 line, ImU32 fill) const {
    const Rect seen = camera.pixels_of(box).intersected(Rect{0, 0, camera.width(), camera.height()}.grown(8));
    if (seen.empty()) return;
    const auto draw = [&](const Rect& part, ImU32 ink) {
      const auto at = [&](std::int64_t x, std::int64_t y) {
        return ImVec2(corner_.x + static_cast<float>(x), corner_.y + static_cast<float>(y));
      };
      ImGui::GetWindowDrawList()->AddRectFilled(at(part.x, part.y), at(part.right(), part.bottom()), ink);
    };
    const auto thickness = static_cast<std::int64_t>(std::max(em(0.06F), 1.0F));
    draw(seen, fill);
    for (const Rect& strip : frame_between(seen.grown(thickness), seen)) draw(strip, line);
  }

  ImVec2 corner_;
};

}  // namespace

std::unique_ptr<Panel> make_canvas() { return std::make_unique<Canvas>(); }

}  // namespace lightcone
