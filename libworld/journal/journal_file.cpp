#include "libworld/journal/journal_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>

#include "libsurvey/durable.h"
#include "libsurvey/json_text.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
constexpr std::string_view kJournalEnding = ".journal";

// A block is empty if there is no such thing, and otherwise starts with one byte: a record's compression id.
void addRecord(SealedWriter& blocks, const MaybeRecord& record) {
  blocks.add(record ? static_cast<char>(record->compression) + record->packed : "");
}

MaybeRecord takeRecord(SealedReader& blocks) {
  std::string block = blocks.next();
  if (block.empty()) return {};
  const auto compression = static_cast<Compression>(block.front());
  if (compression > Compression::Custom) blocks.refuse("a record has an impossible compression id");
  return ChunkRecord{compression, std::move(block.erase(0, 1))};
}

void addFile(SealedWriter& blocks, const MaybeFile& bytes) {
  addRecord(blocks, bytes ? MaybeRecord({Compression::None, *bytes}) : std::nullopt);
}

MaybeFile takeFile(SealedReader& blocks) {
  MaybeRecord record = takeRecord(blocks);
  return record ? MaybeFile(std::move(record->packed)) : std::nullopt;
}

nlohmann::json boxesAsJson(std::span<const Box> boxes) {
  nlohmann::json list = nlohmann::json::array();
  for (const Box& box : boxes) list.push_back({box.x0, box.z0, box.x1, box.z1});
  return list;
}

std::string headText(const JobEntry& job) {
  std::vector<int> chunks;
  for (const ChangedChunk& chunk : job.chunks)
    chunks.insert(chunks.end(), {chunk.at.x, chunk.at.z, static_cast<int>(chunk.kinds.to_ulong())});
  return toText({{"command", nameOf(job.kind)},
                 {"dimension", job.dimension},
                 {"time", job.time},
                 {"about", job.about},
                 {"partial", job.partial},
                 {"chunks", chunks},
                 {"files", job.files},
                 {"created", job.created},
                 {"ruins", boxesAsJson(job.ruins)},
                 {"kept", boxesAsJson(job.kept)}});
}

int coordinateIn(const nlohmann::json& value, int furthest, const SealedReader& blocks) {
  if (!value.is_number_integer() || value < -furthest || value > furthest)
    blocks.refuse("a place in it lies outside the world");
  return value.get<int>();
}

std::vector<Box> boxesIn(const nlohmann::json& head, const char* key, const SealedReader& blocks) {
  std::vector<Box> boxes;
  if (!head.contains(key)) return boxes;
  for (const nlohmann::json& box : head.at(key)) {
    const auto number = [&](std::size_t index) {
      return coordinateIn(box.at(index), 2 * kWorldReach, blocks);
    };
    boxes.push_back({number(0), number(1), number(2), number(3)});
  }
  return boxes;
}

void readChunkList(const nlohmann::json& numbers, const SealedReader& blocks, JobEntry& job) {
  constexpr int kFurthestChunk = kWorldReach / ChunkPos::kSide + 64;
  const auto number = [&](std::size_t index) {
    return coordinateIn(numbers.at(index), kFurthestChunk, blocks);
  };
  job.chunks.clear();
  for (std::size_t i = 0; i < numbers.size(); i += 3) {
    const ChunkPos at{number(i), number(i + 1)};
    if (!job.chunks.empty() && at <= job.chunks.back().at) blocks.refuse("its chunks are out of order");
    job.chunks.push_back({at, static_cast<unsigned>(number(i + 2))});
  }
}

void readHead(SealedReader& blocks, JobEntry& job) {
  const std::string text = blocks.next();
  try {
    const nlohmann::json head = parseJson(text, job.fileName());
    const auto kind = std::ranges::find(kJobKindNames, head.at("command").get<std::string>());
    if (kind == kJobKindNames.end()) blocks.refuse("it names an unknown command");
    job.kind = static_cast<JobKind>(kind - kJobKindNames.begin());
    head.at("dimension").get_to(job.dimension);
    if (!head.at("time").is_number_integer()) blocks.refuse("its time is not a whole number");
    head.at("time").get_to(job.time);
    head.at("about").get_to(job.about);
    head.at("partial").get_to(job.partial);
    head.at("files").get_to(job.files);
    head.at("created").get_to(job.created);
    readChunkList(head.at("chunks"), blocks, job);
    job.ruins = boxesIn(head, "ruins", blocks);
    job.kept = boxesIn(head, "kept", blocks);
  } catch (const nlohmann::json::exception&) {
    blocks.refuse("its head lacks something");
  }
  if (!std::ranges::all_of(job.files, isStageableFile) || job.dimension.contains(".."))
    blocks.refuse("it names a file outside the world");
}

/// From a name such as "0003-north shore.journal".
std::optional<JobEntry> entryNamed(std::string_view file) {
  constexpr int kHighestNumber = 1'000'000'000;
  JobEntry job;
  const std::size_t dash = file.find('-');
  if (!file.ends_with(kJournalEnding) || dash == std::string_view::npos) return {};
  std::from_chars(&file.front(), &file[dash], job.number);
  job.name = file.substr(dash + 1, file.size() - dash - 1 - kJournalEnding.size());
  if (job.number > kHighestNumber || job.fileName() != fmt::format("{}/{}", kJournalFolder, file)) return {};
  return job;
}
}  // namespace

std::string JobEntry::fileName() const {
  return fmt::format("{}/{:04}-{}{}", kJournalFolder, number, name, kJournalEnding);
}

std::string JobEntry::title() const { return fmt::format("{} \"{}\"", fault ? "job" : nameOf(kind), name); }

Box JobEntry::bounds() const {
  Box box;
  for (const ChangedChunk& chunk : chunks) box = box.joined(chunk.at.box());
  return box;
}

bool JobEntry::overlaps(const JobEntry& other) const {
  return dimension == other.dimension && std::ranges::any_of(chunks, [&](const ChangedChunk& chunk) {
           return std::ranges::binary_search(other.chunks, chunk.at, {}, &ChangedChunk::at);
         });
}

void writeJournal(const ByteSink& sink, const JobEntry& job,
                  const std::function<FileChange(const std::string&)>& fileChange,
                  const std::function<ChunkChange(const ChangedChunk&)>& chunkChange) {
  SealedWriter blocks(sink);
  blocks.add(headText(job));
  for (const std::string& name : job.files) {
    const FileChange change = fileChange(name);
    for (const MaybeFile* bytes : {&change.original, &change.before, &change.after}) addFile(blocks, *bytes);
  }
  for (const ChangedChunk& chunk : job.chunks) {
    const ChunkChange change = chunkChange(chunk);
    for (std::size_t kind = 0; kind < change.before.size(); ++kind) {
      addRecord(blocks, change.before[kind]);
      if (chunk.kinds[kind]) addRecord(blocks, change.after[kind]);
    }
  }
}

JournalReader::JournalReader(const fs::path& root, JobEntry job)
    : blocks_(root / job.fileName()), job_(std::move(job)) {
  readHead(blocks_, job_);
  for (const std::string& name : job_.files)
    files_[name] = {takeFile(blocks_), takeFile(blocks_), takeFile(blocks_)};
}

ChunkChange JournalReader::nextChunk() {
  const ChangedChunk& chunk = job_.chunks.at(chunksRead_++);
  ChunkChange change;
  for (std::size_t kind = 0; kind < change.before.size(); ++kind) {
    change.before[kind] = takeRecord(blocks_);
    change.after[kind] = chunk.kinds[kind] ? takeRecord(blocks_) : change.before[kind];
  }
  return change;
}

std::vector<JobEntry> readHistory(const fs::path& root) {
  std::vector<JobEntry> jobs;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(root / kJournalFolder, error)) {
    std::optional<JobEntry> job = entryNamed(entry.path().filename().string());
    if (!job) continue;
    try {
      jobs.push_back(JournalReader(root, *job).job());
    } catch (const InputError& fault) {
      job->fault = fault;
      jobs.push_back(*job);
    }
  }
  if (error && error != std::errc::no_such_file_or_directory)
    failOnFile(root / kJournalFolder, "list", error);
  std::ranges::sort(jobs, {}, [](const JobEntry& job) { return std::tie(job.number, job.name); });
  return jobs;
}

void checkWholeJournal(const fs::path& root, JobEntry& job) {
  try {
    JournalReader journal(root, job);
    for (std::size_t left = job.chunks.size(); left > 0; --left) std::ignore = journal.nextChunk();
  } catch (const InputError& fault) {
    job.fault = fault;
  }
}

std::optional<std::string> faultInJobName(std::string_view name) {
  constexpr std::size_t kLongestName = 128;
  if (name.empty()) return "it is empty";
  if (name.size() > kLongestName) return fmt::format("it is over {} bytes long", kLongestName);
  if (validUtf8(name) != name) return "it is not UTF-8";
  for (const char letter : name) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < ' ' || code == 127) return "it holds a control character";
    if (code < 127 && std::isalnum(code) == 0 && !std::string_view("-_.,+ ").contains(letter))
      return fmt::format("it holds the character {}", letter);
  }
  if (name.starts_with('-') || name.starts_with('.') || name.starts_with(' ') || name.ends_with(' '))
    return "it starts with a dash, a dot or a space, or ends with a space";
  return {};
}
}  // namespace seam
