#include "core/rule/rule_names.hpp"

#include "core/formats/text.hpp"

namespace lightcone {
namespace {

constexpr NamedRule named_rules[] = {
    {"Life", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"Conway's Game of Life", "B3/S23"},
    {"Game of Life", "B3/S23"},
    {"Conway", "B3/S23"},
    {"HighLife", "B36/S23"},
    {"Seeds", "B2/S"},
    {"Day & Night", "B3678/S34678"},
    {"DayNight", "B3678/S34678"},
    {"2x2", "B36/S125"},
    {"34 Life", "B34/S34"},
    {"Amoeba", "B357/S1358"},
    {"Anneal", "B4678/S35678"},
    {"AntiLife", "B0123478/S01234678"},
    {"Assimilation", "B345/S4567"},
    {"Coagulations", "B378/S235678"},
    {"Coral", "B3/S45678"},
    {"Diamoeba", "B35678/S5678"},
    {"DotLife", "B3/S023"},
    {"DryLife", "B37/S23"},
    {"EightLife", "B3/S238"},
    {"Flock", "B3/S12"},
    {"Fredkin", "B1357/S02468"},
    {"Gnarl", "B1/S1"},
    {"HoneyLife", "B38/S238"},
    {"Life without Death", "B3/S012345678"},
    {"Live Free or Die", "B2/S0"},
    {"LongLife", "B345/S5"},
    {"Maze", "B3/S12345"},
    {"Mazectric", "B3/S1234"},
    {"Morley", "B368/S245"},
    {"Move", "B368/S245"},
    {"Pedestrian Life", "B38/S23"},
    {"Replicator", "B1357/S1357"},
    {"Serviettes", "B234/S"},
    {"Persian Rug", "B234/S"},
    {"Stains", "B3678/S235678"},
    {"Vote", "B5678/S45678"},
    {"Walled Cities", "B45678/S2345"},
    {"Just Friends", "B2-a/S12"},
    {"tlife", "B3/S2-i34q"},
    {"Brian's Brain", "/2/3"},
    {"Star Wars", "345/2/4"},
    {"Banners", "2367/3457/5"},
    {"Bloomerang", "234/34678/24"},
    {"Caterpillars", "124567/378/4"},
    {"Cooties", "23/2/8"},
    {"Fireworks", "2/13/21"},
    {"Frogs", "12/34/3"},
    {"Lava", "12345/45678/8"},
    {"Lines", "012345/458/3"},
    {"Sticks", "3456/2/6"},
    {"Transers", "345/26/5"},
    {"Xtasy", "1456/2356/16"},
};

}  // namespace

std::span<const NamedRule> well_known_rules() { return named_rules; }

std::optional<std::string_view> well_known_rule(std::string_view name) {
  const std::string key = name_key(name);
  for (const NamedRule& rule : named_rules) {
    if (name_key(rule.name) == key) return rule.notation;
  }
  return std::nullopt;
}

std::string name_key(std::string_view name) {
  std::string key;
  for (const char letter : lower_case(name)) {
    if (letter == '&') key += "and";
    if (is_digit(letter) || is_letter(letter) || letter == '/') key += letter;
  }
  return key;
}

std::optional<std::string_view> unsupported_family(std::string_view text) {
  const std::string lower = lower_case(text);
  const auto numbered = [&](char letter) {
    return lower.size() > 1 && lower[0] == letter && is_digit(lower[1]);
  };
  const bool has_commas = lower.find(',') != std::string::npos;
  // R5,C0,M1,S34..58,B34..45,NM, its older form 5,34,45,34,58, and r5b34t45s34t58.
  if ((numbered('r') && (has_commas || lower.find('b') != std::string::npos)) ||
      (has_commas && lower.find_first_not_of("0123456789, ") == std::string::npos)) {
    return "Larger than Life and other wide neighbourhoods";
  }
  if (has_commas && lower.starts_with('m')) return "Margolus neighbourhoods";
  if (lower.ends_with("super")) return "Super rules";
  if (lower.ends_with("investigator")) return "Investigator rules";
  if (numbered('b') && lower.find('s') != std::string::npos && lower.find('l') != std::string::npos) {
    return "triangular neighbourhoods";
  }
  return std::nullopt;
}

}  // namespace lightcone
