#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>

namespace lightcone::app {

// Throws a UsageError where two of the paths that are given lead to one file.
void require_distinct(std::initializer_list<std::optional<std::filesystem::path>> paths);

}  // namespace lightcone::app
