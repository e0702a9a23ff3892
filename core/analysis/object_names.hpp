#pragma once

#include <string_view>

#include "core/rule/rule.hpp"

namespace lightcone {

// In a census, a soup that does not settle counts once under one of these. Under linear growth, the objects
// that it has left by generation 30,000 are counted too.
inline constexpr std::string_view linear_growth_code = "zz_LINEAR";
inline constexpr std::string_view explosive_growth_code = "zz_EXPLOSIVE";
inline constexpr std::string_view unsettled_code = "zz_UNSETTLED";

// The common name of an object or of one of those codes; empty where there is none.
std::string_view object_name(const Rule& rule, std::string_view apgcode);

}  // namespace lightcone
