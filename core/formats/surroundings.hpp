#pragma once

// What people leave round a pattern when they copy it from a forum, a chat or a message.

#include <string_view>

namespace lightcone {

// Takes "[code]", a Markdown fence or the like from the front of a line.
bool take_opening_tag(std::string_view& line);

// Whether `text` starts with "[/code]", a Markdown fence or the like.
bool starts_with_closing_tag(std::string_view text);

std::string_view before_closing_tag(std::string_view line);

// Whether a line has a word that two-state cells cannot spell.
bool is_prose(std::string_view line);

// Whether it is safe to pass over: prose, and not a row of cells with words beside it.
bool is_remark(std::string_view line);

// The same, above the cells, where the names of columns may stand too.
bool is_title(std::string_view line);

// Whether a line starts with '#' or '!', as comments and settings do.
bool is_note(std::string_view line);

}  // namespace lightcone
