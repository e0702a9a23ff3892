#include "apps/viewer/numbers.hpp"

#include <fmt/core.h>

namespace lightcone {

double ratio(const BigInt& numerator, const BigInt& denominator) {
  return mpf_class(mpf_class(numerator, 64) / mpf_class(denominator, 64)).get_d();
}

std::string readable(const BigInt& number, std::size_t most_digits) {
  if (number < 0) return "-" + readable(-number, most_digits);
  std::string digits = number.get_str();
  if (digits.size() > most_digits)
    return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 2), digits.size() - 1);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

}  // namespace lightcone
