#include "libplanner/structure/attempt.h"

namespace seam {
namespace {
bool isExcluded(const Conform& policy, const SupportCell& cell) {
  for (const Footprint* each = policy.columns ? &*policy.columns : nullptr; each != nullptr;
       each = each->named.get()) {
    if (each->filter.excludes(cell.state, cell.tags)) return true;
  }
  return false;
}

std::vector<int> smoothed(const AreaMask& selected, const BoxValues<int>& shifts, int radius) {
  std::vector<int> means;
  for (const Column c : selected.columns()) {
    int sum = 0;
    int count = 0;
    forEachColumn(Box::spanning(c, c).grown(radius), [&](Column near) {
      sum += shifts(near);
      count += selected.has(near) ? 1 : 0;
    });
    means.push_back(roundedDiv(sum, count));
  }
  return means;
}
}  // namespace

bool conformColumns(Attempt& attempt, const Fit& fit) {
  const Conform& policy = *attempt.terrain.conform;
  attempt.note("conformSource", policy.source);
  attempt.note("conformSupportColumns", attempt.supportMask.size());
  if (policy.unknownMask) return attempt.reject(Reason::ConformUnknownMask);
  const std::optional<AreaMask> chosen =
      policy.columns ? resolveFootprint(*policy.columns, attempt) : AreaMask();
  if (!chosen) return attempt.reject(Reason::ConformSelectorInvalid);
  const AreaMask added = attempt.markedColumns(Marker::Role::Conform);
  const AreaMask removed = attempt.markedColumns(Marker::Role::ConformExclude);

  std::vector<Column> columns;
  std::vector<int> shifts;
  for (std::size_t i = 0; i < attempt.support.size(); ++i) {
    const SupportCell& cell = attempt.support[i];
    if (removed.has(cell.at) || !(chosen->has(cell.at) || (added.has(cell.at) && !isExcluded(policy, cell))))
      continue;
    columns.push_back(cell.at);
    // Measured from the anchor, so that a moved column keeps the verticalOffset.
    if (std::abs(shifts.emplace_back(fit.candidates[i] - fit.anchor)) > policy.maxDisplacement) {
      return attempt.reject(Reason::ConformDisplacementLimit, cell.at, fit.candidates[i] + cell.y);
    }
  }
  const AreaMask selected(columns);
  attempt.note("conformSelectedColumns", selected.size());
  if (selected.empty()) return policy.allowEmpty || attempt.reject(Reason::ConformEmptySelection);
  attempt.note("conformComponents", countComponents(selected));

  attempt.shifts = {selected.box(), 0};
  for (int pass = 0; pass <= policy.smoothingPasses; ++pass) {
    if (pass > 0) shifts = smoothed(selected, attempt.shifts, policy.smoothingRadius);
    for (std::size_t i = 0; i < shifts.size(); ++i) attempt.shifts[columns[i]] = shifts[i];
  }
  attempt.note("conformMinimumDisplacement", std::ranges::min(shifts));
  attempt.note("conformMaximumDisplacement", std::ranges::max(shifts));
  const std::optional<std::size_t> step = findStep(selected, shifts, policy.maxStep);
  return !step || attempt.reject(Reason::ConformStepLimit, columns[*step], attempt.originY() + shifts[*step]);
}
}  // namespace seam
