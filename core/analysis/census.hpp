#pragma once

// Counts the objects that random 16x16 soups leave on the unbounded plane, with Catagolue's soups
// and apgcodes. A soup's result depends on the job and the soup's number alone.

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/object_names.hpp"
#include "core/engines/progress.hpp"
#include "core/rule/rule.hpp"

namespace lightcone {

struct CensusJob {
  Rule rule;  // with two states, on the unbounded plane
  std::string seed;
  std::string symmetry = "C1";  // one of `soup_symmetries()`
};

std::vector<std::string_view> soup_symmetries();

// As `soup_symmetries()` spells it, from upper or lower case. Throws a UsageError that lists them.
std::string_view soup_symmetry_name(std::string_view name);

// A name for one soup that `open_pattern` takes, such as "soup:C1:myseed42".
std::string soup_name(const CensusJob& job, std::uint64_t soup);

struct CensusTally {
  struct Object {
    std::uint64_t count = 0;
    std::uint64_t sample = 0;  // the first soup that has one

    friend bool operator==(const Object&, const Object&) = default;
  };

  struct LongLived {
    std::uint64_t soup = 0;
    std::int64_t lifespan = 0;

    friend bool operator==(const LongLived&, const LongLived&) = default;
  };

  static constexpr std::size_t most_long_lived = 10;

  std::uint64_t soups = 0;
  std::map<std::string, Object, std::less<>> objects;  // by apgcode
  std::vector<LongLived> long_lived;                   // longest first, and then by soup

  // A soup with a shorter life cannot enter `long_lived`.
  std::int64_t lifespan_to_beat() const {
    return long_lived.size() < most_long_lived ? 0 : long_lived.back().lifespan;
  }

  // Takes other soups' tally. The order of merging does not matter.
  void merge(const CensusTally& other);

  friend bool operator==(const CensusTally&, const CensusTally&) = default;
};

// Works on the calling thread alone; give each thread one, and keep it, since it learns objects.
class CensusSearcher {
 public:
  // Throws a UsageError for a rule, symmetry or instruction set that it cannot use.
  explicit CensusSearcher(const CensusJob& job, std::string_view simd = {});
  ~CensusSearcher();

  // Tallies soups from `first` on: `count` of them, or as many as it finishes before `stop` is met.
  // About 2,000 a call is a good size. An exact lifespan costs as much as dozens of soups, so pass
  // the total's `lifespan_to_beat()` so far: shorter ones are then left out of `long_lived`.
  CensusTally search(std::uint64_t first, std::uint64_t count, std::int64_t least_lifespan = 0,
                     const StopCondition& stop = {});

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace lightcone
