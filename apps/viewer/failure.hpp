#pragma once

#include <functional>
#include <new>
#include <optional>
#include <string>

namespace lightcone {

// Does `work`, and returns the message of what it throws.
inline std::optional<std::string> failure_of(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace lightcone
