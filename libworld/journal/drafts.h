// A draft is a file's next contents, kept beside it until one rename puts them in its place.
// Every call throws InputError.
#pragma once
#include <cstdint>
#include <filesystem>
#include <functional>

#include "libworld/journal/sealed_file.h"

namespace seam {
using FileWriter = std::function<void(const ByteSink&)>;

/// A path from a world's root. Its ".." is taken as written, since the root may be a link.
[[nodiscard]] inline std::filesystem::path pathIn(const std::filesystem::path& root,
                                                  const std::filesystem::path& name) {
  return (root / name).lexically_normal();
}

/// If `file` is a link, this lies beside what it points to, so that the link stays one.
[[nodiscard]] std::filesystem::path draftOf(const std::filesystem::path& file);
/// Writes and syncs it, with the file's owner and permissions. Returns its checksum.
std::uint64_t writeDraft(const std::filesystem::path& file, const FileWriter& writer);
void replaceWithDraft(const std::filesystem::path& file);
/// Both, and the folder's sync.
void replaceDurably(const std::filesystem::path& file, const FileWriter& writer);

/// Removes the drafts in a folder, then the folder if that was all. It is only tidying, so it never throws.
void sweepDrafts(const std::filesystem::path& folder);

/// A missing file counts as empty, since the game makes an empty region file by merely looking for one.
[[nodiscard]] std::uint64_t checksumOf(const std::filesystem::path& file);
/// Where the system will not say, this throws and does not guess.
[[nodiscard]] bool isPresent(const std::filesystem::path& path);
/// Makes and syncs those on the way that are missing.
void makeFolders(const std::filesystem::path& folder);
/// A file or a folder, but not a link. It is only tidying, so it never throws.
void removeIfEmpty(const std::filesystem::path& path);
}  // namespace seam
