#pragma once

#include <string>

#include "core/base/big_int.hpp"

namespace lightcone {

// Right even where neither number fits in a double.
double ratio(const BigInt& numerator, const BigInt& denominator);

// "1,234,567", or past `most_digits` "1.23e45".
std::string readable(const BigInt& number, std::size_t most_digits = 15);

}  // namespace lightcone
