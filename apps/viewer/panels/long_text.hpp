#pragma once

#include <memory>

#include "core/analysis/analysis.hpp"

namespace lightcone {

// Paragraphs with labels. They are wrapped once, and a frame takes time only by the rows in sight.
class LongText {
 public:
  void lay_out(const std::shared_ptr<const Description>& paragraphs, float label_width, float width);

 private:
  struct Row {
    std::string_view label;
    std::string_view words;
  };

  void wrap();

  std::shared_ptr<const Description> paragraphs_;
  float width_ = 0;
  std::vector<Row> rows_;
};

}  // namespace lightcone
