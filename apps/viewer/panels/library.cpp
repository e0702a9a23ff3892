#include <fmt/core.h>

#include "apps/viewer/panels/widgets.hpp"
#include "core/formats/builtin_patterns.hpp"
#include "core/formats/text.hpp"

namespace lightcone {
namespace {

// The built-in patterns, to search and open.
class Library : public Panel {
 public:
  Library() {
    for (const BuiltinPattern& pattern : builtin_patterns()) {
      const std::string about = fmt::format("{}\n{}", pattern.description(), pattern.discoverer());
      entries_.push_back({pattern.name, pattern.title(), about,
                          lower_case(fmt::format("{} {} {}", pattern.name, pattern.title(), about))});
    }
    std::ranges::sort(entries_, {}, &Entry::title);
  }

  void lay_out(Viewer& viewer, Area& free) override {
    if (!viewer.visible.library) return;
    begin_bar("library", free, Side::left, em(13.5F));
    ImGui::SetNextItemWidth(-1);
    bool open_first = ImGui::InputTextWithHint("##search", "Search patterns", &search_,
                                               ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.5F), em(0.5F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.4F)});
    ImGui::BeginChild("list", {}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
    bool any = false;
    for (const Entry& entry : entries_) {
      if (!matches(entry)) continue;
      any = true;
      if (selectable(entry.title, entry.name == viewer.name()) || std::exchange(open_first, false)) {
        viewer.open_builtin(entry.name);
      }
      tooltip(entry.about);
    }
    if (!any) faint_text("Nothing matches");
    ImGui::EndChild();
    ImGui::PopStyleVar(2);
    ImGui::End();
  }

 private:
  struct Entry {
    std::string_view name;
    std::string title;
    std::string about;
    std::string searched;
  };

  bool matches(const Entry& entry) const {
    const std::string wanted = lower_case(search_);
    for (std::string_view words = wanted; !words.empty();) {
      if (entry.searched.find(take_until(words, ' ')) == std::string::npos) return false;
    }
    return true;
  }

  std::vector<Entry> entries_;
  std::string search_;
};

}  // namespace

std::unique_ptr<Panel> make_library() { return std::make_unique<Library>(); }

}  // namespace lightcone
