#include "libplanner/field/distance_field.h"

#include <cstring>
#include <vector>

#include "libsurvey/vectorised.h"

namespace seam {
namespace {
constexpr std::int16_t kFar = Nearest::kFar;
constexpr Nearest kNone{kFar, kFar};

/// The numbers of tiles that lie in an unbroken line.
using Run = std::vector<std::size_t>;

std::vector<Run> runsAlong(const TileLayout& layout, TilePos step) {
  std::vector<Run> runs;
  for (TilePos at : layout.tiles()) {
    if (layout.has(TilePos{at.x - step.x, at.z - step.z})) continue;
    Run& run = runs.emplace_back();
    for (; layout.has(at); at = {at.x + step.x, at.z + step.z}) run.push_back(layout.find(at));
  }
  return runs;
}

/// The step along z to the nearest source of each north-south line, for a whole row of a tile at once.
void scanColumns(const Mask& sources, const Run& run, std::int16_t reach, Grid<std::int16_t>& steps) {
  std::array<std::int16_t, kTileSide> since;
  const auto onwards = [](std::int16_t count) {
    return std::min(static_cast<std::int16_t>(count + 1), kFar);
  };

  since.fill(kFar);
  for (const std::size_t tile : run) {
    const std::uint8_t* source = sources.tile(tile).data();
    for (auto row = steps.tile(tile).begin(), end = row + kTileArea; row != end; row += kTileSide) {
      for (std::size_t x = 0; x < kTileSide; ++x)
        since[x] = source[x] != 0 ? std::int16_t{0} : onwards(since[x]);
      std::ranges::copy(since, row);
      source += kTileSide;
    }
  }

  since.fill(kFar);
  for (std::size_t i = run.size(); i-- > 0;) {
    for (int z = kTileSide - 1; z >= 0; --z) {
      std::int16_t* row = steps.tile(run[i]).data() + z * kTileSide;
      for (std::size_t x = 0; x < kTileSide; ++x) {
        const std::int16_t north = row[x];
        const std::int16_t south = north == 0 ? std::int16_t{0} : onwards(since[x]);
        const std::int16_t step = north <= south ? static_cast<std::int16_t>(-north) : south;
        since[x] = south;
        row[x] = std::min(north, south) > reach ? kFar : step;
      }
    }
  }
}

/// The end of the stretch from `x` whose steps are all the same.
int lastAlike(std::span<const std::int16_t> steps, int x) {
  constexpr int kStride = 8;
  const std::int16_t* const step = steps.data();
  const int last = static_cast<int>(steps.size()) - 1;
  while (x + kStride <= last && std::memcmp(step + x, step + x + 1, kStride * sizeof *step) == 0)
    x += kStride;
  while (x < last && step[x + 1] == step[x]) ++x;
  return x;
}

/// The lower envelope of one row's parabolas, one for each column that has a source to its north or south.
class Envelope {
 public:
  explicit Envelope(std::size_t width) : pieces_(width + 1) {}

  void solve(std::span<const std::int16_t> steps, std::span<Nearest> row) {
    const int width = static_cast<int>(steps.size());
    const std::size_t count = build(steps);
    if (count == 0) std::ranges::fill(row, kNone);
    pieces_[count].from = width;
    for (std::size_t i = 0; i < count; ++i) fill(pieces_[i], pieces_[i + 1].from, row.data());
  }

 private:
  /// Columns first to last are equally far from their sources, so each is its own nearest; the two at the
  /// ends serve the columns beyond. Straight edges and the inside of a base cost one piece, not one a column.
  struct Piece {
    int from;  // where it starts to be the lowest
    int first;
    int last;
    std::int16_t step;
  };

  /// The first column that is nearer to the source of column `x` than to the source of column `west`.
  static std::int64_t crossing(int west, int westStep, int x, int step) {
    const std::int64_t gap = x - west;
    const std::int64_t lead = gap * gap + step * step - westStep * westStep;
    if (gap == 1) return west + (lead >> 1) + 1;
    return west + (lead >= 0 ? lead : lead - 2 * gap + 1) / (2 * gap) + 1;
  }

  std::size_t build(std::span<const std::int16_t> steps) {
    const int width = static_cast<int>(steps.size());

    Piece* const bottom = pieces_.data();
    Piece* end = bottom;
    for (int x = 0; x < width;) {
      const std::int16_t step = steps[static_cast<std::size_t>(x)];
      const int last = lastAlike(steps, x);
      // The flat stretch's columns are tried in turn, until one is its own nearest.
      for (; step != kFar && x <= last; ++x) {
        std::int64_t from = 0;
        while (end != bottom) {
          Piece& top = end[-1];
          from = crossing(top.last, top.step, x, step);
          if (from > (top.last == top.first ? top.from : top.last)) break;
          if (top.last-- == top.first) --end;
          from = 0;
        }
        if (from >= width) continue;
        const bool own = from <= x;
        *end++ = {static_cast<int>(from), x, own ? last : x, step};
        if (own) break;
      }
      x = last + 1;
    }
    return static_cast<std::size_t>(end - bottom);
  }

  static void fill(const Piece& piece, int end, Nearest* row) {
    const int from = std::clamp(piece.first - kFar + 1, piece.from, end);
    const int to = std::clamp(piece.last + kFar, from, end);
    const int ownFrom = std::clamp(piece.first, from, to);
    const int ownTo = std::clamp(piece.last, ownFrom, to);
    const auto pointAt = [row, step = piece.step](int source, int begin, int stop) {
      auto dx = static_cast<std::int16_t>(source - begin);
      for (int x = begin; x < stop; ++x) row[x] = {dx--, step};
    };
    std::fill(row + piece.from, row + from, kNone);
    pointAt(piece.first, from, ownFrom);
    std::fill(row + ownFrom, row + ownTo, Nearest{0, piece.step});
    pointAt(piece.last, ownTo, to);
    std::fill(row + to, row + end, kNone);
  }

  std::vector<Piece> pieces_;
};

void scanRows(const Grid<std::int16_t>& steps, const Run& run, Grid<Nearest>& nearest) {
  const std::size_t width = run.size() * kTileSide;
  std::vector<std::int16_t> line(width);
  std::vector<Nearest> row(width);
  Envelope envelope(width);
  for (std::size_t offset = 0; offset < kTileArea; offset += kTileSide) {
    for (std::size_t i = 0; i < run.size(); ++i) {
      std::copy_n(&steps.tile(run[i])[offset], kTileSide, &line[i * kTileSide]);
    }
    envelope.solve(line, row);
    for (std::size_t i = 0; i < run.size(); ++i) {
      std::copy_n(&row[i * kTileSide], kTileSide, &nearest.tile(run[i])[offset]);
    }
  }
}
}  // namespace

Grid<Nearest> findNearest(const Mask& sources, int reach, const Workers& workers) {
  auto steps = Grid<std::int16_t>::unset(sources.sharedLayout(), kFar);
  const std::vector<Run> columns = runsAlong(sources.layout(), {0, 1});
  workers.parallelFor(columns.size(), [&](std::size_t i) {
    vectorised(workers.vectorTarget(),
               [&] { scanColumns(sources, columns[i], static_cast<std::int16_t>(reach), steps); });
  });

  auto nearest = Grid<Nearest>::unset(sources.sharedLayout(), kNone);
  const std::vector<Run> rows = runsAlong(sources.layout(), {1, 0});
  workers.parallelFor(rows.size(), [&](std::size_t i) {
    vectorised(workers.vectorTarget(), [&] { scanRows(steps, rows[i], nearest); });
  });
  return nearest;
}
}  // namespace seam
