// Objects are made of pieces: cells that are joined through their parents over the whole period. Pieces may
// still need each other, as two tables keep each other from sprouting. That can only happen at a contact: a
// square that has cells of several pieces, and so stays empty, but would give a cell with some of them alone.
// A set of pieces is an object if it gives no such cell, and the search looks for small such sets that
// cover all.

#include "core/analysis/objects.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/analysis/disjoint_sets.hpp"
#include "core/analysis/square_scan.hpp"

namespace lightcone {
namespace {

// Pieces count from 1, and 0 is no cell.
using Piece = std::uint32_t;
using SquarePieces = std::array<Piece, square_cells>;
using Part = std::set<Piece>;

auto scan_pieces(const Shape& shape, const std::vector<Piece>& pieces) {
  return SquareScan(shape, [&pieces](std::size_t cell) { return pieces[cell]; });
}

Piece highest(const SquarePieces& square) {
  Piece most = 0;
  for (const Piece piece : square) most = std::max(most, piece);
  return most;
}

bool is_mixed(const SquarePieces& square) {
  Piece least = ~Piece{0};
  for (const Piece piece : square) least = std::min(least, piece - 1);
  return least + 1 != highest(square);
}

// Hands the pieces of the first phase's cells down the generations, and gives them as they arrive back at the
// first. look(time, phase, pieces) sees each phase and may end the walk; heir(square) is a child's piece.
template <class Look, class Heir>
std::vector<Piece> hand_down(const Orbit& orbit, std::vector<Piece> pieces, Look look, Heir heir) {
  Shape parents = orbit.first();
  std::vector<Piece> inherited;
  for (std::int64_t time = 0; time < orbit.period() && look(time, parents, pieces); ++time) {
    orbit.rule().poll();
    Shape children = orbit.at(time + 1);
    auto scan = scan_pieces(parents, pieces);
    inherited.resize(children.size());
    for (std::size_t i = 0; i < children.size(); ++i) inherited[i] = heir(scan.around(children[i].at));
    pieces.swap(inherited);
    parents = std::move(children);
  }
  return pieces;
}

// The piece of each cell of the first phase.
std::vector<Piece> find_pieces(const Orbit& orbit) {
  std::vector<Piece> pieces(orbit.first().size());
  std::iota(pieces.begin(), pieces.end(), 1);
  DisjointSets sets(pieces.size() + 1);
  const auto are_several = [&](const auto&...) { return sets.count() > 2; };
  const std::vector<Piece> returned = hand_down(orbit, pieces, are_several, [&](const SquarePieces& square) {
    const Piece piece = highest(square);
    if (is_mixed(square)) {
      for (const Piece other : square) sets.join(piece, other != 0 ? other : piece);
    }
    return static_cast<Piece>(sets.first_with(piece));
  });
  for (std::size_t i = 0; i < pieces.size() && are_several(); ++i) sets.join(pieces[i], returned[i]);
  const std::vector<std::size_t> labels = sets.labels();
  for (Piece& piece : pieces) piece = static_cast<Piece>(labels[piece]);
  return pieces;
}

struct Contact {
  SquarePieces pieces;
  SquareStates states;
  bool odd_time;

  Part members() const {
    Part part(pieces.begin(), pieces.end());
    part.erase(0);
    return part;
  }

  template <class Has>
  bool gives_cell(const ShapeRule& rule, Has has) const {
    SquareStates alone{};
    for (int place = 0; place < square_cells; ++place) alone[place] = has(pieces[place]) ? states[place] : 0;
    return rule.gives_cell(alone, odd_time ? 1 : 0);
  }

  bool matters(const ShapeRule& rule) const {
    const Part all = members();
    for (unsigned subset = 1; subset + 1 < 1U << all.size(); ++subset) {
      const auto has = [&](Piece piece) {
        return (subset >> std::distance(all.begin(), all.find(piece))) & 1;
      };
      if (gives_cell(rule, has)) return true;
    }
    return false;
  }

  friend bool operator<(const Contact& a, const Contact& b) {
    return std::tie(a.pieces, a.states, a.odd_time) < std::tie(b.pieces, b.states, b.odd_time);
  }
};

std::set<Contact> find_contacts(const Orbit& orbit, const std::vector<Piece>& first_pieces) {
  // Each contact has another piece besides the largest, which often has nearly all the cells.
  std::vector<std::size_t> sizes(std::ranges::max(first_pieces) + 1);
  for (const Piece piece : first_pieces) ++sizes[piece];
  const auto largest = static_cast<Piece>(std::ranges::max_element(sizes) - sizes.begin());

  std::set<Contact> contacts;
  const auto look = [&](std::int64_t time, const Shape& phase, const std::vector<Piece>& pieces) {
    Shape others;
    for (std::size_t i = 0; i < phase.size(); ++i) {
      if (pieces[i] != largest) others.push_back(phase[i]);
    }
    auto piece_scan = scan_pieces(phase, pieces);
    auto state_scan = scan_states(phase);
    for_each_nearby_point(others, [&](Point at) {
      const SquarePieces square = piece_scan.around(at);
      if (is_mixed(square)) contacts.insert({square, state_scan.around(at), time % 2 != 0});
    });
    return true;
  };
  hand_down(orbit, first_pieces, look, [](const SquarePieces& square) { return highest(square); });
  std::erase_if(contacts, [&](const Contact& contact) { return !contact.matters(orbit.rule()); });
  return contacts;
}

class Cover {
 public:
  Cover(const ShapeRule& rule, Piece last_piece, const std::set<Contact>& contacts)
      : rule_(rule), pieces_(last_piece + 1) {
    for (const Contact& contact : contacts) {
      const Part members = contact.members();
      for (const Piece piece : members) {
        pieces_[piece].contacts.push_back(&contact);
        pieces_[piece].near.insert(members.begin(), members.end());
      }
    }
  }

  // Each group of pieces that are near one another is a search of its own.
  std::vector<Part> find() {
    DisjointSets sets(pieces_.size());
    for (Piece piece = 1; piece < pieces_.size(); ++piece) {
      for (const Piece other : pieces_[piece].near) sets.join(piece, other);
    }
    std::vector<Part> groups(sets.count() - 1);
    const std::vector<std::size_t> labels = sets.labels();
    for (Piece piece = 1; piece < pieces_.size(); ++piece) groups[labels[piece] - 1].insert(piece);
    for (const Part& group : groups) {
      tries_left_ = most_tries + 4 * group.size();
      if (group.size() > most_pieces || !cover(group)) parts_.push_back(group);
    }
    return std::move(parts_);
  }

 private:
  struct Surroundings {
    std::vector<const Contact*> contacts;
    Part near;
    bool taken = false;
  };

  // A group that needs more is left whole. Only large, dense ones come near these.
  static constexpr std::size_t most_tries = 4000;
  static constexpr std::size_t most_pieces = 2000;

  bool stands_alone(const Part& part) const {
    rule_.poll();
    const auto sprouts = [&](const Contact* contact) {
      return contact->gives_cell(rule_, [&](Piece piece) { return part.contains(piece); });
    };
    return std::ranges::none_of(
        part, [&](Piece piece) { return std::ranges::any_of(pieces_[piece].contacts, sprouts); });
  }

  // Finds a part for the group's first free piece, smallest first, such that the rest can be covered too.
  bool cover(const Part& group) {
    const auto first = std::ranges::find_if(group, [&](Piece piece) { return !pieces_[piece].taken; });
    if (first == group.end()) return true;
    for (std::set<Part> candidates{{*first}}; !candidates.empty(); candidates = grown(candidates)) {
      for (const Part& part : candidates) {
        if (tries_left_ == 0) return false;
        --tries_left_;
        if (!stands_alone(part)) continue;
        for (const Piece piece : part) pieces_[piece].taken = true;
        if (cover(group)) {
          parts_.push_back(part);
          return true;
        }
        for (const Piece piece : part) pieces_[piece].taken = false;
      }
    }
    return false;
  }

  std::set<Part> grown(const std::set<Part>& parts) const {
    std::set<Part> larger;
    for (const Part& part : parts) {
      for (const Piece piece : part) {
        for (const Piece other : pieces_[piece].near) {
          if (pieces_[other].taken || part.contains(other) || larger.size() > tries_left_) continue;
          Part bigger = part;
          bigger.insert(other);
          larger.insert(std::move(bigger));
        }
      }
    }
    return larger;
  }

  const ShapeRule& rule_;
  std::vector<Surroundings> pieces_;
  std::vector<Part> parts_;
  std::size_t tries_left_ = 0;
};

}  // namespace

std::vector<Shape> split_into_objects(const Orbit& orbit) {
  const std::vector<Piece> pieces = find_pieces(orbit);
  const Piece last_piece = std::ranges::max(pieces);
  if (last_piece == 1) return {orbit.first()};
  const std::set<Contact> contacts = find_contacts(orbit, pieces);
  const std::vector<Part> parts = Cover(orbit.rule(), last_piece, contacts).find();
  std::vector<std::size_t> part_of(last_piece + 1);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const Piece piece : parts[part]) part_of[piece] = part;
  }
  std::vector<Shape> objects(parts.size());
  for (std::size_t i = 0; i < pieces.size(); ++i) objects[part_of[pieces[i]]].push_back(orbit.first()[i]);
  return objects;
}

}  // namespace lightcone
