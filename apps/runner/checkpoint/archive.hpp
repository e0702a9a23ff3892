#pragma once

// Values to bytes and back, the same on every machine, for checkpoints and for results on their way.

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>
#include <concepts>
#include <sstream>

#include "core/base/big_int.hpp"

namespace cereal {

// The constraint keeps out the types that convert to a BigInt.
template <class Archive, std::same_as<lightcone::BigInt> Number>
void save(Archive& archive, const Number& number) {
  archive(number.get_str(16));
}

template <class Archive>
void load(Archive& archive, lightcone::BigInt& number) {
  std::string digits;
  archive(digits);
  number = lightcone::BigInt(digits, 16);
}

}  // namespace cereal

namespace lightcone::app {

template <class Value>
std::string pack(const Value& value) {
  std::ostringstream bytes;
  cereal::PortableBinaryOutputArchive{bytes}(value);
  return std::move(bytes).str();
}

template <class Value>
Value unpack(std::string packed) {
  std::istringstream bytes(std::move(packed));
  Value value;
  cereal::PortableBinaryInputArchive{bytes}(value);
  return value;
}

}  // namespace lightcone::app
