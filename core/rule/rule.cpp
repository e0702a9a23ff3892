#include "core/rule/rule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/formats/text.hpp"
#include "core/rule/notation.hpp"
#include "core/rule/rule_names.hpp"
#include "core/rule/table/table_search.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

template <class Test>
unsigned cells_where(const SquareStates& cells, Test test) {
  unsigned mask = 0;
  for (int cell = 0; cell < square_cells; ++cell) mask |= unsigned{test(cells[cell])} << cell;
  return mask;
}

std::uint8_t next_in_generations(const LifeMap& map, int states, const SquareStates& cells) {
  const int state = cells[centre_cell];
  if (state <= 1 && map.next(cells_where(cells, [](int cell) { return cell == 1; }))) return 1;
  return state == 0 || state + 1 >= states ? 0 : state + 1;
}

std::uint8_t next_in_history(const LifeMap& map, const SquareStates& cells) {
  const std::uint8_t state = cells[centre_cell];
  if (state >= Rule::boundary) return state;
  const bool lives = map.next(cells_where(cells, [](int cell) { return cell % 2 != 0; }));
  if (state % 2 == 0 && !lives) return state;
  if (state % 2 == 0) return state == Rule::marked_dead ? Rule::marked_live : Rule::live;
  const unsigned boundaries = cells_where(cells, [](int cell) { return cell == Rule::boundary; });
  if (lives && (boundaries & neighbours_of(map.neighbourhood())) == 0) return state;
  return state == Rule::live ? Rule::once_live : Rule::marked_dead;
}

// Notation means the same everywhere, so it comes first. A user's own file then beats a built-in name.
Rule parse_without_grid(std::string_view text, std::span<const std::string> folders) {
  std::string mistake;
  try {
    if (std::optional<Rule> rule = parse_notation(text)) return *rule;
  } catch (const InputError& error) {
    mistake = error.what();
  }
  if (TablePtr table = find_table_file(text, folders)) return Rule(std::move(table));
  if (const std::optional<std::string_view> known = well_known_rule(text)) return Rule::parse(*known);
  if (TablePtr table = find_builtin_table(text)) return Rule(std::move(table));
  if (TablePtr table = find_table_file_in_any_case(text, folders)) return Rule(std::move(table));

  if (const std::optional<std::string_view> family = unsupported_family(text)) {
    throw InputError(fmt::format("rule '{}': {} are not supported", text, *family));
  }
  if (!mistake.empty()) throw InputError(fmt::format("bad rule '{}': {}", text, mistake));
  throw InputError(
      fmt::format("unknown rule '{}': expected one such as B3/S23, or the NAME of a file NAME.rule "
                  "that is beside the pattern or in --rules-dir",
                  text));
}

}  // namespace

Rule::Rule(std::shared_ptr<const RuleTable> table)
    : family_(Family::table),
      states_(table->diagram.states),
      map_(LifeMap::from_counts({}, table->neighbourhood)),
      table_(std::move(table)) {}

bool operator==(const Rule& one, const Rule& other) {
  const bool same_table =
      one.table_ == other.table_ || (one.table_ && other.table_ && one.table_->name == other.table_->name &&
                                     one.table_->diagram == other.table_->diagram);
  return one.topology == other.topology && one.family_ == other.family_ && one.states_ == other.states_ &&
         one.map_ == other.map_ && same_table;
}

Rule Rule::generations(const LifeMap& map, int states) {
  if (states < 2 || states > max_states) throw InputError("the number of states must be from 2 to 256");
  Rule rule(map);
  if (states == 2) return rule;
  if (map.next(0)) throw InputError("Generations rules cannot have B0");
  rule.family_ = Family::generations;
  rule.states_ = states;
  return rule;
}

Rule Rule::history(const LifeMap& map) {
  if (map.next(0)) throw InputError("History rules cannot have B0");
  Rule rule(map);
  rule.family_ = Family::history;
  rule.states_ = boundary + 1;
  return rule;
}

Rule Rule::parse(std::string_view text, std::span<const std::string> folders) {
  const std::size_t colon = text.find(':');
  Rule rule = parse_without_grid(trimmed(text.substr(0, colon)), folders);
  if (colon != std::string_view::npos) rule.topology = Topology::parse(text.substr(colon + 1));
  return rule;
}

std::string Rule::name() const { return (table_ ? table_->name : notation_of(*this)) + topology.suffix(); }

int Rule::planes() const { return static_cast<int>(std::bit_width(static_cast<unsigned>(states_ - 1))); }

std::optional<BirthSurvival> Rule::birth_survival() const {
  const bool plain = family_ == Family::two_state && neighbourhood() == Neighbourhood::moore && !map_.next(0);
  return plain ? map_.counts() : std::nullopt;
}

Rule Rule::as_stored(bool odd_generation) const {
  return map_.next(0) ? Rule(map_.as_stored(odd_generation), topology) : *this;
}

bool Rule::holds_across_edges() const {
  if (!topology.has_seams()) return true;
  const auto unchanged_by = [&](Orientation orientation) {
    if (table_)
      return orientation == Orientation{} || std::ranges::count(table_->unchanged_by, orientation) != 0;
    const unsigned neighbours = neighbours_of(neighbourhood());
    return oriented(neighbours, orientation) == neighbours && map_.unchanged_by(orientation);
  };
  bool holds = true;
  topology.for_each_piece(topology.bounds().grown(1),
                          [&](const Placement& piece) { holds = holds && unchanged_by(piece.orientation); });
  return holds;
}

std::uint8_t Rule::next(const SquareStates& cells) const {
  if (table_) return table_->diagram.next(cells);
  return family_ == Family::history ? next_in_history(map_, cells)
                                    : next_in_generations(map_, states_, cells);
}

std::string_view Rule::state_name(int state) const {
  if (state >= states_) return {};
  if (table_) return table_->names[state];
  constexpr std::array<std::string_view, 7> history_names{
      "dead", "live", "once live", "marked live", "marked dead", "start live", "boundary"};
  return state < 2 || family_ == Family::history ? history_names.at(state) : "dying";
}

std::optional<StateColour> Rule::state_colour(int state) const {
  return table_ && state < states_ ? table_->colours[state] : std::nullopt;
}

}  // namespace lightcone
