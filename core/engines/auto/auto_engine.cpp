// The `auto` engine runs one of the others, times it, and now and then lets another try (see
// contest.hpp for when). The time spent answering questions about the cells counts too, so an
// engine is judged at the pace at which results are really wanted.
//
// A challenger starts from a snapshot and does real work. The incumbent waits where it was: if it
// is wanted back, it can catch up and keep what it has learnt.
//
// On a finite grid `auto` also watches for a cycle, and then skips whole periods.

#include "core/engines/auto/auto_engine.hpp"

#include <cmath>
#include <new>
#include <unordered_map>

#include "core/engines/auto/contest.hpp"
#include "core/engines/auto/cycle_finder.hpp"
#include "core/engines/auto/resting_cells.hpp"
#include "core/engines/cuda/cuda_engine.hpp"
#include "core/engines/grid/grid_engine.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

using Seconds = std::chrono::duration<double>;

// To take one 64x64 block out of an engine and put it into another.
constexpr double block_move_seconds = 1.2e-6;
constexpr double block_bytes = 2500;

// Cautious figures for a GPU, whose trial then measures the real ones. On a smaller grid it waits
// for its own latency, and a core is as fast.
constexpr double gpu_start_seconds = 0.4;
constexpr double gpu_cells_per_second = 2e12;
constexpr double least_gpu_cells = 2048.0 * 2048;

// GMP leaves the conversion of larger numbers to the system.
double as_double(const BigInt& count) {
  return mpz_sizeinbase(count.get_mpz_t(), 2) > 900 ? 1e270 : count.get_d();
}

Clock::time_point after(Clock::time_point start, double seconds) {
  return start + std::chrono::duration_cast<Clock::duration>(Seconds(std::min(seconds, 1e6)));
}

// Counts a tree's leaves as often as they occur, and its distinct nodes.
struct LeafCount {
  explicit LeafCount(const Cells& cells) : all(count(cells.root())) {}

  double count(const NodePtr& node) {
    if (!node) return 0;
    const bool shared = node.use_count() > 1 && !node->is_leaf();
    if (const auto found = shared ? known.find(node.get()) : known.end(); found != known.end())
      return found->second;
    ++visited;
    if (node->is_leaf()) return 1;
    double sum = 0;
    for (const NodePtr& child : node->quadrants()) sum += count(child);
    if (shared) known[node.get()] = sum;
    return sum;
  }

  std::unordered_map<const Node*, double> known;
  double visited = 0;
  double all;
};

double blocks_in(const std::optional<Box>& box) {
  return box ? BigInt(box->width * box->height).get_d() / (leaf_side * leaf_side) : 0;
}

double occupied_blocks(Engine& engine) {
  if (engine.holds_tree()) return LeafCount(engine.snapshot()).all;
  if (engine.name() == "cuda")
    return blocks_in(engine.bounding_box());  // a walk would fetch them from the card
  double cells = 0;
  engine.for_each_block({}, whole_plane, [&](ConstBitmap, const Rect& area, Point) {
    cells += static_cast<double>(area.width * area.height);
  });
  return cells / (leaf_side * leaf_side);
}

// The engines that have the grid. The first is the likeliest to suit the cells.
std::vector<std::string_view> candidates_for(const EngineSetup& setup, const Cells& cells) {
  const Topology& topology = setup.topology;
  if (topology.unbounded()) {
    const LeafCount leaves(cells);
    const bool repeats = leaves.all > 2 * leaves.visited + 1000;
    // A few cells can lie in a leaf in few ways, and would take a whole tile.
    const bool scattered = leaves.all > 1000 && as_double(cells.population()) < 8 * leaves.all;
    if (repeats || scattered || setup.kernel->prefers_patches()) return {"hashlife", "tiles"};
    return {"tiles", "hashlife"};
  }
  if (!topology.finite() || grid_engine_bytes(setup) > static_cast<double>(setup.memory)) return {"tiles"};
  const double area = static_cast<double>(topology.width) * static_cast<double>(topology.height);
  // Once cells reach a twisted or shifted edge, the grid engine steps the whole grid.
  const double spanned =
      topology.has_seams() ? area / (leaf_side * leaf_side) : blocks_in(cells.bounding_box());
  const bool sparse = spanned > 8 * LeafCount(cells).all + 64 || area > 1e9 + 1e6 * spanned;
  std::vector<std::string_view> names{"grid", "tiles"};
  if (sparse || setup.kernel->prefers_patches()) std::swap(names[0], names[1]);
  if (area >= least_gpu_cells && cuda_may_run(setup)) names.emplace_back("cuda");
  return names;
}

std::vector<std::string_view> starting_with(std::string_view name, std::vector<std::string_view> names) {
  std::stable_partition(names.begin(), names.end(), [name](std::string_view other) { return other == name; });
  return names;
}

std::vector<Contender> contenders_for(const std::vector<std::string_view>& names, const Topology& grid) {
  std::vector<Contender> contenders;
  contenders.reserve(names.size());
  for (const std::string_view name : names) {
    const double cells = static_cast<double>(grid.width) * static_cast<double>(grid.height);
    contenders.push_back(name == "cuda" ? Contender{.start_seconds = gpu_start_seconds,
                                                    .expected_cost = cells / gpu_cells_per_second}
                                        : Contender{.learns = name == "hashlife"});
  }
  return contenders;
}

bool runs_out_of_room(Engine& engine, Progress& progress) {
  try {
    engine.advance(progress);
    return false;
  } catch (const LimitError&) {
    return true;
  } catch (const std::bad_alloc&) {
    return true;
  }
}

class AutoEngine final : public Engine {
 public:
  AutoEngine(const EngineSetup& setup, const Cells& cells)
      : setup_(setup),
        names_(starting_with(setup.first_choice, candidates_for(setup, cells))),
        contest_(contenders_for(names_, setup.topology), 0) {
    // Snapshots of a bounded grid must all be cut alike, and a tree counts every plane.
    resting_ = setup.topology.unbounded() && setup.counted_planes >= setup.kernel->planes();
    if (resting_) {
      engine_ = std::make_unique<RestingCells>(names_.front(), cells);
    } else {
      load_first(cells);
    }
  }

  std::string_view name() const override { return engine_->name(); }

  void advance(Progress& progress) override {
    std::optional<CycleFinder> finder;
    if (setup_.topology.finite() && !period_) finder.emplace();
    bool rescued = false;
    generations_asked_before_ += std::exchange(generations_asked_, as_double(progress.remaining()));
    while (progress.should_continue()) {
      if (resting_) wake();
      if (period_ && progress.remaining() >= *period_) {
        progress.record(progress.remaining() - progress.remaining() % *period_);
        continue;
      }
      const BigInt before = progress.remaining();
      try {
        run_slice(progress, finder ? BigInt(progress.remaining_up_to(finder->next_look())) : before);
      } catch (const LimitError&) {
        if (std::exchange(rescued, true) || !rescue()) throw;
      }
      if (!finder) continue;
      period_ =
          finder->advanced(BigInt(before - progress.remaining()).get_si(), progress.remaining(), *engine_);
      if (period_) finder.reset();
    }
  }

  BigInt population() override {
    return timed([&] { return engine_->population(); });
  }
  std::optional<Box> bounding_box() override {
    return timed([&] { return engine_->bounding_box(); });
  }
  Cells snapshot() override { return engine_->snapshot(); }
  bool holds_tree() const override { return engine_->holds_tree(); }

  void for_each_block(const BigPoint& from, const Rect& area, const BlockVisitor& visit) override {
    engine_->for_each_block(from, area, visit);
  }

  std::vector<Rect> active_areas(const BigPoint& from, const Rect& area) override {
    return engine_->active_areas(from, area);
  }

 private:
  template <class Question>
  std::invoke_result_t<Question> timed(Question question) {
    const Clock::time_point start = Clock::now();
    auto answer = question();
    unrecorded_ += Clock::now() - start;
    return answer;
  }

  void load_first(const Cells& cells) {
    try {
      engine_ = make_engine(names_.front(), setup_, cells);
    } catch (const InputError&) {
      if (!appoint_another(setup_.memory, [&] { return cells; })) throw;
    }
  }

  void wake() {
    try {
      load_first(engine_->snapshot());
    } catch (const InputError& error) {
      throw LimitError(error.what());
    }
    resting_ = false;
  }

  void run_slice(Progress& progress, const BigInt& most) {
    if (waiting_ && !contest_.on_trial()) return bring_back_incumbent(progress);
    Clock::time_point start = Clock::now();
    const Seconds to_deadline = progress.stop().deadline - start;
    const auto challenger =
        contest_.due(as_double(progress.remaining()), to_deadline.count(), [&](std::size_t index) {
          const double move = move_seconds(names_[index]);
          start = Clock::now();
          return 4 * move < std::min(seconds_ahead(progress), to_deadline.count()) ? move : HUGE_VAL;
        });
    if (challenger) {
      begin_trial(*challenger);
      start = Clock::now();
    }

    StopCondition stop = progress.stop();
    stop.pause = std::min(stop.pause, after(start, std::max(contest_.seconds_to_next_sample(), 1e-4)));
    if (const auto allowed = contest_.seconds_allowed())
      stop.deadline = std::min(stop.deadline, after(start, *allowed));
    Progress slice(most, progress.odd_generation(), stop, [&](const BigInt& generations) {
      if (waiting_) lag_ += generations;
      progress.record(generations);
    });
    if (!contest_.on_trial()) {
      engine_->advance(slice);
    } else if (runs_out_of_room(*engine_, slice)) {
      return contest_.forfeit();
    }
    const Seconds seconds = Clock::now() - start + std::exchange(unrecorded_, {});
    if (contest_.record(seconds.count(), as_double(most - slice.remaining())) == Contest::Verdict::won) {
      waiting_.reset();
    }
  }

  // A caller that has come back for more is likely to do so again.
  double seconds_ahead(const Progress& progress) const {
    return (as_double(progress.remaining()) + generations_asked_before_) * contest_.incumbent_cost();
  }

  double move_seconds(std::string_view to) {
    const double blocks = occupied_blocks(*engine_);
    // Both engines are in memory during a trial.
    if (blocks * block_bytes * setup_.kernel->planes() > static_cast<double>(setup_.memory) / 4)
      return HUGE_VAL;
    const double preparing = to == "hashlife" ? 0 : setup_.kernel->seconds_to_prepare();
    if (to != "grid") return preparing + blocks * block_move_seconds;
    // A pass covers the whole box, and cannot be cut short.
    return preparing + (blocks + blocks_in(engine_->bounding_box())) * block_move_seconds;
  }

  std::function<Cells()> present_cells() {
    return [this] { return engine_->snapshot(); };
  }

  // Null where the engine cannot hold the cells.
  std::unique_ptr<Engine> try_engine(std::size_t index, std::uint64_t memory,
                                     const std::function<Cells()>& cells) const {
    EngineSetup setup = setup_;
    setup.memory = memory;
    try {
      return make_engine(names_[index], setup, cells());
    } catch (const Error&) {
      return nullptr;
    } catch (const std::bad_alloc&) {
      return nullptr;
    }
  }

  void begin_trial(std::size_t challenger) {
    const Clock::time_point start = Clock::now();
    std::unique_ptr<Engine> engine = try_engine(challenger, setup_.memory, present_cells());
    contest_.begin_trial(challenger, Seconds(Clock::now() - start).count());
    if (!engine) return contest_.forfeit();
    waiting_ = std::exchange(engine_, std::move(engine));
    lag_ = 0;
  }

  void bring_back_incumbent(const Progress& progress) {
    const std::size_t incumbent = contest_.incumbent();
    if (!waiting_->holds_tree() &&
        as_double(lag_) * contest_.incumbent_cost() > move_seconds(names_[incumbent])) {
      if (auto fresh = try_engine(incumbent, setup_.memory, present_cells())) {
        waiting_ = std::move(fresh);
        lag_ = 0;
      }
    }
    Progress catch_up(lag_, progress.odd_generation() != is_odd(lag_), progress.stop(),
                      [&](const BigInt& generations) { lag_ -= generations; });
    if (runs_out_of_room(*waiting_, catch_up)) {
      // Only the challenger has the present cells, and it may need that memory to save them.
      waiting_.reset();
      contest_.appoint(std::ranges::find(names_, engine_->name()) - names_.begin());
    } else if (lag_ == 0) {
      engine_ = std::move(waiting_);
    }
  }

  // For when an engine has run out of room: another may hold the same cells in much less. It has to
  // show that in what is left, and gets the whole budget once the first is gone.
  bool rescue() {
    const bool has_grid = std::ranges::count(names_, "grid") != 0;
    if (!appoint_another(has_grid ? setup_.memory : setup_.memory / 8, present_cells())) return false;
    if (has_grid) return true;
    if (auto roomy = try_engine(contest_.incumbent(), setup_.memory, present_cells()))
      engine_ = std::move(roomy);
    return true;
  }

  bool appoint_another(std::uint64_t memory, const std::function<Cells()>& cells) {
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (index == contest_.incumbent()) continue;
      if (std::unique_ptr<Engine> engine = try_engine(index, memory, cells)) {
        engine_ = std::move(engine);
        waiting_.reset();
        contest_.appoint(index);
        return true;
      }
    }
    return false;
  }

  EngineSetup setup_;
  std::vector<std::string_view> names_;
  Contest contest_;
  std::unique_ptr<Engine> engine_;   // has the present cells
  std::unique_ptr<Engine> waiting_;  // the incumbent during a trial, `lag_` generations behind
  BigInt lag_;
  bool resting_ = false;
  double generations_asked_ = 0;         // by this call
  double generations_asked_before_ = 0;  // by all earlier ones
  Clock::duration unrecorded_{};
  std::optional<std::int64_t> period_;
};

}  // namespace

std::unique_ptr<Engine> make_auto_engine(const EngineSetup& setup, const Cells& cells) {
  return std::make_unique<AutoEngine>(setup, cells);
}

}  // namespace lightcone
