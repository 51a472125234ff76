#pragma once
#include <filesystem>
#include <optional>

#include "libsurvey/edit_set.h"
#include "libsurvey/survey.h"
#include "libsurvey/workers.h"
#include "libworld/world.h"

namespace seam {
/// The blocks that `seam place` works on: a world's, or a survey's columns. They are read when first needed.
class PlaceGround {
 public:
  /// Throws InputError.
  PlaceGround(const std::filesystem::path& input, const std::string& dimension, const Box& area,
              BlockTable& blocks, const Workers& workers);

  /// On a world that is open already.
  PlaceGround(const World& world, const Box& area, BlockTable& blocks, const Workers& workers)
      : area_(area), blocks_(blocks), workers_(workers), world_(world) {}

  /// The land within `margin` of the area, with what has been placed so far.
  [[nodiscard]] EditSet& edits(int margin);
  /// The same with nothing placed. Call edits() first.
  [[nodiscard]] const BlockView& untouched() const { return *view_; }
  /// Null for a survey.
  [[nodiscard]] const World* world() const { return world_ ? &*world_ : nullptr; }

 private:
  Box area_;
  BlockTable& blocks_;
  const Workers& workers_;
  std::optional<World> world_;
  Survey survey_;
  int margin_ = -1;
  std::unique_ptr<BlockView> view_;
  std::unique_ptr<EditSet> edits_;
};
}  // namespace seam
