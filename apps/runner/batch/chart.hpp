#pragma once

#include <span>
#include <string>
#include <vector>

namespace lightcone::app {

// Lines on linear axes that start at 0.
struct Chart {
  struct Point {
    double x = 0;
    double y = 0;
    double error = 0;  // half the length of its bar
  };

  struct Line {
    std::string name;
    std::vector<Point> points;  // from left to right
  };

  std::string title;
  std::string x_title;
  std::vector<Line> lines;
};

// An SVG document with one chart below the other.
std::string draw_charts(std::span<const Chart> charts);

}  // namespace lightcone::app
