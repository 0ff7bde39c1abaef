#include "tools/patch/commands.hpp"

#include <fmt/ranges.h>

#include "tools/patch/refusal.hpp"
#include "tools/patch/store.hpp"

namespace tactus::patch {
namespace {

// Of /usr/libexec/wakeboardd in visionOS 26.4 (23O247). They select nothing and skip no check.
constexpr std::string_view kReviewedOriginal =
    "44e96dbda3c51af29fb1209211778f820b23727e1d362e864cdfc0455df734a5";
constexpr std::string_view kReviewedPatched =
    "08929ba699ef14db5f4d24b4be381a75f89aeedd737446953843b18aeb900123";

std::string row(std::string_view label, std::string_view text) {
  return fmt::format("{:<16}{}\n", label, text);
}

std::string describe_change(const Store& store, const Fix& fix, ByteView before, ByteView after) {
  return row("File", fmt::format("{:?} ({}, {})", store.file_path().string(), fix.architecture,
                                 fix.built_for)) +
         row("Site",
             fmt::format("address {:#x}, file offset {:#x}", fix.site_address, fix.site_offset)) +
         row("SHA-256 before", describe_hash(sha256(before))) +
         row("SHA-256 after", describe_hash(sha256(after)));
}

// The fix of `backup`, if the backup is pristine and `file` is either it or its fix.
std::optional<Fix> fix_if_backup_of(const Bytes& file, const Bytes& backup) {
  try {
    Fix fix = make_fix(backup, Versions::kAny);
    if (!fix.was_fixed_already && (file == fix.bytes || file == backup)) return fix;
    return std::nullopt;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

}  // namespace

std::string describe_hash(const Digest& hash) {
  std::string text = fmt::format("{:02x}", fmt::join(hash, ""));
  if (text == kReviewedOriginal) return text + " (the original wakeboardd in the vphone-cli note)";
  if (text == kReviewedPatched) return text + " (the patched wakeboardd in the vphone-cli note)";
  return text;
}

std::string patch_file(const std::filesystem::path& file, Versions versions, bool dry_run) {
  const Store store(file);
  const Bytes original = store.read_file();
  const Fix fix = make_fix(original, versions);
  const std::optional<Bytes> backup = store.read_backup();
  const std::string backup_name = fmt::format("{:?}", store.backup_path().string());
  std::string report = describe_change(store, fix, original, fix.bytes);

  if (fix.was_fixed_already) {
    const bool restorable = backup && fix_if_backup_of(original, *backup);
    return report +
           row("Backup", restorable ? backup_name : "none of this file, so --restore will fail") +
           "Already patched. Nothing was written.\n";
  }
  if (backup && *backup != original) {
    throw Refusal(reason::kForeignBackup,
                  "{} is not a copy of this file, and a backup is never replaced; move it away",
                  backup_name);
  }
  report += row("Backup", backup_name);
  if (fix.has_certificate) report += row("Certificate", "kept, but not valid for the patched file");
  if (dry_run) return report + "Dry run: fcvtps would become fcvtzs. Nothing was written.\n";

  if (backup) {
    store.flush_backup();
  } else {
    store.create_backup(original);
  }
  store.replace_file(fix.bytes);
  return report + "Patched: fcvtps is now fcvtzs. A stock device will reject this file.\n";
}

std::string restore_file(const std::filesystem::path& file) {
  const Store store(file);
  const Bytes current = store.read_file();
  const std::optional<Bytes> backup = store.read_backup();
  const std::string backup_name = fmt::format("{:?}", store.backup_path().string());
  if (!backup) throw Refusal(reason::kMissingBackup, "there is no {} to restore", backup_name);
  const std::optional<Fix> fix = fix_if_backup_of(current, *backup);
  if (!fix) {
    throw Refusal(reason::kForeignBackup, "{} is not the original of this file", backup_name);
  }
  const std::string report =
      describe_change(store, *fix, current, *backup) + row("Backup", backup_name);
  if (current == *backup) return report + "Already the original. Nothing was written.\n";
  store.replace_file(*backup);
  return report + "Restored the original. The backup is kept.\n";
}

}  // namespace tactus::patch
