#pragma once
#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "libplanner/config/config.h"
#include "libplanner/seam/plan.h"
#include "libsurvey/block_view.h"
#include "libsurvey/workers.h"

namespace seam {
struct RuinSet;

enum class RuinFamily : std::uint8_t { Eldorado, Atlantean };
inline constexpr std::array<std::string_view, 2> kRuinFamilyNames{"eldorado", "atlantean"};

struct Ruin {
  std::string piece;
  RuinFamily family = RuinFamily::Eldorado;
  BlockPos at;                     // the template's origin
  Box box;                         // round the footprint
  std::vector<Column> footprint;   // the columns that hold a block of the piece itself
  std::vector<BlockWrite> writes;  // the piece, and the ground levelled for it; one a position
};

/// A place on the grid where no ruin could stand.
struct RejectedRuin {
  std::string piece;
  BlockPos at;
  std::string_view reason;  // a name with static storage, such as "terrain_slope" or "near_water"
};

struct Ruins {
  std::shared_ptr<BlockTable> blocks;  // what the ids of `writes` mean; never null from placeRuins
  std::vector<Ruin> placed;
  std::vector<RejectedRuin> rejected;
};

/// Tries a ruin in each cell of a jittered grid, through the placement engine on the plan's own columns.
/// Call it after planSeam. It leaves the plan's heights alone, and removes the trees in a ruin's way.
[[nodiscard]] Ruins placeRuins(const Land& land, Plan& plan, const RuinSet& pieces, const Config& config,
                               const Workers& workers);
}  // namespace seam
