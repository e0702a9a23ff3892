#include "core/formats/comments.hpp"

#include <algorithm>

#include "core/formats/text.hpp"

namespace lightcone {

Comment Comment::parse(std::string_view line) {
  Kind kind = Kind::remark;
  if (take_word(line, "!")) {
    if (take_word(line, "name:")) kind = Kind::name;
    if (kind == Kind::remark && take_word(line, "author:")) kind = Kind::author;
  } else if (take_word(line, "#") && !line.empty() && (line.size() == 1 || is_blank(line[1]))) {
    const char letter = to_lower(line.front());
    if (letter == 'n') kind = Kind::name;
    if (letter == 'o') kind = Kind::author;
    if (is_one_of(letter, "nocd")) line.remove_prefix(1);
  }
  // Further blanks stay, since comments often hold tables and drawings.
  if (!line.empty() && is_blank(line.front())) line.remove_prefix(1);
  return {kind, std::string(line.substr(0, line.find_last_not_of(" \t") + 1))};
}

std::string Comment::as_rle() const {
  // A bare #N means Life in Life 1.05.
  return text.empty() ? "#C" : std::string{'#', static_cast<char>(kind), ' '} + text;
}

std::string Comment::as_plaintext() const {
  if (text.empty()) return "!";
  return (kind == Kind::name ? "!Name: " : kind == Kind::author ? "!Author: " : "! ") + text;
}

std::vector<Comment> comments_of(const Pattern& pattern) {
  // Golly reads a longer line in pieces, and would take the second for cells.
  constexpr std::size_t longest = 4000;
  std::vector<Comment> comments;
  for (const std::string& line : pattern.comments) {
    Comment whole = Comment::parse(line);
    std::ranges::replace_if(
        whole.text, [](unsigned char c) { return c < ' ' && c != '\t'; }, ' ');
    for (std::size_t start = 0; start == 0 || start < whole.text.size(); start += longest) {
      comments.push_back({whole.kind, whole.text.substr(start, longest)});
    }
  }
  return comments;
}

}  // namespace lightcone
