#pragma once

#include <stdexcept>

namespace lightcone {

// Base of all that the library throws on purpose. The text is fit to show to a user.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A file, rule or pattern that cannot be used, or a write that failed.
struct InputError : Error {
  using Error::Error;
};

// Options that are wrong or do not fit together.
struct UsageError : Error {
  using Error::Error;
};

// A run outgrew its memory or its coordinates. The last whole generation is intact.
struct LimitError : Error {
  using Error::Error;
};

}  // namespace lightcone
