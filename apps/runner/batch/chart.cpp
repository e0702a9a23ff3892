#include "apps/runner/batch/chart.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace lightcone::app {
namespace {

constexpr int chart_height = 400;
constexpr int left = 80;
constexpr int right = 640;
constexpr int top = 44;
constexpr int bottom = 344;
constexpr std::size_t most_named_lines = 16;
constexpr std::size_t most_marked_points = 60;
constexpr std::size_t most_drawn_points = 1200;

// Okabe and Ito's, which colour-blind readers can tell apart, less the yellow that is faint on white.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
constexpr std::array dashes{"none", "6 3", "2 3"};

// Only printable ASCII is sure to be valid in the document.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    result += c == '<'   ? "&lt;"
              : c == '>' ? "&gt;"
              : c == '&' ? "&amp;"
                         : std::string(1, c >= ' ' && c <= '~' ? c : '?');
  }
  return result;
}

std::string label(double x, double y, std::string_view anchor, std::string_view text,
                  std::string_view style = {}) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'{}>{}</text>\n", x, y, anchor, style,
                     escaped(text));
}

std::string segment(double x1, double y1, double x2, double y2, std::string_view style = {}) {
  return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}'{}/>\n", x1, y1, x2, y2, style);
}

// From 0, in ticks of 1, 2 or 5 times a power of ten.
struct Axis {
  Axis(double most, int from_pixel, int to_pixel) : from(from_pixel), to(to_pixel) {
    if (most <= 0) most = 1;
    const double power = std::pow(10, std::floor(std::log10(most / 7)));
    for (const int multiple : {10, 5, 2, 1}) {
      if (most / (power * multiple) <= 7.001) tick = power * multiple;
    }
    ticks = static_cast<int>(std::ceil(most / tick - 1e-6));
  }

  double pixel(double value) const { return from + (to - from) * value / (tick * ticks); }

  int from;
  int to;
  double tick = 1;
  int ticks = 1;
};

bool can_draw(const Chart::Point& point) { return std::isfinite(2 * (point.x + point.y + point.error)); }

std::string draw_axes(const Chart& chart, const Axis& across, const Axis& up) {
  std::string svg = label(left, top - 16, "start", chart.title, " font-size='16' font-weight='bold'") +
                    label((left + right) / 2.0, bottom + 40, "middle", chart.x_title);
  const auto style = [](int tick) { return tick == 0 ? " stroke='#000'" : " stroke='#ddd'"; };
  for (int tick = across.ticks; tick >= 0; --tick) {
    const double x = across.pixel(tick * across.tick);
    svg += segment(x, top, x, bottom, style(tick)) +
           label(x, bottom + 18, "middle", fmt::format("{:g}", tick * across.tick));
  }
  for (int tick = up.ticks; tick >= 0; --tick) {
    const double y = up.pixel(tick * up.tick);
    svg += segment(left, y, right, y, style(tick)) +
           label(left - 8, y + 4, "end", fmt::format("{:g}", tick * up.tick));
  }
  return svg;
}

std::string draw_line(const Chart::Line& line, const Axis& across, const Axis& up) {
  std::string corners;
  std::string marks;
  const std::size_t stride = line.points.size() / most_drawn_points + 1;
  for (std::size_t index = 0; index < line.points.size(); index += stride) {
    const Chart::Point& point = line.points[index];
    if (!can_draw(point)) continue;
    const double x = across.pixel(point.x);
    corners += fmt::format("{:.1f},{:.1f} ", x, up.pixel(point.y));
    if (line.points.size() > most_marked_points) continue;
    marks += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='2'/>\n", x, up.pixel(point.y));
    if (point.error > 0)
      marks += segment(x, up.pixel(point.y - point.error), x, up.pixel(point.y + point.error));
  }
  return fmt::format("<polyline fill='none' points='{}'/>\n<g stroke-dasharray='none'>{}</g>\n", corners,
                     marks);
}

std::string draw_chart(const Chart& chart) {
  double most_x = 0;
  double most_y = 0;
  for (const Chart::Line& line : chart.lines) {
    for (const Chart::Point& point : line.points) {
      if (!can_draw(point)) continue;
      most_x = std::max(most_x, point.x);
      most_y = std::max(most_y, point.y + point.error);
    }
  }
  const Axis across(most_x, left, right);
  const Axis up(most_y, bottom, top);
  std::string svg = draw_axes(chart, across, up);
  for (std::size_t index = 0; index < chart.lines.size(); ++index) {
    const Chart::Line& line = chart.lines[index];
    const double key_y = top + 18.0 * static_cast<double>(index);
    svg += fmt::format(
        "<g stroke='{0}' fill='{0}' stroke-width='1.6' "
        "stroke-dasharray='{1}'><title>{2}</title>\n{3}{4}</g>\n",
        colours[index % colours.size()], dashes[index / colours.size() % dashes.size()], escaped(line.name),
        draw_line(line, across, up),
        index < most_named_lines ? segment(right + 20, key_y, right + 44, key_y) : "");
    if (index > most_named_lines) continue;
    svg +=
        label(right + 50, key_y + 4, "start",
              index < most_named_lines ? line.name : fmt::format("and {} more", chart.lines.size() - index));
  }
  return svg;
}

}  // namespace

std::string draw_charts(std::span<const Chart> charts) {
  std::string body;
  std::size_t longest_name = 10;
  for (const Chart& chart : charts) {
    body += fmt::format("<g transform='translate(0 {})'>\n{}</g>\n", (&chart - charts.data()) * chart_height,
                        draw_chart(chart));
    for (const Chart::Line& line : chart.lines) longest_name = std::max(longest_name, line.name.size());
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='#fff'/>\n{2}</svg>\n",
      right + 60 + 8 * longest_name, charts.size() * chart_height, body);
}

}  // namespace lightcone::app
