#include <cmath>

#include "apps/viewer/numbers.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

// Population against generation.
class Graph : public Panel {
 public:
  void lay_out(Viewer& viewer, Area& free) override {
    if (!viewer.visible.graph || viewer.populations.samples().empty()) return;
    const auto& samples = viewer.populations.samples();
    const BigInt& peak =
        std::ranges::max_element(samples, {}, &PopulationLog::Sample::population)->population;
    const ImVec2 size{em(22), em(7)};
    begin_overlay("graph", free, {1, 1});
    captions("Population", "peak " + readable(peak), size.x);
    ImGui::Dummy(size);
    if (plotted_serial_ != viewer.frame().serial || heights_.size() != static_cast<std::size_t>(size.x)) {
      plotted_serial_ = viewer.frame().serial;
      resample(samples, std::max<BigInt>(peak, 1), static_cast<int>(size.x));
    }
    plot({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y}, size.y, viewer.view.style.theme->accent);
    captions(readable(samples.front().generation), "generation " + readable(samples.back().generation),
             size.x);
    ImGui::End();
  }

 private:
  static void captions(const std::string& left, const std::string& right, float width) {
    faint_text(left);
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + width - ImGui::CalcTextSize(right.c_str()).x);
    faint_text(right);
  }

  // For each column of pixels, the lowest and highest that the line gets in it.
  void resample(const std::vector<PopulationLog::Sample>& samples, const BigInt& peak, int width) {
    const BigInt span = std::max<BigInt>(samples.back().generation - samples.front().generation, 1);
    heights_.assign(width, {1, 0});
    int column = 0;
    auto height = static_cast<float>(ratio(samples.front().population, peak));
    for (const PopulationLog::Sample& sample : samples) {
      const auto end =
          static_cast<int>(ratio(sample.generation - samples.front().generation, span) * (width - 1));
      const auto goal = static_cast<float>(ratio(sample.population, peak));
      const float rise = (goal - height) / static_cast<float>(end - column + 1);
      for (; column <= end; ++column, height += rise) {
        auto& [low, high] = heights_[column];
        low = std::min({low, height, height + rise});
        high = std::max({high, height, height + rise});
      }
      column = end;
    }
  }

  void plot(ImVec2 origin, float height, Colour colour) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float thickness = em(0.12F);
    for (float x = origin.x; const auto& [low, high] : heights_) {
      const float top = std::round(origin.y - thickness - high * (height - thickness));
      const float bottom = std::round(origin.y - low * (height - thickness));
      if (low > high) break;
      list.AddRectFilled({x, top}, {x + 1, bottom}, to_ink(colour));
      list.AddRectFilled({x, bottom}, {x + 1, origin.y}, to_ink(colour, 0.16F));
      ++x;
    }
  }

  std::uint64_t plotted_serial_ = 0;
  std::vector<std::pair<float, float>> heights_;
};

}  // namespace

std::unique_ptr<Panel> make_graph() { return std::make_unique<Graph>(); }

}  // namespace lightcone
