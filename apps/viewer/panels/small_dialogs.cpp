#include <fmt/core.h>

#include "apps/common/quantities.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

// "Go to generation" and "Random fill". Each stays open where what was typed is wrong.
class SmallDialogs : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& /*free*/) override {
    if (begin_dialog(viewer, Dialog::go_to, "Go to a generation")) {
      focus_first_field();
      field("Generation", "such as 500, 1e6 or 2^40", generation_);
      if (dialog_buttons(viewer, "Go"))
        accept(viewer, [&] { viewer.playback.go_to(app::parse_count(generation_)); });
      ImGui::EndPopup();
    }
    if (begin_dialog(viewer, Dialog::random_fill, "Random fill")) {
      random_fill(viewer);
      ImGui::EndPopup();
    }
  }

 private:
  static void field(const char* label, const char* hint, std::string& value) {
    ImGui::PushID(label);
    labelled(label);
    ImGui::InputTextWithHint("", hint, &value, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
  }

  static void accept(Viewer& viewer, const std::function<void()>& action) {
    viewer.attempt([&] {
      action();
      viewer.dialog = Dialog::none;
      viewer.notice.reset();
    });
  }

  void random_fill(Viewer& viewer) {
    const Topology& grid = viewer.frame().rule.topology;
    if (ImGui::IsWindowAppearing() && grid.finite()) size_ = fmt::format("{}x{}", grid.width, grid.height);
    const bool selected = viewer.editor.selection().has_value();
    faint_text(selected ? "Fills the selection." : "Starts a new universe with this rule.");
    focus_first_field();
    if (!selected) field("Size", "such as 200x120", size_);
    field("Density", "such as 35%", density_);
    field("Seed", "any whole number", seed_);
    if (!dialog_buttons(viewer, "Fill")) return;
    accept(viewer, [&] {
      const app::Dimensions size = selected ? app::Dimensions{} : app::parse_dimensions(size_);
      const Soup soup{size.width, size.height, app::parse_fraction(density_), app::parse_seed(seed_)};
      selected ? viewer.fill_selection(soup) : viewer.open_soup(soup);
      seed_ = std::to_string(soup.seed + 1);
    });
  }

  std::string generation_;
  std::string size_ = "200x120";
  std::string density_ = "50%";
  std::string seed_ = "1";
};

}  // namespace

std::unique_ptr<Panel> make_small_dialogs() { return std::make_unique<SmallDialogs>(); }

}  // namespace lightcone
