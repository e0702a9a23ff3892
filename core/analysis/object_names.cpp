#include "core/analysis/object_names.hpp"

#include <utility>

namespace lightcone {
namespace {

constexpr std::pair<std::string_view, std::string_view> names_in_life[] = {
    {"xs4_33", "block"},
    {"xs6_696", "beehive"},
    {"xs7_2596", "loaf"},
    {"xs5_253", "boat"},
    {"xs6_356", "ship"},
    {"xs4_252", "tub"},
    {"xs8_6996", "pond"},
    {"xs7_25ac", "long boat"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs6_25a4", "barge"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs8_69ic", "mango"},
    {"xs7_178c", "eater 1"},
    {"xs8_25ak8", "long barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xs14_69bqic", "paperclip"},
    {"xs14_g88b96z123", "big S"},
    {"xs9_31ego", "integral sign"},
    {"xs8_3pm", "shillelagh"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs9_178ko", "trans-boat with tail"},
    {"xs8_35ac", "long ship"},
    {"xs11_g8o652z11", "boat tie ship"},
    {"xs8_312ko", "canoe"},
    {"xs6_bd", "snake"},
    {"xs16_g88m996z1221", "bi-pond"},
    {"xs18_rhe0ehr", "dead spark coil"},
    {"xs12_raar", "table on table"},
    {"xs9_25ako", "very long boat"},
    {"xs10_35ako", "very long ship"},
    {"xs8_178k8", "tub with tail"},
    {"xs7_3lo", "long snake"},
    {"xs9_4aar", "hat"},
    {"xp2_7", "blinker"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xp2_2a54", "clock"},
    {"xp2_rhewehr", "spark coil"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xp30_w33z8kqrqk8zzzx33", "queen bee shuttle"},
    {"xq4_153", "glider"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_27deee6", "heavyweight spaceship"},
};

}  // namespace

std::string_view object_name(const Rule& rule, std::string_view apgcode) {
  if (apgcode == linear_growth_code) return "linear growth";
  if (apgcode == explosive_growth_code) return "other growth";
  if (apgcode == unsettled_code) return "unsettled";
  // A still life is its cells in any rule. What moves in the same cells may move otherwise, unless the rule
  // is close to Life.
  const std::optional<BirthSurvival> counts =
      rule.family() == Rule::Family::table ? std::nullopt : rule.map().counts();
  const bool like_life = counts && rule.neighbourhood() == Neighbourhood::moore &&
                         (counts->birth & 0x1F) == conways_life.birth &&
                         (counts->survival & 0x1F) == conways_life.survival;
  if (!like_life && !apgcode.starts_with("xs")) return {};
  for (const auto& [code, name] : names_in_life) {
    if (code == apgcode) return name;
  }
  return {};
}

}  // namespace lightcone
