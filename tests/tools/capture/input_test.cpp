#include <archive.h>
#include <archive_entry.h>

#include "samples.hpp"
#include "support/files.hpp"

namespace tactus::capture {
namespace {

using Files = std::vector<std::pair<std::string, std::string>>;

std::string packed(const Files& files, int format, int filter = ARCHIVE_FILTER_NONE) {
  std::string bytes(4 << 20, '\0');
  std::size_t used = 0;
  archive* writer = archive_write_new();
  archive_write_set_format(writer, format);
  archive_write_add_filter(writer, filter);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const auto& [name, text] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, name.ends_with('/') ? AE_IFDIR : AE_IFREG);
    archive_entry_set_size(entry, std::ssize(text));
    archive_write_header(writer, entry);
    archive_write_data(writer, text.data(), text.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  bytes.resize(used);
  return bytes;
}

std::string compressed(const std::string& text, int filter) {
  return packed({{"data", text}}, ARCHIVE_FORMAT_RAW, filter);
}

TEST(Input, UnpacksEachKindOfCompression) {
  const std::string text = joined(presentmon_2(8000));
  for (const int filter :
       {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_ZSTD, ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_BZIP2}) {
    SCOPED_TRACE(filter);
    const std::string bytes = compressed(text, filter);
    expect_true_frames(game_in(bytes), 8000);
    EXPECT_THAT(refusal_of(bytes.substr(0, bytes.size() / 2)),
                HasSubstr("cannot be read or unpacked"));
  }
}

TEST(Input, RefusesGzipWhoseChecksumIsWrong) {
  std::string bytes = compressed(joined(presentmon_2(8000)), ARCHIVE_FILTER_GZIP);
  bytes[bytes.size() - 8] ^= 1;
  EXPECT_THAT(refusal_of(bytes), HasSubstr("gzip data is damaged"));
}

TEST(Input, ReadsTheOnlyFileInAZipArchive) {
  Files files = {{"run/", ""}, {"run/a.csv", joined(presentmon_2())}, {"__MACOSX/._a.csv", "x"}};
  expect_true_frames(game_in(packed(files, ARCHIVE_FORMAT_ZIP)));
  files.emplace_back("run/b.csv", joined(presentmon_1()));
  EXPECT_THAT(refusal_of(packed(files, ARCHIVE_FORMAT_ZIP)), HasSubstr("several files"));
}

TEST(Input, NamesARunAfterWhatWasCompressed) {
  const std::string bytes = compressed("frame_time_ms\n16\n17\n", ARCHIVE_FILTER_GZIP);
  EXPECT_EQ(parse_capture(bytes, "runs/cave.csv.gz")[0].name, "cave");
}

TEST(Input, TellsACaptureByItsBeginning) {
  const test::TempDir folder;
  const auto is = [&](const std::string& text) {
    return is_capture(test::write_file(folder / "file", text));
  };
  EXPECT_TRUE(is(compressed(joined(presentmon_1()), ARCHIVE_FILTER_GZIP)));
  EXPECT_TRUE(is(presentmon_1()[0] + "\ndamaged\n"));
  EXPECT_TRUE(is(R"({"Runs": [{"CaptureData": {"MsBetw)"));
  EXPECT_FALSE(is(R"({"traceEvents": []})"));
  EXPECT_FALSE(is("0.1% Min FPS,1% Min FPS,Average FPS\n50,55,60\n"));
  EXPECT_FALSE(is(""));
}

}  // namespace
}  // namespace tactus::capture
