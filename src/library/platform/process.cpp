#include "library/platform/process.hpp"

#ifdef _WIN32
#include <windows.h>

#include <filesystem>
#else
#include <unistd.h>

#include <cerrno>
#endif

namespace tactus::platform {

#ifdef _WIN32

std::uint32_t process_id() {
  return GetCurrentProcessId();
}

std::string program_name() {
  std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  const std::u8string name = std::filesystem::path(path).filename().u8string();
  return {name.begin(), name.end()};
}

#else

std::uint32_t process_id() {
  return static_cast<std::uint32_t>(getpid());
}

std::string program_name() {
#if defined(__linux__) && !defined(__ANDROID__)
  const std::string path = program_invocation_name;  // Under Wine it is a Windows path.
  return path.substr(path.find_last_of("/\\") + 1);
#else
  return {};
#endif
}

#endif

}  // namespace tactus::platform
