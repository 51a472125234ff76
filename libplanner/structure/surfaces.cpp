#include "libplanner/structure/surfaces.h"

namespace seam {
namespace {
BlockTraits traitsAt(const BlockView& world, Column column, int y) {
  return world.blocks().traits(world.at({column.x, y, column.z}));
}

std::optional<int> caveFloor(const BlockView& world, Column column, IntRange range, int clearance) {
  for (int y = range.max, air = 0; y >= range.min; --y) {
    const BlockTraits traits = traitsAt(world, column, y);
    if (air >= clearance && traits.has(BlockTrait::Structural)) return y + 1;
    air = traits.has(BlockTrait::Air) ? air + 1 : 0;
  }
  return std::nullopt;
}

std::optional<int> ceiling(const BlockView& world, Column column, IntRange range) {
  for (int y = std::min(range.max, world.top(column)); y >= range.min; --y) {
    if (traitsAt(world, column, y).has(BlockTrait::Air) &&
        !traitsAt(world, column, y + 1).has(BlockTrait::Air))
      return y;
  }
  return std::nullopt;
}

IntRange readRange(const Field& low, const Field& high, IntRange allowed, IntRange fallback) {
  const int min = low.integer(allowed, std::min(fallback.min, high.integer(allowed, allowed.max)));
  return {min, high.integer({min, allowed.max}, std::max(min, fallback.max))};
}
}  // namespace

std::optional<int> sampleSurface(const BlockView& world, Column column, Sampler sampler) {
  const int top = world.top(column);
  if (top == kNoHeight) return std::nullopt;
  bool lit = true;
  for (int y = std::min(top, world.heights().max); y >= world.heights().min; --y) {
    const BlockTraits traits = traitsAt(world, column, y);
    lit = lit && !traits.has(BlockTrait::DimsLight);
    if (lit) continue;
    if (sampler == Sampler::World) return y + 1;
    if (sampler == Sampler::Fluid && isFluid(traits)) return y + 1;
    if (traits.has(BlockTrait::Structural))
      return sampler == Sampler::Fluid ? std::nullopt : std::optional(y + 1);
  }
  return sampler == Sampler::Fluid ? std::nullopt : std::optional(world.heights().min);
}

HeightProvider HeightProvider::read(const Field& field, const HeightProvider& fallback) {
  constexpr auto kTypes = std::to_array<std::string_view>(
      {"world_surface", "solid_surface", "ocean_floor", "fluid_surface", "surface", "fixed", "uniform",
       "triangular", "normal", "underground", "cave_floor", "ceiling"});
  constexpr std::size_t kUniform = 6;
  constexpr int kHighestCave = 96;
  if (!field) return fallback;
  const std::size_t index = field.isNumber() ? kUniform - 1 : field["type"].word(kTypes, kUniform);
  const std::string_view type = kTypes[index];
  if (type == "fixed") {
    if (!field.isNumber()) field.only({"type", "value"});
    const int y = (field.isNumber() ? field : field["value"]).integer(kAnyY);
    return {.type = Type::Fixed, .range = {y, y}};
  }
  if (index < kSamplerNames.size()) {
    field.only({"type", "offset"});
    return {.type = Type::Surface,
            .sampler = static_cast<Sampler>(index % 4),
            .offset = field["offset"].integer(kAnyY, 0)};
  }
  if (type == "underground") {
    field.only({"type", "minDepth", "maxDepth"});
    return {.type = Type::Underground,
            .range = readRange(field["minDepth"], field["maxDepth"], {0, kHighestY}, {8, 32})};
  }
  if (type == "cave_floor") {
    field.only({"type", "min", "max", "minimumClearance"});
    return {.type = Type::CaveFloor,
            .range = readRange(field["min"], field["max"], kAnyY, {kLowestY, kHighestCave}),
            .clearance = field["minimumClearance"].integer({1, 64}, 3)};
  }
  field.only({"type", "min", "max"});
  return {.type = type == "uniform"   ? Type::Uniform
                  : type == "ceiling" ? Type::Ceiling
                                      : Type::Triangular,
          .range = readRange(field["min"], field["max"], kAnyY, kAnyY)};
}

std::optional<int> HeightProvider::operator()(const BlockView& world, Column column, Dice dice) const {
  const HeightRange heights = world.heights();
  if (type == Type::Surface || type == Type::Underground) {
    const std::optional<int> surface =
        sampleSurface(world, column, type == Type::Surface ? sampler : Sampler::Solid);
    if (!surface) return std::nullopt;
    return std::clamp(*surface + (type == Type::Surface ? offset : -dice.between(range.min, range.max)),
                      heights.min, heights.max);
  }
  const IntRange within{std::max(range.min, heights.min), std::min(range.max, heights.max)};
  if (within.min > within.max) return std::nullopt;
  switch (type) {
    case Type::CaveFloor:
      // Unless told otherwise, the search stops short of the world's floor.
      return caveFloor(world, column, {within.min + (range.min == kLowestY ? 1 : 0), within.max}, clearance);
    case Type::Ceiling:
      return ceiling(world, column, within);
    case Type::Triangular:
      return floorDiv(dice.between(within.min, within.max) + dice.with(1).between(within.min, within.max), 2);
    default:
      return dice.between(within.min, within.max);
  }
}
}  // namespace seam
