#include "core/analysis/orbit.hpp"

#include <algorithm>
#include <set>

#include "core/analysis/disjoint_sets.hpp"

namespace lightcone {
namespace {

constexpr std::size_t most_orbit_cells = 10'000'000;

// Objects are made of pieces: cells that are joined through their parents over the whole period.
// Pieces that share a neighbour may still need each other, as two tables keep each other from
// sprouting. A set of pieces is an object if it evolves alone as it does in company, and the search
// looks for small such sets that cover all.
class Splitter {
 public:
  Splitter(const ShapeRule& rule, const Orbit& whole) : rule_(rule), whole_(whole) {
    std::vector<std::size_t> firsts{0};
    for (const Shape& phase : whole.phases) firsts.push_back(firsts.back() + phase.size());
    DisjointSets sets(firsts.back());
    for (std::size_t time = 0; time < whole.phases.size(); ++time) {
      const std::size_t first_child = firsts[(time + 1) % whole.phases.size()];
      rule.poll();
      for_each_close_pair<1>(whole.at(static_cast<std::int64_t>(time) + 1), whole.phases[time],
                             [&](std::size_t child, std::size_t parent) {
                               sets.join(first_child + child, firsts[time] + parent);
                             });
    }
    const std::vector<std::size_t> labels = sets.labels();
    pieces_.resize(*std::ranges::max_element(labels) + 1, {std::vector<Shape>(whole.phases.size()), {}});
    for (std::size_t time = 0; time < whole.phases.size() && pieces_.size() > 1; ++time) {
      const Shape& phase = whole.phases[time];
      const std::size_t* piece_of = &labels[firsts[time]];
      for (std::size_t i = 0; i < phase.size(); ++i) pieces_[piece_of[i]].phases[time].push_back(phase[i]);
      rule.poll();
      for_each_close_pair<2>(
          phase, phase, [&](std::size_t a, std::size_t b) { pieces_[piece_of[a]].near.insert(piece_of[b]); });
    }
    taken_.resize(pieces_.size());
  }

  std::vector<Orbit> split() {
    if (pieces_.size() == 1) return {whole_};
    // Each group of pieces that are near one another is a search of its own.
    DisjointSets sets(pieces_.size());
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
      for (const std::size_t other : pieces_[piece].near) sets.join(piece, other);
    }
    std::vector<Part> groups;
    const std::vector<std::size_t> labels = sets.labels();
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
      groups.resize(std::max(groups.size(), labels[piece] + 1));
      groups[labels[piece]].insert(piece);
    }
    for (const Part& group : groups) {
      tries_left_ = most_tries + 4 * group.size();
      if (group.size() > most_pieces || !cover(group)) parts_.push_back(group);
    }
    std::vector<Orbit> objects;
    objects.reserve(parts_.size());
    for (const Part& part : parts_) objects.push_back(*find_orbit(rule_, phase_of(part, 0), whole_.period()));
    return objects;
  }

 private:
  using Part = std::set<std::size_t>;

  struct Piece {
    std::vector<Shape> phases;
    Part near;
  };

  // A group that needs more is left whole. Only large, dense ones come near these.
  static constexpr std::size_t most_tries = 4000;
  static constexpr std::size_t most_pieces = 2000;

  Shape phase_of(const Part& part, std::int64_t time) const {
    Shape shape;
    for (const std::size_t piece : part) {
      const Shape& cells = pieces_[piece].phases[time % whole_.period()];
      shape.insert(shape.end(), cells.begin(), cells.end());
    }
    std::sort(shape.begin(), shape.end());
    return moved(std::move(shape), time == whole_.period() ? whole_.shift : Point{});
  }

  bool stands_alone(const Part& part) const {
    for (std::int64_t time = 0; time < whole_.period(); ++time) {
      if (rule_.next(phase_of(part, time), time) != phase_of(part, time + 1)) return false;
    }
    return true;
  }

  // Finds a part for the group's first free piece, smallest first, such that the rest can be covered too.
  bool cover(const Part& group) {
    const auto first = std::ranges::find_if(group, [&](std::size_t piece) { return !taken_[piece]; });
    if (first == group.end()) return true;
    for (std::set<Part> candidates{{*first}}; !candidates.empty(); candidates = grown(candidates)) {
      for (const Part& part : candidates) {
        if (tries_left_ == 0) return false;
        --tries_left_;
        if (!stands_alone(part)) continue;
        for (const std::size_t piece : part) taken_[piece] = true;
        if (cover(group)) {
          parts_.push_back(part);
          return true;
        }
        for (const std::size_t piece : part) taken_[piece] = false;
      }
    }
    return false;
  }

  std::set<Part> grown(const std::set<Part>& parts) const {
    std::set<Part> larger;
    for (const Part& part : parts) {
      for (const std::size_t piece : part) {
        for (const std::size_t other : pieces_[piece].near) {
          if (taken_[other] || part.contains(other) || larger.size() > tries_left_) continue;
          Part bigger = part;
          bigger.insert(other);
          larger.insert(std::move(bigger));
        }
      }
    }
    return larger;
  }

  const ShapeRule& rule_;
  const Orbit& whole_;
  std::vector<Piece> pieces_;
  std::vector<bool> taken_;
  std::vector<Part> parts_;
  std::size_t tries_left_ = 0;
};

}  // namespace

Shape Orbit::at(std::int64_t time) const {
  const std::int64_t laps = floor_div(time, period());
  return moved(phases[time - laps * period()], {shift.x * laps, shift.y * laps});
}

std::optional<Orbit> find_orbit(const ShapeRule& rule, const Shape& shape, std::int64_t most_period) {
  Orbit orbit{{shape}};
  for (std::size_t cells = shape.size(); cells < most_orbit_cells; cells += orbit.phases.back().size()) {
    Shape next = rule.next(orbit.phases.back(), orbit.period() - 1);
    if (next.empty()) break;
    if (is_translation(next, shape) && !(rule.flashes() && orbit.period() % 2 != 0)) {
      orbit.shift = next.front().at - shape.front().at;
      return orbit;
    }
    // Something that has stopped changing is not coming back.
    if (orbit.period() >= most_period || (orbit.period() > 2 && next == orbit.phases.end()[-2])) break;
    orbit.phases.push_back(std::move(next));
  }
  return std::nullopt;
}

std::vector<Orbit> split_into_objects(const ShapeRule& rule, const Orbit& orbit) {
  return Splitter(rule, orbit).split();
}

}  // namespace lightcone
