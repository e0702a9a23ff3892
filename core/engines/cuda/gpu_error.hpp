#pragma once

#include "lightcone/error.hpp"

namespace lightcone {

// There is no GPU to be had, the work does not fit on it, or it has failed.
struct GpuError : InputError {
  using InputError::InputError;
};

}  // namespace lightcone
