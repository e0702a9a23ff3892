#pragma once

#include "core/engines/sweep.hpp"

namespace lightcone::test {

// The definition of a sweep's result, word for word: it keeps every generation.
SweepResult naive_sweep(const SweepJob& job, const SweepSoup& soup);

}  // namespace lightcone::test
