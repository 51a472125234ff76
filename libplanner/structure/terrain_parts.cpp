#include "libplanner/structure/terrain_parts.h"

#include <fmt/core.h>

namespace seam {
namespace {
constexpr std::size_t kMaxMasks = 64;
constexpr auto kSources = std::to_array<std::string_view>(
    {"support", "base_bounds", "template_bounds", "clearance", "named", "authored"});

std::vector<Column> readCells(const Field& list) {
  std::vector<Column> cells;
  for (const Field& cell : list.items(1, kMaxMaskCells)) {
    const std::vector<Field> parts = cell.isTable() ? std::vector{cell["x"], cell["z"]} : cell.items(2, 2);
    cells.push_back({parts[0].integer(kLocalCoordinates), parts[1].integer(kLocalCoordinates)});
  }
  return cells;
}

std::optional<Footprint::Nearness> readNearness(const Field& field) {
  if (!field) return std::nullopt;
  if (field.isText()) return {{field.text(), 0}};
  field.only({"name", "radius"});
  return {{field["name"].text(), field["radius"].integer({0, 16}, 0)}};
}

std::vector<BlockTag> readBlockTags(const Field& list) {
  constexpr auto kTags = std::to_array<std::string_view>(
      {"#ordinary_terrain", "#terrain_and_vegetation", "#replaceable", "#solid_terrain_material"});
  std::vector<BlockTag> tags;
  for (const Field& tag : list.oneOrMore(16)) tags.push_back(static_cast<BlockTag>(tag.word(kTags)));
  return tags;
}

BlockTag readPreset(const Field& field) {
  return static_cast<BlockTag>(field.word(
      std::to_array<std::string_view>({"ordinary_terrain", "terrain_and_vegetation", "replaceable"})));
}
}  // namespace

FootprintReader::FootprintReader(const Field& masks, const Template& owner) : masks_(masks), owner_(owner) {
  for (const Field& mask : masks.members(kMaxMasks)) named(mask, mask.key());
}

std::shared_ptr<const Footprint> FootprintReader::named(const Field& user, std::string_view name) {
  const Field mask = masks_[name];
  if (!mask) {
    std::vector<std::string_view> names;
    for (const Field& each : masks_.members(kMaxMasks)) names.push_back(each.key());
    user.fail(fmt::format("no mask is named \"{}\"", name),
              names.empty() ? "declare it in terrain.masks" : suggest(name, names));
  }
  const auto [entry, isNew] = known_.try_emplace(std::string(name));
  if (isNew) entry->second = std::make_shared<const Footprint>(read(mask, Footprint::Source::Support));
  if (!entry->second) user.fail(fmt::format("the mask \"{}\" is made from itself", name), "break the circle");
  return entry->second;
}

std::optional<std::string> FootprintReader::unknownMaskOf(const Field& field) const {
  const Field name = field.isTable() ? field["name"] : field;
  const bool isSource = field.isText() && std::ranges::contains(std::span(kSources).first(4), field.text());
  if (!name.isText() || isSource || masks_[name.text()]) return std::nullopt;
  return name.text();
}

Footprint FootprintReader::read(const Field& field, Footprint::Source fallback) {
  using enum Footprint::Source;
  if (field.isText()) {
    const auto source =
        static_cast<Footprint::Source>(std::ranges::find(kSources, field.text()) - kSources.begin());
    if (source <= BaseBounds || (source < Named && !masks_[field.text()])) return {.source = source};
    return {.source = Named, .named = named(field)};
  }
  field.only({"source", "name", "shape", "cells", "padding", "inset", "cornerRadius", "preserveHoles",
              "select", "exclude"});
  Footprint footprint;
  footprint.source = std::min(field["source"].choice(kSources, field["name"] ? Named : fallback), Named);
  const std::size_t shape =
      field["shape"].word(std::to_array<std::string_view>({"mask", "bounds", "convex_hull", "rounded_bounds",
                                                           "authored", "support_footprint"}),
                          0);
  footprint.shape = shape < 4 ? static_cast<Footprint::Shape>(shape) : Footprint::Shape::AreaMask;
  if (field["cells"]) {
    footprint.source = Cells;
    footprint.cells = readCells(field["cells"]);
  } else if (footprint.source == Named) {
    footprint.named = named(field["name"]);
  }
  const Field select = field["select"];
  select.only({"states", "tags", "match", "bounds", "height", "nearMarker", "excludeStates", "excludeTags"});
  field["exclude"].only({"states", "tags"});
  footprint.filter = owner_.readFilter(select, field["exclude"]);
  footprint.near = readNearness(select["nearMarker"]);
  footprint.cornerRadius = field["cornerRadius"].integer({0, 16}, 0);
  footprint.padding = field["padding"].integer({0, 8}, 0);
  footprint.inset = field["inset"].integer({0, 8}, 0);
  footprint.preserveHoles = field["preserveHoles"].flag(false);
  return footprint;
}

Material solidMaterial(const Field& block, int metadata, BlockTable& blocks) {
  const BlockId id = readBlock(block, metadata, blocks);
  if (!blocks.traits(id).has(BlockTrait::Structural) || blocks.traits(id).has(BlockTrait::Entity)) {
    block.expected("a solid block without a tile entity");
  }
  return {{{id, 1}}};
}

Material sampledMaterial(int depth, BlockTable& blocks) {
  return {{{blocks.intern("minecraft:dirt"), 1}}, depth};
}

Material readMaterial(const Field& field, const Material& fallback, BlockTable& blocks) {
  if (!field) return fallback;
  if (field.isText() && field.text().starts_with("sample_")) {
    const std::size_t index =
        field.word(std::to_array<std::string_view>({"sample_surface", "sample_subsurface"}));
    return sampledMaterial(static_cast<int>(index) + 1, blocks);
  }
  if (!field.isTable()) return solidMaterial(field, 0, blocks);
  const Field layers = field["layers"];
  if (layers) field.only({"layers"});
  Material material;
  for (const Field& layer : layers ? layers.items(1, 64) : std::vector{field}) {
    layer.only({"block", "metadata", "weight"});
    material.layers.push_back(
        solidMaterial(layer["block"], layer["metadata"].integer(kMetadata, 0), blocks).layers.front());
    material.layers.back().weight = layer["weight"].integer({1, 1024}, 1);
  }
  return material;
}

Clearing readClearing(const Field& policy, BlockTag preset, std::string_view displace, BlockTable& blocks) {
  Clearing clearing;
  clearing.fluids = policy["fluids"].choice(std::array<std::string_view, 3>{"reject", displace, "preserve"},
                                            Clearing::Fluids::Reject);
  clearing.maxBlocks = policy["maxBlocks"].integer({1, kWriteBudget}, clearing.maxBlocks);
  const Field replace = policy["replace"];
  if (!replace.isTable()) {
    clearing.preset = replace ? readPreset(replace) : preset;
    return clearing;
  }
  replace.only({"preset", "blocks", "tags", "excludeBlocks", "excludeTags", "match"});
  if (replace["preset"]) clearing.preset = readPreset(replace["preset"]);
  clearing.blocks = {replace["blocks"], blocks};
  clearing.excludedBlocks = {replace["excludeBlocks"], blocks};
  clearing.tags = readBlockTags(replace["tags"]);
  clearing.excludedTags = readBlockTags(replace["excludeTags"]);
  clearing.matchAll = readMatchAll(replace);
  return clearing;
}
}  // namespace seam
