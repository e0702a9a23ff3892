#include "apps/viewer/panels/file_chooser.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

class FileDialogs : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& /*free*/) override {
    if (begin_dialog(viewer, Dialog::open, "Open a pattern")) {
      if (ImGui::IsWindowAppearing()) chooser_.start(viewer.folder(), "", "");
      if (const auto path = chooser_.lay_out(viewer, "Open", 16)) {
        viewer.dialog = Dialog::none;
        viewer.open(*path);
      }
      ImGui::EndPopup();
    }
    if (begin_dialog(viewer, Dialog::save, "Save")) {
      if (ImGui::IsWindowAppearing()) chooser_.start(viewer.folder(), viewer.name(), ".rle");
      text(viewer.asking_to_save() ? "Saves the pattern as you last drew it."
                                   : "Saves the generation on show.");
      faint_text("The extension picks the format: .rle, .mc, .cells or .lif");
      if (const auto path = chooser_.lay_out(viewer, "Save", 12)) {
        viewer.dialog = Dialog::none;
        viewer.save_as(*path);
      }
      ImGui::EndPopup();
    }
    if (begin_dialog(viewer, Dialog::unsaved, "Save your drawing?")) {
      text("The pattern as you drew it has not been saved.");
      ImGui::Spacing();
      if (dialog_buttons(viewer, "Save…")) viewer.dialog = Dialog::save;
      ImGui::SameLine();
      if (ImGui::Button("Don't save", {em(7), 0})) viewer.discard_drawing();
      ImGui::EndPopup();
    }
  }

 private:
  FileChooser chooser_;
};

}  // namespace

std::unique_ptr<Panel> make_file_dialogs() { return std::make_unique<FileDialogs>(); }

}  // namespace lightcone
