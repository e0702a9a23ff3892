#pragma once

#include <string>
#include <vector>

#include "core/pattern/pattern.hpp"

namespace lightcone {

struct Comment {
  enum class Kind : char { name = 'N', author = 'O', remark = 'C' };

  Kind kind = Kind::remark;
  std::string text;

  // Takes "#N Acorn", "#D A remark", "!Author: Charles Corderman" or bare text.
  static Comment parse(std::string_view line);

  std::string as_rle() const;
  std::string as_plaintext() const;
};

// The pattern's comments, made safe to write: whatever they hold, no reader takes them for cells,
// a rule or a position.
std::vector<Comment> comments_of(const Pattern& pattern);

}  // namespace lightcone
