#include "core/engines/grid/pass_plan.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace lightcone::test {
namespace {

void check_cuts(const std::vector<Cut>& cuts, std::int64_t first, std::int64_t end, bool wraps,
                std::int64_t reach, std::int64_t alignment) {
  std::int64_t next = first;
  for (const Cut& cut : cuts) {
    RC_ASSERT(cut.keep_first == next);
    RC_ASSERT(cut.keep_end > cut.keep_first);
    RC_ASSERT((cut.first % alignment == 0 && cut.keep_first % alignment == 0));
    next = cut.keep_end;
    if (cuts.size() == 1) continue;
    RC_ASSERT((cut.first <= cut.keep_first - reach || (!wraps && cut.first == first)));
    RC_ASSERT((cut.end >= cut.keep_end + reach || (!wraps && cut.end == end)));
    RC_ASSERT((cut.first >= first - (wraps ? max_halo : 0) && cut.end <= end + (wraps ? max_halo : 0)));
  }
  RC_ASSERT(next == end);
}

RC_GTEST_PROP(PassPlan, CoversTheRegionOnceWithDeepEnoughHalos, (bool wrap_x, bool wrap_y)) {
  const auto side = [] {
    return *rc::gen::resize(100, rc::gen::inRange(1, *rc::gen::element(200, 5000, 70000)));
  };
  const PassRequest request{.region = {8, 3, side(), side()},
                            .wrap_x = wrap_x,
                            .wrap_y = wrap_y,
                            .most_generations = *rc::gen::element(1, 5, 64, 100000),
                            .radius = *rc::gen::element(1, 2, 3),
                            .planes = *rc::gen::element(1, 8),
                            .effort = *rc::gen::element(1, 40, 1000),
                            .threads = *rc::gen::element(1, 2, 7, 64),
                            .vector_bits = *rc::gen::element(128, 256, 512)};
  const PassPlan plan = plan_pass(request);
  RC_ASSERT((plan.generations >= 1 && plan.generations <= request.most_generations));
  const std::int64_t reach = plan.generations * request.radius;
  check_cuts(plan.columns, request.region.x, request.region.right(), wrap_x, reach, 8);
  check_cuts(plan.rows, request.region.y, request.region.bottom(), wrap_y, reach, 1);
}

TEST(PassPlan, KeepsPassesShortUnderACostlyRule) {
  for (const std::int64_t side : {500, 4000}) {
    PassRequest request{.region = {0, 0, side, side}, .most_generations = 100000, .vector_bits = 512};
    EXPECT_GE(plan_pass(request).generations, 32);
    request.effort = 1000;
    EXPECT_LE(plan_pass(request).generations, 8);
  }
}

}  // namespace
}  // namespace lightcone::test
