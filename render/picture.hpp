#pragma once

// Pictures and films of a run, with no display.

#include <filesystem>
#include <functional>

#include "core/simulation.hpp"
#include "render/frame_writer.hpp"
#include "render/framing.hpp"

namespace lightcone {

inline constexpr int max_film_frames = 1'000'000;
inline constexpr int max_gif_rate = 50;  // browsers slow down any GIF that is faster

struct PictureOptions {
  PictureType type = PictureType::png;
  BigInt generations;
  BigInt skipped;  // generations before a film's first frame
  BigInt step;     // between frames. 0: one generation, or more where a GIF would pass 301 frames
  int frames_per_second = 20;
  Framing framing;
  std::optional<Camera> camera;  // in place of the framing
  Style style;
  SimulationOptions simulation;
  StopCondition stop;
  std::function<void(const Camera&)> on_framed;  // before the first frame
  std::function<void(int percent)> on_progress;  // called often
};

struct PictureSummary {
  int width = 0;
  int height = 0;
  std::int64_t frames = 0;
};

// Unless it is told what to show, a film is framed to hold all of its frames, which takes a
// first run. Gives nothing, and leaves any earlier file as it was, where it is stopped.
std::optional<PictureSummary> write_picture(Pattern start, const PictureOptions& options,
                                            const std::filesystem::path& path);

}  // namespace lightcone
