#pragma once

#include <string>
#include <string_view>

namespace lightcone::app {

enum class Stream { output = 1, error = 2 };

// Writes at once. Throws an InputError where that fails.
void print(std::string_view text, Stream stream = Stream::output);

// "lightcone: message" on standard error. Never throws.
void print_message(std::string_view message) noexcept;

bool is_terminal(Stream stream);

// With control characters spelled out, so that a file's text cannot command a terminal or fake a line.
std::string printable(std::string_view text);

}  // namespace lightcone::app
