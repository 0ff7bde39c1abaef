#include <fmt/core.h>

#include <algorithm>

#include "tools/capture/formats.hpp"

namespace tactus::capture {
namespace {

constexpr const char* kFormats =
    "Tactus needs the time of every frame: a capture from PresentMon, CapFrameX, FrameView, OCAT, "
    "MangoHud, Unreal's CSV profiler, Android's dumpsys or tactus run --log, or a column named "
    "frame_time_ms or "
    "timestamp_ms";

/// The first few lines, reduced to letters and digits.
std::string opening_words(std::string_view head) {
  return normalized(head.substr(0, 2000));
}

}  // namespace

void refuse_if_useless(std::string_view head) {
  if (head.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    throw Error(fmt::format("is empty. {}", kFormats));
  }
  if (std::ranges::count(head.substr(0, 200), '\0') > 4) {
    throw Error(fmt::format("is not text, or is UTF-16 without a byte-order mark. {}", kFormats));
  }
  const std::string words = opening_words(head);
  if (words.find("hardwaremonitoringlog") != std::string::npos &&
      normalized(head).find("framerate") == std::string::npos) {
    throw Error(
        "is an MSI Afterburner log with no Framerate column; tick that graph under Monitoring, and "
        "log again");
  }
  if (words.starts_with("datetime") && words.find("mhz") != std::string::npos) {
    throw Error(fmt::format(
        "is a hardware monitor's log, whose rows are polls of sensors, not frames. {}", kFormats));
  }
}

void refuse_unknown(std::string_view head) {
  const std::string words = opening_words(head);
  const auto mentions = [&](Names names) {
    return std::ranges::any_of(names, [&](auto name) { return words.find(name) != words.npos; });
  };
  if (mentions({"graphicsinfoforpid"})) {
    throw Error("is Android's summary, without the frames; run dumpsys gfxinfo PACKAGE framestats");
  }
  if (mentions({"averagefps", "avgfps", "averageframerate", "minmaxavg"})) {
    throw Error(
        "is a summary of averages, not a capture; Tactus needs the per-frame log, which is usually "
        "saved beside it");
  }
  if (mentions({"swapchainaddress"})) {
    throw Error(
        "looks like a PresentMon capture, but has no MsBetweenPresents or FrameTime column");
  }
  if (words.starts_with("oscpugpuram")) {
    throw Error("is a MangoHud log that ends before its first frame");
  }
  if (words.starts_with("fps") || mentions({"framerate"})) {
    throw Error(fmt::format("holds polled frame rates, not frames. {}", kFormats));
  }
  head.remove_prefix(head.find_first_not_of(" \t\r\n"));
  throw Error(fmt::format("is not a capture: it begins \"{}\". {}",
                          printable(take_line(head).substr(0, 60)), kFormats));
}

}  // namespace tactus::capture
