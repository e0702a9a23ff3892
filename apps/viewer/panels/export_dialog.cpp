#include "apps/common/quantities.hpp"
#include "apps/viewer/panels/file_chooser.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

class ExportDialog : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& /*free*/) override {
    if (!begin_dialog(viewer, Dialog::export_picture, "Export, from this generation on")) return;
    if (ImGui::IsWindowAppearing()) {
      chooser_.start(viewer.folder(), viewer.name(), animated_ ? ".gif" : ".png");
      if (viewer.editor.selection()) subject_ = selection;
      if (!viewer.editor.selection() && subject_ == selection) subject_ = everything;
    }
    choices(viewer);
    ImGui::Separator();
    if (const auto path = chooser_.lay_out(viewer, "Export", 7)) {
      viewer.attempt([&] {
        viewer.export_picture(options_for(viewer, *path), *path);
        viewer.dialog = Dialog::none;
      });
    }
    ImGui::EndPopup();
  }

 private:
  enum Subject { everything, view, selection };

  void choices(const Viewer& viewer) {
    labelled("Type");
    for (const bool animated : {true, false}) {
      if (!animated) ImGui::SameLine();
      if (!ImGui::RadioButton(animated ? "Animated GIF" : "PNG", animated_ == animated)) continue;
      animated_ = animated;
      chooser_.change_extension(animated ? ".gif" : ".png");
    }
    labelled("Show");
    ImGui::RadioButton("Everything", &subject_, everything);
    ImGui::SameLine();
    ImGui::RadioButton("This view", &subject_, view);
    if (viewer.editor.selection()) {
      ImGui::SameLine();
      ImGui::RadioButton("Selection", &subject_, selection);
    }
    ImGui::BeginDisabled(!animated_);
    labelled("Generations");
    ImGui::InputText("##generations", &generations_);
    labelled("Per frame");
    ImGui::InputTextWithHint("##step", "automatic", &step_);
    ImGui::EndDisabled();
  }

  // A typed extension has the last word.
  PictureOptions options_for(const Viewer& viewer, const std::filesystem::path& path) const {
    PictureOptions options{.type = picture_type_of(path)};
    if (options.type != PictureType::png) {
      options.generations = app::parse_count(generations_);
      if (!step_.empty()) options.step = app::parse_count(step_);
    }
    if (subject_ == view) options.camera = viewer.view.camera();
    if (subject_ == selection) options.framing.region = viewer.editor.selection();
    return options;
  }

  FileChooser chooser_;
  bool animated_ = true;
  int subject_ = everything;
  std::string generations_ = "120";
  std::string step_;
};

}  // namespace

std::unique_ptr<Panel> make_export_dialog() { return std::make_unique<ExportDialog>(); }

}  // namespace lightcone
