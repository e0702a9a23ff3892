#include "apps/viewer/panels/file_chooser.hpp"

#include <cstdlib>

#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {

namespace fs = std::filesystem;

void FileChooser::start(const fs::path& folder, const std::string& stem, std::string extension) {
  enter(folder);
  extension_ = std::move(extension);
  name_ = stem + extension_;
}

void FileChooser::change_extension(std::string extension) {
  extension_ = std::move(extension);
  name_ = fs::path(name_).replace_extension(extension_).string();
}

// A folder that cannot be read lists as empty.
void FileChooser::enter(const fs::path& folder) {
  std::error_code error;
  folder_ = fs::weakly_canonical(fs::absolute(folder, error), error);
  entries_ = {{false, ".."}};
  for (fs::directory_iterator entry(folder_, error), end; entry != end; entry.increment(error)) {
    std::string name = entry->path().filename().string();
    if (!name.starts_with('.')) entries_.push_back({!entry->is_directory(error), std::move(name)});
  }
  std::ranges::sort(entries_.begin() + 1, entries_.end(), {},
                    [](const Entry& e) { return std::tie(e.is_file, e.name); });
  to_replace_.reset();
  take_focus_ = true;
}

// Returns whether a file was double-clicked.
bool FileChooser::list(float height) {
  std::optional<fs::path> next_folder;
  bool chosen = false;
  ImGui::BeginChild("entries", {em(30), height}, true);
  for_each_row_in_sight(entries_.size(), [&](std::size_t index) {
    const Entry& entry = entries_[index];
    if (selectable(entry.is_file ? entry.name : entry.name + "/", entry.name == name_)) {
      if (entry.is_file) name_ = entry.name;
      if (!entry.is_file) next_folder = folder_ / entry.name;
    }
    chosen |= entry.name == name_ && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
  });
  if (next_folder) {
    enter(*next_folder);
    ImGui::SetScrollY(0);
  }
  ImGui::EndChild();
  return chosen;
}

fs::path FileChooser::typed_path() const {
  const char* home = std::getenv("HOME");
  return folder_ /
         (home != nullptr && (name_ == "~" || name_.starts_with("~/")) ? home + name_.substr(1) : name_);
}

std::optional<fs::path> FileChooser::lay_out(Viewer& viewer, const char* verb, float list_ems) {
  wrapped_text(folder_.string(), em(30));
  const bool double_clicked = list(em(list_ems));
  ImGui::SetNextItemWidth(em(30));
  if (std::exchange(take_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::InputTextWithHint("##name", "A file's name or path", &name_, ImGuiInputTextFlags_AutoSelectAll);

  std::error_code error;
  fs::path path = typed_path();
  const bool is_folder = fs::is_directory(path, error);
  if (!is_folder && !path.has_extension()) path += extension_;
  if (to_replace_ != path) to_replace_.reset();
  if (to_replace_) text("That file exists. Replace it?");
  if (!dialog_buttons(viewer, to_replace_ ? "Replace" : verb) && !double_clicked) return std::nullopt;
  if (is_folder) {
    enter(path);
    name_.clear();
  } else if (!extension_.empty() && !to_replace_ && fs::exists(path, error)) {
    to_replace_ = path;
  } else {
    return path;
  }
  return std::nullopt;
}

}  // namespace lightcone
