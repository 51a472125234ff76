#include "libsurvey/files.h"

#include <fmt/core.h>

#include <cctype>
#include <cerrno>

#include "libsurvey/error.h"
#include "libsurvey/platform.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
std::string lastSystemError() { return std::generic_category().message(errno); }

template <class Bytes>
Bytes readAs(const fs::path& path, std::size_t limit) {
  const auto unreadable = [&](const std::string& reason) {
    return InputError({path.string()}, "cannot read it: " + reason, "check the path and its permissions");
  };
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw unreadable(error.message());
  if (size > limit) {
    throw InputError({path.string()}, fmt::format("it has {} bytes, and the limit is {}", size, limit),
                     "check that this is the file you meant");
  }
  Bytes bytes;
  bytes.resize(size);
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw unreadable(lastSystemError());
  stream.read(bytes.data(), static_cast<std::streamsize>(size));
  if (stream.bad()) throw unreadable(lastSystemError());
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}
}  // namespace

std::string readFile(const fs::path& path, std::size_t limit) { return readAs<std::string>(path, limit); }
Buffer<char> readBulk(const fs::path& path, std::size_t limit) { return readAs<Buffer<char>>(path, limit); }

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(path_) {
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (fs::is_directory(status) || !path_.has_filename()) fail("it is a folder");
  // Renaming onto /dev/null or a pipe would replace it.
  if (!fs::is_other(status)) {
    if (fs::exists(status)) target_ = fs::canonical(path_);
    if (target_.has_parent_path()) fs::create_directories(target_.parent_path(), error);
    draft_ = target_.parent_path() / fmt::format(".{}.{}.part", target_.filename().string(), processId());
    cleanUp_.emplace(draft_);
  }
  stream_.open(draft_.empty() ? target_ : draft_, std::ios::binary);
  if (!stream_) fail(lastSystemError());
}

OutputFile::~OutputFile() {
  if (draft_.empty()) return;
  stream_.close();
  std::error_code ignored;
  fs::remove(draft_, ignored);
}

void OutputFile::append(std::string_view bytes) {
  if (!stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()))) fail(lastSystemError());
}

void OutputFile::commit() {
  stream_.close();
  if (!stream_) fail(lastSystemError());
  if (draft_.empty()) return;
  std::error_code error;
  fs::rename(draft_, target_, error);
  if (error) fail(error.message());
  draft_.clear();
}

void OutputFile::fail(const std::string& reason) const {
  throw InputError({path_.string()}, "cannot write it: " + reason,
                   "give a file name in a folder that you can write to, on a disk with room");
}

void writeFile(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.append(bytes);
  file.commit();
}

void refuseToOverwrite(const fs::path& output, std::span<const fs::path> inputs) {
  std::error_code unknown;
  // Writing makes the folders on its way, after which "new/../a.png" is a.png.
  const fs::path reached = fs::weakly_canonical(output, unknown);
  for (const fs::path& input : inputs) {
    if (fs::equivalent(reached, input, unknown)) {
      throw InputError({output.string()}, "it is one of this command's inputs",
                       "give the output another name");
    }
  }
}

std::string extensionOf(const fs::path& path) {
  std::string ending = path.extension().string();
  for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return ending;
}

fs::path numbered(const fs::path& path, std::size_t index, std::size_t count) {
  if (count == 1) return path;
  const fs::path named = path.has_filename() ? path : path.parent_path();
  return named.parent_path() /
         fmt::format("{}-{}{}", named.stem().string(), index + 1, named.extension().string());
}
}  // namespace seam
