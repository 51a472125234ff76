#include "libplanner/biome/density.h"

#include <bit>

#include "libsurvey/tile_layout.h"

namespace seam {
Term Density::constant(double value) {
  const auto [entry, isNew] =
      constants_.try_emplace(std::bit_cast<std::uint64_t>(value), Term{rows_, {value, value}, true});
  if (isNew) ++rows_;
  return entry->second;
}

Term Density::output(std::initializer_list<Term> inputs, Interval bounds) {
  const bool varies = std::ranges::any_of(inputs, &Term::variesWithY);
  return {rows_++, bounds, false, varies, varies};
}

void Density::add(const Term& output, Step step) {
  (output.variesWithY() ? heightSteps_ : columnSteps_).push_back(std::move(step));
}

Term Density::sum(const Term& a, const Term& b) { return mapRising(std::plus<>(), a, b); }

Term Density::scaled(const Term& term, double factor) {
  if (factor == 1) return term;
  Term out = mapRising([factor](double value) { return value * factor; }, term);
  if (factor < 0) std::swap(out.mayRise, out.mayFall);
  return out;
}

DensitySampler::DensitySampler(const Density& density, VectorTarget target)
    : density_(density), target_(target), rows_(density.rows_) {
  for (const Term& input : {Density::kX, Density::kY, Density::kZ, Density::kEdgeDistance})
    rows_[input.row].fill(0);
  for (const auto& [bits, term] : density.constants_) rows_[term.row].fill(term.bounds.low);
}

void DensitySampler::aimAt(Column northWest) {
  vectorised(target_, [northWest, xs = (*this)[Density::kX].data(), zs = (*this)[Density::kZ].data()] {
    for (int i = 0; i < static_cast<int>(kRowLength); ++i) {
      const Column c = northWest + Column{i % kTileSide, i / kTileSide};
      xs[i] = c.x;
      zs[i] = c.z;
    }
  });
}

const DensityRow& DensitySampler::sample() {
  for (const Density::Step& step : density_.columnSteps_) step({rows_.data(), target_});
  return sampleNewHeights();
}

const DensityRow& DensitySampler::sampleNewHeights() {
  for (const Density::Step& step : density_.heightSteps_) step({rows_.data(), target_});
  return rows_[density_.result.row];
}
}  // namespace seam
