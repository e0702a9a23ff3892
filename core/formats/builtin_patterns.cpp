#include "core/formats/builtin_patterns.hpp"

#include <algorithm>
#include <array>

#include "core/formats/comments.hpp"
#include "core/formats/text.hpp"

namespace lightcone {
namespace {

constexpr std::array all_patterns{
#include "builtin_patterns.inc"  // made by patterns/CMakeLists.txt
};

std::string first_comment(std::string_view rle, Comment::Kind kind) {
  while (rle.starts_with('#')) {
    const Comment comment = Comment::parse(take_until(rle, '\n'));
    if (comment.kind == kind) return comment.text;
  }
  return {};
}

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char c) { return is_one_of(c, "-_ "); });
  return plain;
}

}  // namespace

std::string BuiltinPattern::title() const { return first_comment(rle, Comment::Kind::name); }
std::string BuiltinPattern::discoverer() const { return first_comment(rle, Comment::Kind::author); }
std::string BuiltinPattern::description() const { return first_comment(rle, Comment::Kind::remark); }

std::span<const BuiltinPattern> builtin_patterns() { return all_patterns; }

const BuiltinPattern* find_builtin_pattern(std::string_view name) {
  const std::string wanted = plain_name(name);
  const auto* found = std::ranges::find_if(all_patterns, [&](const BuiltinPattern& pattern) {
    return plain_name(pattern.name) == wanted || plain_name(pattern.title()) == wanted;
  });
  return found != all_patterns.end() ? found : nullptr;
}

}  // namespace lightcone
