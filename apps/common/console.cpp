#include "apps/common/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "lightcone/error.hpp"

namespace lightcone::app {

void print(std::string_view text, Stream stream) {
  std::FILE* file = stream == Stream::output ? stdout : stderr;
  if (text.empty() ||
      (std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0))
    return;
  throw InputError(fmt::format("cannot write standard {}: {}", stream == Stream::output ? "output" : "error",
                               std::generic_category().message(errno)));
}

void print_message(std::string_view message) noexcept {
  std::fprintf(stderr, "lightcone: %s\n", printable(message).c_str());
}

bool is_terminal(Stream stream) { return ::isatty(static_cast<int>(stream)) != 0; }

std::string printable(std::string_view text) {
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7F; };
  if (std::ranges::none_of(text, is_control)) return std::string(text);
  std::string shown;
  for (const unsigned char c : text) {
    if (is_control(c)) {
      shown += fmt::format("\\x{:02X}", c);
    } else {
      shown += static_cast<char>(c);
    }
  }
  return shown;
}

}  // namespace lightcone::app
