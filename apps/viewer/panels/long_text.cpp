#include "apps/viewer/panels/long_text.hpp"

#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {

void LongText::lay_out(const std::shared_ptr<const Description>& paragraphs, float label_width, float width) {
  if (paragraphs != paragraphs_ || width != width_) {
    paragraphs_ = paragraphs;
    width_ = width;
    wrap();
  }
  for_each_row_in_sight(rows_.size(), [&](std::size_t index) {
    if (label_width != 0) {
      faint_text(rows_[index].label);
      ImGui::SameLine(label_width);
    }
    text(rows_[index].words);
  });
}

void LongText::wrap() {
  rows_.clear();
  for (const auto& [label, paragraph] : *paragraphs_) {
    Row row{label};
    std::string_view rest = paragraph;
    do {
      const char* end =
          ImGui::GetFont()->CalcWordWrapPositionA(1, rest.data(), rest.data() + rest.size(), width_);
      row.words = rest.substr(0, std::max<std::size_t>(end - rest.data(), 1));
      rest.remove_prefix(std::min(rest.find_first_not_of(' ', row.words.size()), rest.size()));
      rows_.push_back(std::exchange(row, {""}));
    } while (!rest.empty());
  }
}

}  // namespace lightcone
