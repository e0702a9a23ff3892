#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace lightcone {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size), count_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::size_t count() const { return count_; }

  void join(std::size_t a, std::size_t b) {
    a = first_with(a);
    b = first_with(b);
    parents_[std::max(a, b)] = std::min(a, b);
    count_ -= a != b ? 1 : 0;
  }

  // The least element of its set.
  std::size_t first_with(std::size_t element) {
    while (parents_[element] != element) element = parents_[element] = parents_[parents_[element]];
    return element;
  }

  // Each element's set, with the sets numbered from 0 in order of their first elements.
  std::vector<std::size_t> labels() {
    std::vector<std::size_t> labels(parents_.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < labels.size(); ++i)
      labels[i] = parents_[i] == i ? count++ : labels[first_with(i)];
    return labels;
  }

 private:
  std::vector<std::size_t> parents_;
  std::size_t count_;
};

}  // namespace lightcone
