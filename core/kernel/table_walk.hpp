#pragma once

// Steps cells of a byte each by walking a table's diagram for every one.

#include "core/kernel/kernel.hpp"
#include "core/rule/table/diagram.hpp"

namespace lightcone {

// As ByteKernel::step_row.
void walk_row(const Diagram& diagram, const std::uint8_t* cells, std::int64_t stride, std::uint8_t* next,
              std::int64_t width);

// As Kernel::step_patches.
void walk_patches(const Diagram& diagram, std::span<Patch> patches, int generations);

}  // namespace lightcone
