#include "core/rule/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <utility>
#include <vector>

#include "core/formats/text.hpp"
#include "core/rule/hensel.hpp"
#include "core/rule/rule_names.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view history_suffix = "History";

// Too large a number comes back as one that nothing accepts.
int number_of(std::string_view text) { return parse_number<int>(text).value_or(INT32_MAX); }

int size_of(Neighbourhood neighbourhood) { return std::popcount(neighbours_of(neighbourhood)); }

// For each count of neighbours, a bit for each of its Hensel letters that is included.
using Conditions = std::array<unsigned, 9>;

unsigned all_letters(int count) { return (1U << std::max<std::size_t>(hensel_letters(count).size(), 1)) - 1; }

Conditions parse_conditions(std::string_view text, Neighbourhood neighbourhood) {
  Conditions conditions{};
  while (!text.empty()) {
    const int count = text.front() - '0';
    if (count < 0 || count > 9) throw InputError(fmt::format("expected a count, not '{}'", text.front()));
    if (count > size_of(neighbourhood)) {
      throw InputError(fmt::format("a cell has {} neighbours, not {}", size_of(neighbourhood), count));
    }
    std::string_view letters = text.substr(1, text.find_first_of(digits, 1) - 1);
    text.remove_prefix(1 + letters.size());
    if (!letters.empty() && neighbourhood != Neighbourhood::moore) {
      throw InputError("letters after a count need the Moore neighbourhood; write this rule as a MAP");
    }
    const bool excluded = letters.empty() || letters.front() == '-';
    unsigned named = 0;
    for (const char letter : letters.substr(letters.starts_with('-') ? 1 : 0)) {
      const std::size_t index = hensel_letters(count).find(letter);
      if (index == std::string_view::npos) {
        throw InputError(fmt::format("there is no arrangement {}{}: {} takes {}", count, letter, count,
                                     count % 8 == 0 ? "no letters" : hensel_letters(count)));
      }
      named |= 1U << index;
    }
    conditions[count] |= excluded ? all_letters(count) & ~named : named;
  }
  return conditions;
}

Rule with_states(const LifeMap& map, std::string_view states) {
  if (states.empty() || !has_only(states, digits)) throw InputError("expected the number of states last");
  return Rule::generations(map, number_of(states));
}

// Splits "b3s23", "b3/s23/c4" or "g4b3s23" at its separators and where a B or an S starts a part.
std::vector<std::string_view> parts_of(std::string_view text) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end =
        std::min(text.find_first_of("/_\\"), text.empty() ? text.npos : text.find_first_of("bsg", 1));
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + (is_letter(text[end]) ? 0 : 1));
  }
}

Neighbourhood take_neighbourhood(std::string& text) {
  const std::size_t at = text.find_first_of("hv");
  if (at == std::string::npos) return Neighbourhood::moore;
  if (at + 1 != text.size() && text[at + 1] != '/') throw InputError("H or V must come last");
  const bool hexagonal = text[at] == 'h';
  text.erase(at, 1);
  return hexagonal ? Neighbourhood::hexagonal : Neighbourhood::von_neumann;
}

// Parts without a letter of their own are survival, birth and states, in that order.
Rule parse_parts(std::string text) {
  const Neighbourhood neighbourhood = take_neighbourhood(text);
  constexpr std::string_view labels = "sbcg";
  std::array<std::optional<std::string_view>, 3> given;
  std::vector<std::string_view> unlabelled;
  for (const std::string_view part : parts_of(text)) {
    const std::size_t label = part.empty() ? labels.npos : labels.find(part.front());
    if (label == labels.npos) {
      unlabelled.push_back(part);
    } else if (std::exchange(given[std::min<std::size_t>(label, 2)], part.substr(1))) {
      throw InputError(fmt::format("{:c} comes twice", std::toupper(part.front())));
    }
  }
  std::size_t placed = 0;
  for (std::optional<std::string_view>& slot : given) {
    if (!slot && placed < unlabelled.size()) slot = unlabelled[placed++];
  }
  if (placed < unlabelled.size()) throw InputError("it has more parts than birth, survival and states");
  const Conditions survival = parse_conditions(given[0].value_or(""), neighbourhood);
  const Conditions birth = parse_conditions(given[1].value_or(""), neighbourhood);
  const LifeMap map = LifeMap::from(neighbourhood, [&](unsigned cells) {
    const Conditions& conditions = (cells & centre_bit) != 0 ? survival : birth;
    return ((conditions[std::popcount(cells & ~centre_bit)] >> hensel_index(cells)) & 1) != 0;
  });
  return with_states(map, given[2].value_or("2"));
}

bool has_parts(std::string_view text) {
  if (text.empty() || !has_only(text, "0123456789/_\\-bsghvaceijknqrtwyzomp")) return false;
  if (is_one_of(text.front(), "0123456789/_\\")) {
    return !has_only(text, digits);
  }
  return text.find_first_of("bsg") == 0 && text.find_first_of("0123456789/_\\") == 1;
}

// A MAP has a bit for each arrangement of the cells that matter, the first cell counting most.
// Golly takes the rows of a hexagon from the bottom up where a MAP is `bare`, with no number of
// states and no History after it.
unsigned map_position(unsigned cells, Neighbourhood neighbourhood, bool bare) {
  const Orientation order{.flip_y = bare && neighbourhood == Neighbourhood::hexagonal};
  const unsigned used = oriented(neighbours_of(neighbourhood) | centre_bit, order);
  cells = oriented(cells, order);
  unsigned position = 0;
  for (int cell = 0; cell < square_cells; ++cell) {
    if (((used >> cell) & 1) == 0) continue;
    position = 2 * position + ((cells >> cell) & 1);
  }
  return position;
}

std::size_t map_length(Neighbourhood neighbourhood) { return ((2U << size_of(neighbourhood)) + 5) / 6; }

// '/' is a digit of base 64 too, so only the length tells where the states start.
Rule parse_map(std::string_view text, bool history) {
  for (const Neighbourhood neighbourhood :
       {Neighbourhood::moore, Neighbourhood::hexagonal, Neighbourhood::von_neumann}) {
    const std::string_view code = text.substr(0, map_length(neighbourhood));
    std::string_view rest = text.substr(code.size());
    if (rest.starts_with("==")) rest.remove_prefix(2);
    if (code.size() != map_length(neighbourhood) || !has_only(code, base64)) continue;
    if (!rest.empty() && (rest.front() != '/' || !has_only(rest.substr(1), digits))) continue;
    const LifeMap map = LifeMap::from(neighbourhood, [&](unsigned cells) {
      const unsigned position = map_position(cells, neighbourhood, rest.empty() && !history);
      return ((base64.find(code[position / 6]) >> (5 - position % 6)) & 1) != 0;
    });
    return with_states(map, rest.empty() ? "2" : rest.substr(1));
  }
  throw InputError("a MAP has 86, 22 or 6 digits of base 64");
}

std::string map_text(const LifeMap& map, bool bare) {
  std::string code(map_length(map.neighbourhood()), 0);
  for (unsigned cells = 0; cells < arrangements; ++cells) {
    const unsigned position = map_position(cells, map.neighbourhood(), bare);
    code[position / 6] |= unsigned{map.next(cells)} << (5 - position % 6);
  }
  for (char& digit : code) digit = base64[digit];
  return "MAP" + code;
}

// Each generation of an elementary automaton is drawn as the row below the last.
LifeMap wolfram_map(unsigned number) {
  return LifeMap::from(Neighbourhood::moore, [number](unsigned cells) {
    return (cells & centre_bit) != 0 || ((number >> (mirrored(cells) & 7)) & 1) != 0;
  });
}

std::optional<unsigned> wolfram_number(const LifeMap& map) {
  unsigned number = 0;
  for (unsigned above = 1; above < 8; ++above) number |= unsigned{map.next(mirrored(above))} << above;
  if (map != wolfram_map(number)) return std::nullopt;
  return number;
}

Rule parse_wolfram(std::string_view text) {
  const int number = number_of(text);
  if (number > 254 || number % 2 != 0) throw InputError("W takes an even number from 0 to 254");
  return Rule(wolfram_map(number));
}

std::optional<Rule> parse_base(std::string_view text, bool history) {
  const std::string lower = lower_case(text);
  if (lower == "life") return Rule();
  if (lower.starts_with("map")) return parse_map(text.substr(3), history);
  if (lower.size() > 1 && lower[0] == 'w' && has_only(text.substr(1), digits)) {
    return parse_wolfram(text.substr(1));
  }
  if (has_parts(lower)) return parse_parts(lower);
  return std::nullopt;
}

}  // namespace

std::optional<Rule> parse_notation(std::string_view text) {
  std::string plain(text);
  std::erase_if(plain, [](unsigned char letter) { return std::isspace(letter) != 0; });
  if (!lower_case(plain).ends_with(lower_case(history_suffix))) return parse_base(plain, false);
  plain.resize(plain.size() - history_suffix.size());
  const std::optional<Rule> base = parse_base(well_known_rule(plain).value_or(plain), true);
  if (!base) return std::nullopt;
  if (base->states() != 2) throw InputError("History needs a rule with two states");
  return Rule::history(base->map());
}

std::string conditions_text(const LifeMap& map, unsigned centre) {
  Conditions conditions{};
  const bool lettered = map.neighbourhood() == Neighbourhood::moore;
  for (unsigned cells = 0; cells < arrangements; ++cells) {
    if ((cells & ~neighbours_of(map.neighbourhood())) != 0 || !map.next(cells | centre)) continue;
    const int count = std::popcount(cells);
    conditions[count] |= lettered ? 1U << hensel_index(cells) : all_letters(count);
  }
  std::string text;
  for (int count = 0; count <= 8; ++count) {
    if (conditions[count] == 0) continue;
    text += digits[count];
    if (conditions[count] == all_letters(count)) continue;
    std::string included;
    std::string excluded = "-";
    for (std::size_t index = 0; index < hensel_letters(count).size(); ++index) {
      (((conditions[count] >> index) & 1) != 0 ? included : excluded) += hensel_letters(count)[index];
    }
    text += included.size() <= excluded.size() ? included : excluded;
  }
  return text;
}

std::string notation_of(const Rule& rule) {
  const LifeMap& map = rule.map();
  const bool generations = rule.family() == Rule::Family::generations;
  const bool history = rule.family() == Rule::Family::history;
  if (history && map == Rule().map()) return "LifeHistory";
  const std::string states = generations ? fmt::format("/{}", rule.states()) : "";
  const std::string_view suffix = history ? history_suffix : "";

  const Neighbourhood neighbourhood = map.neighbourhood();
  if (neighbourhood == Neighbourhood::moore ? !map.isotropic() : !map.counts()) {
    const std::optional<unsigned> number = rule.states() == 2 ? wolfram_number(map) : std::nullopt;
    return number ? fmt::format("W{}", *number)
                  : fmt::format("{}{}{}", map_text(map, rule.states() == 2), states, suffix);
  }
  const std::string birth = conditions_text(map, 0);
  const std::string survival = conditions_text(map, centre_bit);
  const std::string_view shape = neighbourhood == Neighbourhood::hexagonal     ? "H"
                                 : neighbourhood == Neighbourhood::von_neumann ? "V"
                                                                               : "";
  return generations ? fmt::format("{}/{}{}{}", survival, birth, states, shape)
                     : fmt::format("B{}/S{}{}{}", birth, survival, shape, suffix);
}

}  // namespace lightcone
