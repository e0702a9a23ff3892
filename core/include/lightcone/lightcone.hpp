#pragma once

// The library's whole public interface. docs/library.md has an example.

#include <gmpxx.h>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <lightcone/error.hpp>
#include <lightcone/options.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace lightcone {

class Simulation;

// Cells from (x, y) rightwards and downwards. Counts and positions have no upper bound.
struct Region {
  mpz_class x;
  mpz_class y;
  mpz_class width;
  mpz_class height;
};

// A universe in motion. Its functions throw the errors of error.hpp. One thread at a time may use
// it, and it can be moved but not copied.
class World {
 public:
  // `source` is a path, a built-in name or an apgcode. `rule`, unless it is empty, replaces the
  // pattern's own. Both are as for `lightcone run`.
  static World open(std::string_view source, std::string_view rule = {},
                    const SimulationOptions& options = {});

  // From the text of a pattern, in any format that a file may have.
  static World parse(std::string_view text, std::string_view rule = {},
                     const SimulationOptions& options = {});

  // The same cells as `lightcone run --soup`, on every machine and in every release.
  static World soup(std::int64_t width, std::int64_t height, double density = 0.5, std::uint64_t seed = 1,
                    std::string_view rule = "B3/S23", const SimulationOptions& options = {});

  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // Returns false where the time ran out first. Then, and after a LimitError, it holds a whole
  // generation and can go on.
  bool advance(const mpz_class& generations, std::optional<std::chrono::nanoseconds> time_limit = {});

  std::string rule() const;
  mpz_class generation() const;
  mpz_class population();
  std::optional<Region> bounding_box();  // null without cells

  // Visits the cells of a region whose state is not 0, in no set order, with x and y counted from
  // the region's corner. Its sides may be up to 2^61.
  void for_each_cell(const Region& region,
                     const std::function<void(std::int64_t x, std::int64_t y, int state)>& visit);

  std::string rle();

  // In the format of the extension, all or nothing.
  void save(const std::filesystem::path& path);

 private:
  explicit World(Simulation simulation);

  std::unique_ptr<Simulation> simulation_;
};

}  // namespace lightcone
