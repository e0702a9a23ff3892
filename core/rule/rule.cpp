#include "core/rule/rule.hpp"

#include <fmt/core.h>

#include <bit>

#include "core/base/error.hpp"
#include "core/rule/notation.hpp"
#include "core/rule/rule_names.hpp"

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

Rule parse_without_grid(std::string_view text, std::span<const std::string> /*folders*/) {
  if (const std::optional<std::string_view> family = unsupported_family(text)) {
    throw InputError(fmt::format("rule '{}': {} are not supported", text, *family));
  }
  try {
    if (std::optional<Rule> rule = parse_notation(well_known_rule(text).value_or(text))) return *rule;
  } catch (const InputError& error) {
    throw InputError(fmt::format("bad rule '{}': {}", text, error.what()));
  }
  throw InputError(fmt::format("unknown rule '{}': expected one such as B3/S23", text));
}

}  // namespace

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
  Rule rule = parse_without_grid(text.substr(0, colon), folders);
  if (colon != std::string_view::npos) rule.topology = Topology::parse(text.substr(colon + 1));
  return rule;
}

std::string Rule::name() const { return notation_of(*this) + topology.suffix(); }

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
  bool holds = true;
  topology.for_each_piece(topology.bounds().grown(1), [&](const Placement& piece) {
    const unsigned neighbours = neighbours_of(neighbourhood());
    holds = holds && oriented(neighbours, piece.orientation) == neighbours &&
            map_.unchanged_by(piece.orientation);
  });
  return holds;
}

std::uint8_t Rule::next(const SquareStates& cells) const {
  return family_ == Family::history ? next_in_history(map_, cells)
                                    : next_in_generations(map_, states_, cells);
}

std::string_view Rule::state_name(int state) const {
  constexpr std::array<std::string_view, 7> history_names{
      "dead", "live", "once live", "marked live", "marked dead", "start live", "boundary"};
  return state < 2 || family_ == Family::history ? history_names.at(state) : "dying";
}

std::optional<StateColour> Rule::state_colour(int /*state*/) const { return std::nullopt; }

}  // namespace lightcone
