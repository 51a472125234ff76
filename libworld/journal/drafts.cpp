#include "libworld/journal/drafts.h"

#include <xxhash.h>

#include <cerrno>
#include <memory>

#include "libsurvey/buffer.h"
#include "libsurvey/durable.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
constexpr std::string_view kDraftEnding = ".seam-draft";

class RunningSum {
 public:
  RunningSum() {
    if (!state_) throw std::bad_alloc();
    XXH3_64bits_reset(state_.get());
  }
  void add(std::string_view bytes) { XXH3_64bits_update(state_.get(), bytes.data(), bytes.size()); }
  [[nodiscard]] std::uint64_t value() const { return XXH3_64bits_digest(state_.get()); }

 private:
  std::unique_ptr<XXH3_state_t, XXH_errorcode (*)(XXH3_state_t*)> state_{XXH3_createState(), XXH3_freeState};
};

fs::path behindLink(const fs::path& file) {
  std::error_code error;
  if (!fs::is_symlink(file, error)) return file;
  fs::path real = fs::canonical(file, error);
  if (error) failOnFile(file, "follow", error);
  return real;
}
}  // namespace

fs::path draftOf(const fs::path& file) { return behindLink(file).concat(kDraftEnding); }

std::uint64_t writeDraft(const fs::path& file, const FileWriter& writer) {
  DurableFile draft(draftOf(file), file);
  RunningSum sum;
  writer([&](std::string_view bytes) {
    sum.add(bytes);
    draft.append(bytes);
  });
  draft.finish();
  return sum.value();
}

void replaceWithDraft(const fs::path& file) { replaceFile(draftOf(file), behindLink(file)); }

void replaceDurably(const fs::path& file, const FileWriter& writer) {
  writeDraft(file, writer);
  replaceWithDraft(file);
  syncFolder(file.parent_path());
}

void sweepDrafts(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == kDraftEnding) fs::remove(entry.path(), ignored);
  }
  removeIfEmpty(folder);
}

std::uint64_t checksumOf(const fs::path& file) {
  RunningSum sum;
  if (!isPresent(file)) return sum.value();
  std::ifstream stream(file, std::ios::binary);
  Buffer<char> piece(std::size_t{128} << 10);
  while (stream) {
    stream.read(piece.data(), static_cast<std::streamsize>(piece.size()));
    sum.add({piece.data(), static_cast<std::size_t>(stream.gcount())});
  }
  if (!stream.eof() || stream.bad()) failOnFile(file, "read", {errno, std::generic_category()});
  return sum.value();
}

bool isPresent(const fs::path& path) {
  std::error_code error;
  const bool present = fs::exists(path, error);
  if (error) failOnFile(path, "look for", error);
  return present;
}

void makeFolders(const fs::path& folder) {
  if (isPresent(folder)) return;
  makeFolders(folder.parent_path());
  makeFolder(folder);
  syncFolder(folder.parent_path());
}

void removeIfEmpty(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_symlink(path, ignored) && fs::is_empty(path, ignored)) fs::remove(path, ignored);
}
}  // namespace seam
