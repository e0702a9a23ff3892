#include "apps/runner/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "apps/common/console.hpp"

namespace lightcone::app {
namespace {

using namespace std::chrono_literals;

// Three digits and a scale, such as "1.25M" or "3.40e38".
std::string brief(const BigInt& count) {
  std::string digits = count.get_str();
  const std::size_t size = digits.size();
  if (size <= 3) return digits;
  if (size > 15) return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 2), size - 1);
  const std::size_t whole = (size - 1) % 3 + 1;
  return fmt::format("{}{}{}{}", digits.substr(0, whole), whole < 3 ? "." : "",
                     digits.substr(whole, 3 - whole), " kMGT"[(size - 1) / 3]);
}

std::string brief_rate(const BigInt& done, double seconds) {
  const BigInt per_hundred_seconds(mpq_class(done * 100) / seconds);
  return per_hundred_seconds < 1000 ? fmt::format("{:.2f}", per_hundred_seconds.get_d() / 100)
                                    : brief(per_hundred_seconds / 100);
}

std::string brief_time(double seconds) {
  if (seconds > 365 * 86400) return "over a year";
  const auto whole = static_cast<long>(std::ceil(seconds));
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  if (whole < 86400) return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
  return fmt::format("{}d{:02}h", whole / 86400, whole / 3600 % 24);
}

}  // namespace

std::string describe_progress(const Goal& goal, const BigInt& done, double seconds) {
  const BigInt done_here = std::max<BigInt>(0, done - goal.head_start);
  std::string counts = fmt::format("{} {}  {}/s", brief(done), goal.unit, brief_rate(done_here, seconds));
  if (!goal.total && !goal.time_limit) return counts;

  const auto share_of = [&](const BigInt& head_start) {
    double share = goal.total && *goal.total > head_start
                       ? mpq_class(done - head_start, *goal.total - head_start).get_d()
                       : 0;
    if (goal.time_limit)
      share = std::max(share, seconds / std::chrono::duration<double>(*goal.time_limit).count());
    return std::min(share, 1.0);
  };
  const double share = share_of(0);
  const double share_here = share_of(goal.head_start);
  constexpr int width = 20;
  const std::string left =
      share_here > 0 ? fmt::format("  {} left", brief_time(seconds * (1 - share_here) / share_here)) : "";
  return fmt::format("[{:-<{}}] {}%  {}{}", std::string(static_cast<std::size_t>(share * width), '#'), width,
                     static_cast<int>(share * 100), counts, left);
}

ProgressBar::ProgressBar(Goal goal)
    : goal_(std::move(goal)),
      enabled_(is_terminal(Stream::error)),
      start_(std::chrono::steady_clock::now()),
      next_(start_ + 500ms) {}

void ProgressBar::show(const BigInt& done) {
  if (!due()) return;
  const auto now = std::chrono::steady_clock::now();
  const std::string line =
      describe_progress(goal_, done, std::chrono::duration<double>(now - start_).count());
  // Wrapping is off meanwhile, since a wrapped line could not be drawn over. A bar that cannot be
  // drawn is no reason to stop.
  std::fprintf(stderr, "\r\033[?7l%s\033[K\033[?7h", line.c_str());
  visible_ = true;
  next_ = now + 100ms;
}

void ProgressBar::clear() {
  if (std::exchange(visible_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace lightcone::app
