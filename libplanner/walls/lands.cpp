#include "libplanner/walls/lands.h"

#include <numeric>
#include <queue>
#include <unordered_map>

namespace seam {
namespace {
/// All the borders between two groups.
struct Contact {
  std::int64_t evidence = 0;
  std::int32_t borders = 0;
  bool barred = false;

  void add(const Contact& other) {
    evidence += other.evidence;
    borders += other.borders;
    barred |= other.barred;
  }
  [[nodiscard]] double mean() const { return static_cast<double>(evidence) / borders; }
};

class Clustering {
 public:
  Clustering(const ChunkGraph& graph, const std::vector<bool>& barred)
      : parents_(graph.chunks.size()), contacts_(graph.chunks.size()) {
    std::iota(parents_.begin(), parents_.end(), 0);
    joinCalmPatches(graph, barred);
    for (std::size_t i = 0; i < graph.borders.size(); ++i) {
      const Border& border = graph.borders[i];
      const std::uint32_t a = rootOf(border.chunks[0]);
      const std::uint32_t b = rootOf(border.chunks[1]);
      if (a != b) touch(a, b, {border.evidence(), 1, barred[i]});
    }
  }

  template <class StaysApart>
  LandNumbers run(StaysApart staysApart) && {
    while (!queue_.empty()) {
      const auto [mean, a, b] = queue_.top();
      queue_.pop();
      const auto found = contacts_[a].find(b);
      if (found != contacts_[a].end() && found->second.mean() == mean && !staysApart(found->second))
        join(a, b);
    }
    for (std::uint32_t chunk = 0; chunk < parents_.size(); ++chunk) parents_[chunk] = rootOf(chunk);
    return std::move(parents_);
  }

 private:
  using Candidate = std::tuple<double, std::uint32_t, std::uint32_t>;

  /// Most of a world is plainly natural. Joining it in patches of 4x4 chunks first saves most of the work,
  /// and a patch is too small to leak through a frontier.
  void joinCalmPatches(const ChunkGraph& graph, const std::vector<bool>& barred) {
    const auto patchOf = [](ChunkPos at) { return TilePos::of(at.origin()); };
    std::vector<TilePos> doubtful;
    for (std::size_t i = 0; i < graph.borders.size(); ++i) {
      if (barred[i] || graph.borders[i].evidence() >= 0) doubtful.push_back(patchOf(graph.borders[i].at));
    }
    std::ranges::sort(doubtful);
    for (const Border& border : graph.borders) {
      const TilePos patch = patchOf(border.at);
      if (patch == patchOf(beside(border.at, border.facing)) && !std::ranges::binary_search(doubtful, patch))
        parents_[rootOf(border.chunks[1])] = rootOf(border.chunks[0]);
    }
  }

  std::uint32_t rootOf(std::uint32_t chunk) {
    while (parents_[chunk] != chunk) chunk = parents_[chunk] = parents_[parents_[chunk]];
    return chunk;
  }

  void touch(std::uint32_t a, std::uint32_t b, const Contact& more) {
    Contact& contact = contacts_[a][b];
    contact.add(more);
    contacts_[b][a] = contact;
    queue_.emplace(contact.mean(), std::min(a, b), std::max(a, b));
  }

  void join(std::uint32_t kept, std::uint32_t gone) {
    if (contacts_[kept].size() < contacts_[gone].size()) std::swap(kept, gone);
    parents_[gone] = kept;
    for (const auto& [other, contact] : std::exchange(contacts_[gone], {})) {
      contacts_[other].erase(gone);
      if (other != kept) touch(kept, other, contact);
    }
  }

  std::vector<std::uint32_t> parents_;
  std::vector<std::unordered_map<std::uint32_t, Contact>> contacts_;  // of roots; their order never matters
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
};
}  // namespace

LandNumbers groupLands(const ChunkGraph& graph) {
  return Clustering(graph, std::vector<bool>(graph.borders.size())).run([](const Contact& contact) {
    return contact.evidence >= kLeastFrontier;
  });
}

LandNumbers groupSides(const ChunkGraph& graph, const std::vector<bool>& barred) {
  return Clustering(graph, barred).run([](const Contact& contact) { return contact.barred; });
}
}  // namespace seam
