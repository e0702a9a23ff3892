#pragma once

#include <ostream>
#include <string>

#include "core/engines/sweep.hpp"

namespace lightcone {
std::ostream& operator<<(std::ostream& out, const SweepResult& result);
}

namespace lightcone::test {

// For soups that fill the grid.
SweepJob job_for(const std::string& rule_name, std::int64_t cap, SweepStop until, std::int64_t every = 0);

// From seed 1 on.
std::vector<SweepSoup> seeds(int count, double density = 0.4);

// The definition of a sweep's result, word for word: it keeps every generation.
SweepResult naive_sweep(const SweepJob& job, const SweepSoup& soup);

}  // namespace lightcone::test
