#include "libworld/survey/block_catalog.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "libworld/era/numeric_blocks.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
std::uint8_t formOf(BlockClass block, std::string_view name) {
  using enum BlockKind;
  const BlockKind kind = block.kind;
  const bool open = kind == Air || kind == Plant || kind == Small || kind == Snow;
  const bool walling =
      kind == Log || (kind == Solid && !name.ends_with("_ice") && !name.ends_with("dripstone"));
  const std::uint8_t passage = kind == Water || block.aquatic ? form::kWet : open ? form::kOpen : 0;
  return static_cast<std::uint8_t>(static_cast<std::uint8_t>(kind) | passage |
                                   (walling ? form::kWalling : 0));
}

bool isValuable(std::string_view name) {
  return isVanilla(name) &&
         fitsPatterns(withoutNamespace(name),
                      "diamond_block emerald_block netherite_block iron_block beacon conduit nether_portal "
                      "enchanting_table ender_chest lodestone dragon_egg");
}

BlockFacts asHedge(BlockFacts leaves) {
  leaves.built = true;
  leaves.fitting = Fitting::Hedge;
  return leaves;
}

Fitting fittingOf(std::string_view name) {
  if (name == "sea_lantern" || name == "glowstone") return Fitting::Lamp;
  if (name.ends_with("_stained_glass")) return Fitting::Glass;
  if (name.ends_with("_stained_glass_pane")) return Fitting::Pane;
  if (name.starts_with("mossy_") && (name.ends_with("_wall") || name.ends_with("_bricks")))
    return Fitting::Post;
  return name == "lantern" || name == "torch" ? Fitting::Flame : Fitting::None;
}
}  // namespace

std::uint16_t NameTable::number(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = numbers_.find(name); found != numbers_.end()) return found->second;
  if (names_.size() > UINT16_MAX) return 0;
  const auto next = static_cast<std::uint16_t>(names_.size());
  return numbers_[names_.emplace_back(name)] = next;
}

const std::string& NameTable::name(std::uint16_t number) const {
  const std::scoped_lock lock(mutex_);
  return names_[number];
}

std::size_t CatalogCache::NameHash::operator()(std::string_view name) const noexcept {
  return XXH3_64bits(name.data(), name.size());
}

BlockFacts CatalogCache::describe(const std::string& name) {
  const BlockClass block = catalog_.classify(name);
  BlockFacts facts{
      .form = formOf(block, name),
      .built = block.built,
      .wild = !block.built && (block.blockEntity || name.starts_with("minecraft:")),
      .spires = name.ends_with("terracotta") || name.ends_with("snow_block") || name.ends_with("red_sand"),
      .valuable = isValuable(name),
      .golden = name == "minecraft:gold_block",
      .name = catalog_.blocks.number(name),
      .ingredients = block.built ? ingredientsOf(name) : Ingredients{.fits = {}}};
  facts.fitting = fittingOf(withoutNamespace(name));
  return facts;
}

BlockFacts CatalogCache::lookUp(const PaletteEntry& entry) {
  const NamedFacts*& known = recent_[NameHash()(entry.name) % recent_.size()];
  if (!known || known->first != entry.name) {
    auto found = named_.find(entry.name);
    if (found == named_.end()) found = named_.emplace(entry.name, describe(plainName(entry.name))).first;
    known = &*found;
  }
  BlockFacts facts = known->second;
  const BlockKind kind = form::kindOf(facts.form);
  if (kind != BlockKind::Solid && kind != BlockKind::Ice &&
      entry.properties["waterlogged"].string() == "true") {
    facts.form = static_cast<std::uint8_t>((facts.form | form::kWet) & ~form::kOpen);
  }
  const bool placed = kind == BlockKind::Leaves && entry.properties["persistent"].string() == "true";
  return placed ? asHedge(facts) : facts;
}

void CatalogCache::open(const Chunk& chunk) {
  firstSection_ = chunk.sections().data();
  std::size_t entries = 0;
  for (const Section& section : chunk.sections()) entries += chunk.palette(section).size();
  opened_.clear();
  opened_.reserve(entries);  // tables_ points into it
  tables_.clear();
  for (const Section& section : chunk.sections()) {
    const std::span<const PaletteEntry> palette = chunk.palette(section);
    if (!palette.front().name.empty()) {
      tables_.push_back(opened_.data() + opened_.size());
      for (const PaletteEntry& entry : palette) opened_.push_back(lookUp(entry));
      continue;
    }
    numeric_.reserve(kBlockCodes);
    numeric_.resize(std::max<std::size_t>(numeric_.size(), palette.back().code + 1U));
    tables_.push_back(numeric_.data());
    for (const PaletteEntry& entry : palette) {
      BlockFacts& facts = numeric_[entry.code];
      if (facts.form != 0) continue;
      facts = describe(catalog_.world.numericBlockName(entry.code));
      if (form::kindOf(facts.form) == BlockKind::Leaves &&
          numericBlockState(entry.code).properties["persistent"] == "true")
        facts = asHedge(facts);
    }
  }
}

std::uint16_t CatalogCache::biomeNumber(const BiomeRef& biome) {
  if (biome.number >= 0) {
    const auto [found, added] = numericBiomes_.try_emplace(biome.number);
    if (added) found->second = catalog_.biomes.number(biome.text());
    return found->second;
  }
  auto found = namedBiomes_.find(biome.name);
  if (found == namedBiomes_.end())
    found = namedBiomes_.emplace(biome.name, catalog_.biomes.number(biome.text())).first;
  return found->second;
}
}  // namespace seam
