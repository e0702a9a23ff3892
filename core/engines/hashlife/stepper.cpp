#include "core/engines/hashlife/stepper.hpp"

#include <algorithm>
#include <bit>

namespace lightcone::hashlife {
namespace {

// Nodes whose look-ups are in flight together.
constexpr std::size_t group_size = 12;
static_assert(9 * group_size <= Forest::max_batch);

// The fewest nodes that repay waking other threads.
constexpr std::size_t least_parallel_squares = 48;
constexpr std::size_t least_parallel_nodes = 128;

constexpr Quad quad_of(Id north_west, Id north_east, Id south_west, Id south_east) {
  return {{north_west, north_east, south_west, south_east}};
}

// A chunk's parts are held at every level at once, so a small budget needs small chunks.
std::size_t chunk_size_for(const EngineSetup& setup) {
  const std::size_t wanted = 1024 * static_cast<std::size_t>(setup.workers->count());
  return std::clamp<std::size_t>(setup.memory / setup.kernel->planes() >> 16, 4, wanted);
}

}  // namespace

Stepper::Stepper(Forest& forest, const EngineSetup& setup)
    : forest_(forest),
      workers_(*setup.workers),
      radius_bits_(static_cast<int>(std::bit_width(static_cast<unsigned>(setup.kernel->radius() - 1)))),
      chunk_size_(chunk_size_for(setup)),
      scratch_(workers_.count()) {}

Stepper::Outcome Stepper::step(Id& node, int level, const BigInt& generations, const Kernel& kernel,
                               const StopCondition& stop, int most_collections, Id& also_keep) {
  if (generations != generations_ || &kernel != kernel_) forest_.forget_partial_results();
  generations_ = generations;
  kernel_ = &kernel;
  trailing_zeros_ = static_cast<int>(mpz_scan1(generations.get_mpz_t(), 0));
  stop_ = stop;
  collections_left_ = most_collections;
  outer_roots_ = {{&node, 1}, {&also_keep, 1}};
  frames_.resize(std::max<std::size_t>(frames_.size(), level + 1));
  try {
    Id won = 0;
    if (claim(&node, 1, partial, &won, {}) != 0) frames_[level].work = {won};
    evaluate(level, partial);
  } catch (const Abandoned& abandoned) {
    release_claims();
    return abandoned.why;
  } catch (const std::bad_alloc&) {
    release_claims();
    return Outcome::out_of_memory;
  }
  node = forest_.node(node).results[partial];
  return Outcome::done;
}

// Gives a result to each node that has been claimed at this level.
void Stepper::evaluate(int level, Span span) {
  Frame& frame = frames_[level];
  if (frame.work.empty()) return;
  if (span == partial) forest_.expect_partial_results(frame.work);
  for (std::size_t first = 0; first < frame.work.size(); first += chunk_size_) {
    const auto chunk = std::span(frame.work).subspan(first, std::min(chunk_size_, frame.work.size() - first));
    if ((work_since_poll_ += chunk.size()) > 512) {
      work_since_poll_ = 0;
      if (stop_.met()) throw Abandoned{Outcome::stopped};
    }
    if (level == base_level) {
      evaluate_squares(span, chunk);
    } else {
      evaluate_chunk(level, span, chunk);
    }
  }
  frame.work.clear();
}

void Stepper::evaluate_squares(Span span, std::span<const Id> chunk) {
  const int most = 1 << reach(base_level);
  const int generations = span == full ? most : static_cast<int>(mpz_fdiv_ui(generations_.get_mpz_t(), most));
  make_room_for(0, chunk.size());
  in_groups(chunk.size(), least_parallel_squares, [&](std::size_t first, std::size_t count, Worker worker) {
    Quad quads[group_size];
    Id results[group_size];
    for (std::size_t i = 0; i < count; ++i) quads[i] = forest_.node(chunk[first + i]).quad;
    step_squares(quads, count, generations, results, worker);
    for (std::size_t i = 0; i < count; ++i) forest_.node(chunk[first + i]).results[span] = results[i];
  });
}

void Stepper::evaluate_chunk(int level, Span span, std::span<const Id> chunk) {
  Frame& frame = frames_[level];
  const int half_reach = reach(level - 1);
  const bool first_half_moves = span == full || mpz_tstbit(generations_.get_mpz_t(), half_reach) != 0;
  const Task first_half = first_half_moves ? Task::full_step : Task::centre;
  const Task second_half = span == full                   ? Task::full_step
                           : trailing_zeros_ < half_reach ? Task::partial_step
                                                          : Task::centre;

  resolve<9>(level - 1, first_half, chunk.size(), frame.nine, [&](std::size_t index, Quad* parts, Id* ids) {
    const Quad children = forest_.node(chunk[index]).quad;
    const Quad nw = forest_.node(children[0]).quad;
    const Quad ne = forest_.node(children[1]).quad;
    const Quad sw = forest_.node(children[2]).quad;
    const Quad se = forest_.node(children[3]).quad;
    parts[1] = quad_of(nw[1], ne[0], nw[3], ne[2]);
    parts[3] = quad_of(nw[2], nw[3], sw[0], sw[1]);
    parts[4] = quad_of(nw[3], ne[2], sw[1], se[0]);
    parts[5] = quad_of(ne[2], ne[3], se[0], se[1]);
    parts[7] = quad_of(sw[1], se[0], sw[3], se[2]);
    // The corners are nodes already, and need no look-up.
    const auto corner = [&](int part, const Quad& quad, Id child) {
      parts[part] = first_half_moves ? Quad{} : quad;
      ids[part] = first_half_moves ? child : 0;
    };
    corner(0, nw, children[0]);
    corner(2, ne, children[1]);
    corner(6, sw, children[2]);
    corner(8, se, children[3]);
  });

  resolve<4>(level - 1, second_half, chunk.size(), frame.four, [&](std::size_t index, Quad* parts, Id*) {
    const Id* nine = &frame.nine[9 * index];
    for (const int first : {0, 1, 3, 4}) {
      *parts++ = quad_of(nine[first], nine[first + 1], nine[first + 3], nine[first + 4]);
    }
  });
  frame.nine.clear();

  make_room_for(chunk.size(), 0);
  in_groups(chunk.size(), 4 * least_parallel_nodes, [&](std::size_t first, std::size_t count, Worker worker) {
    Quad quads[group_size];
    Id results[group_size] = {};
    std::memcpy(quads, &frame.four[4 * first], count * sizeof(Quad));
    forest_.join(quads, count, results, worker);
    for (std::size_t i = 0; i < count; ++i) forest_.node(chunk[first + i]).results[span] = results[i];
  });
  frame.four.clear();
}

// Fills `ids` with the outcome of the task for each part, of this level, of each of `count` nodes.
// split(index, parts, ids) gives a node's parts, or in place of one its id.
template <std::size_t Parts, class Split>
void Stepper::resolve(int level, Task task, std::size_t count, std::vector<Id>& ids, Split split) {
  const bool makes_leaves = task == Task::centre && level == base_level;
  make_room_for(makes_leaves ? 0 : Parts * count, makes_leaves ? Parts * count : 0);
  ids.resize(Parts * count);
  const auto span = static_cast<Span>(task);
  std::vector<Id>& work = frames_[level].work;
  if (task != Task::centre) work.resize(Parts * count);

  std::atomic<std::size_t> claims = 0;
  in_groups(count, least_parallel_nodes, [&](std::size_t first, std::size_t size, Worker worker) {
    Quad parts[Parts * group_size];
    Id* const own_ids = &ids[Parts * first];
    for (std::size_t i = 0; i < size; ++i) split(first + i, &parts[Parts * i], &own_ids[Parts * i]);
    if (task == Task::centre) return take_centres(level, parts, Parts * size, own_ids, worker);
    forest_.join(parts, Parts * size, own_ids, worker);
    Id won[Parts * group_size];
    const std::size_t won_count = claim(own_ids, Parts * size, span, won, worker);
    std::copy_n(won, won_count, work.data() + claims.fetch_add(won_count, std::memory_order_relaxed));
  });
  if (task == Task::centre) return;

  work.resize(claims);
  evaluate(level, span);
  for (Id& id : ids) id = forest_.node(id).results[span];
}

template <class Body>
void Stepper::in_groups(std::size_t count, std::size_t least_parallel, Body body) {
  const auto run = [&](std::size_t first, std::size_t end, Worker worker) {
    for (; first < end; first += group_size) body(first, std::min(group_size, end - first), worker);
  };
  if (count < least_parallel || workers_.count() == 1) return run(0, count, {});
  const std::size_t tasks = std::min<std::size_t>(2 * count / least_parallel, 2 * workers_.count());
  workers_.for_each(tasks, [&](std::size_t task, int worker) {
    run(count * task / tasks, count * (task + 1) / tasks, {worker, false});
  });
}

void Stepper::take_centres(int level, Quad* quads, std::size_t count, Id* ids, Worker worker) {
  if (level == base_level) return step_squares(quads, count, 0, ids, worker);
  for (Quad& quad : std::span(quads, count)) {
    for (int corner = 0; corner < 4; ++corner) quad[corner] = forest_.node(quad[corner]).quad[3 - corner];
  }
  forest_.join(quads, count, ids, worker);
}

void Stepper::step_squares(const Quad* quads, std::size_t count, int generations, Id* ids, Worker worker) {
  const auto planes = static_cast<std::size_t>(forest_.planes());
  const std::size_t batch = Forest::max_squares / planes;
  Square squares[Forest::max_squares];
  for (std::size_t first = 0; first < count; first += batch) {
    const std::size_t size = std::min(batch, count - first);
    for (std::size_t i = 0; i < size; ++i) forest_.unpack(quads[first + i], &squares[i * planes]);
    if (generations > 0) kernel_->step_squares({squares, size * planes}, generations, scratch_[worker.index]);
    forest_.cut_leaves(squares, size, {half_square / 2, half_square / 2}, ids + first, worker);
  }
}

// Marks the nodes that lack a result, so that each is worked out once however often it occurs.
std::size_t Stepper::claim(const Id* ids, std::size_t count, Span span, Id* won, Worker worker) {
  std::size_t won_count = 0;
  for (std::size_t i = 0; i < count; ++i) {
    Id& result = forest_.node(ids[i]).results[span];
    won[won_count] = ids[i];
    if (worker.alone) {
      const Id lacks = result == unknown ? 1 : 0;
      result -= lacks;  // unknown - 1 is claimed
      won_count += lacks;
    } else if (const std::atomic_ref shared(result); shared.load(std::memory_order_relaxed) == unknown) {
      won_count += shared.exchange(claimed, std::memory_order_relaxed) == unknown ? 1 : 0;
    }
  }
  return won_count;
}

void Stepper::make_room_for(std::size_t nodes, std::size_t leaves) {
  if (forest_.has_room_for(nodes, leaves)) return;
  if (!forest_.can_afford(nodes, leaves)) {
    Roots roots = outer_roots_;
    for (Frame& frame : frames_) roots.insert(roots.end(), {frame.work, frame.nine, frame.four});
    if (!forest_.collect(roots, stop_)) throw Abandoned{Outcome::stopped};
    if (--collections_left_ < 0 || !forest_.can_afford(nodes, leaves))
      throw Abandoned{Outcome::out_of_memory};
  }
  if (!forest_.make_room_for(nodes, leaves, stop_)) throw Abandoned{Outcome::stopped};
}

void Stepper::release_claims() {
  for (Frame& frame : frames_) {
    for (const Id id : frame.work) std::ranges::replace(forest_.node(id).results, claimed, unknown);
    frame = {};
  }
}

}  // namespace lightcone::hashlife
