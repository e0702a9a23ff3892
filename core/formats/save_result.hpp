#pragma once

#include <filesystem>

#include "core/pattern/pattern.hpp"

namespace lightcone {

// As `save_pattern`, for a pattern that took work to reach. Where it has outgrown the format it goes
// to a new macrocell file beside `path`, which the InputError names.
void save_result(const Pattern& pattern, const std::filesystem::path& path);

}  // namespace lightcone
