#include <thread>

#include "core/pattern/soup.hpp"
#include "tests/engines/engine_cases.hpp"

namespace lightcone::test {
namespace {

// Once it is armed, takes long over one call and asks the engine to stop meanwhile.
class StallingKernel : public Kernel {
 public:
  explicit StallingKernel(std::shared_ptr<const Kernel> real)
      : Kernel(real->radius(), real->planes()), real_(std::move(real)) {}

  void step(const Block& block, int generations, Pages& scratch) const override {
    stall();
    real_->step(block, generations, scratch);
  }

  void step_squares(std::span<Square> squares, int generations, Pages& scratch) const override {
    stall();
    real_->step_squares(squares, generations, scratch);
  }

  mutable std::atomic<bool> armed = false;
  mutable std::atomic<bool> interrupt = false;

 private:
  void stall() const {
    if (!armed.exchange(false)) return;
    interrupt = true;
    std::this_thread::sleep_for(std::chrono::milliseconds(110));
  }

  std::shared_ptr<const Kernel> real_;
};

TEST(LongStep, AnEngineGivesItUpAndGoesOnFromTheGenerationBefore) {
  const Pattern soup = make_soup({6000, 6000}, Rule::parse("B3/S23:T8000,8000"));
  for (const char* name : {"grid", "tiles"}) {
    EngineSetup setup = setup_for(soup.rule);
    const auto undisturbed = make_engine(name, setup, soup.cells);
    const auto kernel = std::make_shared<StallingKernel>(setup.kernel);
    setup.kernel = kernel;
    const auto engine = make_engine(name, setup, soup.cells);
    for (const int generations : {16, 8, 3}) {
      advance(*engine, generations);
      advance(*undisturbed, generations);
      kernel->armed = true;
      kernel->interrupt = false;
      Progress progress(64, false, {&kernel->interrupt});
      engine->advance(progress);
      EXPECT_EQ(progress.remaining(), 64) << name;
      EXPECT_EQ(engine->population(), undisturbed->population()) << name;
      EXPECT_TRUE(same_tree(engine->snapshot(), undisturbed->snapshot())) << name;
    }
  }
}

}  // namespace
}  // namespace lightcone::test
