#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/rule/life_map.hpp"
#include "core/rule/topology.hpp"

namespace lightcone {

struct RuleTable;

// Red, green and blue.
using StateColour = std::array<std::uint8_t, 3>;

// How cells change, and the grid that they are on. The default is Life on the unbounded plane.
// Cheap to copy.
class Rule {
 public:
  enum class Family {
    two_state,    // B/S, hexagonal, von Neumann, Hensel and MAP rules
    generations,  // 1 is live; a cell that does not survive counts up through the rest to 0
    history,      // see HistoryState
    table,        // from a .rule file
  };

  // Odd states are live.
  enum HistoryState : std::uint8_t { dead, live, once_live, marked_live, marked_dead, start_live, boundary };

  static constexpr int max_states = 256;

  explicit Rule(const LifeMap& map, const Topology& grid = {}) : topology(grid), map_(map) {}
  explicit Rule(BirthSurvival counts, const Topology& grid = {}) : Rule(LifeMap::from_counts(counts), grid) {}
  explicit Rule(std::shared_ptr<const RuleTable> table);
  Rule() : Rule(conways_life) {}

  // These two throw an InputError for B0, or for a number of states outside 2 to `max_states`.
  static Rule generations(const LifeMap& map, int states);
  static Rule history(const LifeMap& map);

  // Takes any spelling of docs/rules.md, with or without a grid suffix. A table is looked for in
  // `folders`, in order, and then among the built-in ones. Throws InputError.
  static Rule parse(std::string_view text, std::span<const std::string> folders = {});

  // The canonical spelling, grid suffix included.
  std::string name() const;

  Family family() const { return family_; }
  Neighbourhood neighbourhood() const { return map_.neighbourhood(); }
  int states() const { return states_; }

  // Bit planes that hold a state: plane p has bit p of the state's number.
  int planes() const;

  // The population and the box count the cells that have a bit in one of this many first planes.
  int counted_planes() const { return family_ == Family::history ? 1 : 8; }

  // Where this is a plain B/S rule: two states, the Moore neighbourhood, no letters and no B0.
  std::optional<BirthSurvival> birth_survival() const;

  // When cells are born and survive. Not for tables.
  const LifeMap& map() const { return map_; }

  // What steps the stored cells from an odd or an even generation: under B0 see LifeMap::as_stored,
  // and otherwise this rule.
  Rule as_stored(bool odd_generation) const;

  // Whether those two differ.
  bool flashes() const { return as_stored(false) != as_stored(true); }

  // Whether the cells that are seen across the grid's edges, which may be turned or mirrored, still
  // follow this rule.
  bool holds_across_edges() const;

  // Null in the other families.
  const RuleTable* table() const { return table_.get(); }

  // The next state of the centre. Under B0 these are true states, not differences from the background.
  std::uint8_t next(const SquareStates& cells) const;

  // Such as "dead" or "electron head"; empty where a table gives none.
  std::string_view state_name(int state) const;

  // Where a table gives one.
  std::optional<StateColour> state_colour(int state) const;

  friend bool operator==(const Rule& one, const Rule& other);

  Topology topology;

 private:
  Family family_ = Family::two_state;
  int states_ = 2;
  LifeMap map_;
  std::shared_ptr<const RuleTable> table_;
};

}  // namespace lightcone
