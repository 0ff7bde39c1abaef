#include "tools/patch/emulator.hpp"

#include <unicorn/unicorn.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "tools/patch/macho.hpp"

namespace tactus::patch {
namespace {

constexpr uint64_t kClockHz = 24'000'000;
constexpr uint64_t kWakeDelay = kClockHz / 20'000;
constexpr uint64_t kMappedSize = 1 << 20;  // The image, its zeroed data, and then the stack.

struct Guest {
  Imports imports;
  uint64_t now = kClockHz;
};

void succeed(uc_err error) {
  if (error != UC_ERR_OK) throw std::runtime_error(uc_strerror(error));
}

// Stands in for the two imports when their stubs are reached.
void serve_import(uc_engine* engine, uint64_t address, uint32_t /*size*/, void* context) {
  Guest& guest = *static_cast<Guest*>(context);
  const auto import = guest.imports.find(address);
  if (import == guest.imports.end()) return;
  uint64_t argument = 0, result = 0, caller = 0;
  uc_reg_read(engine, UC_ARM64_REG_X0, &argument);
  uc_reg_read(engine, UC_ARM64_REG_LR, &caller);
  if (import->second == "_mach_wait_until") guest.now = std::max(guest.now, argument) + kWakeDelay;
  if (import->second == "_mach_absolute_time") result = guest.now;
  uc_reg_write(engine, UC_ARM64_REG_X0, &result);
  uc_reg_write(engine, UC_ARM64_REG_PC, &caller);
}

uint64_t clock_time_for(const Image& image, uint64_t frames) {
  uc_engine* engine = nullptr;
  succeed(uc_open(UC_ARCH_ARM64, UC_MODE_ARM, &engine));
  const std::unique_ptr<uc_engine, decltype(&uc_close)> owner(engine, uc_close);
  // The default processor lacks pointer authentication.
  succeed(uc_ctl(engine, static_cast<uc_control_type>(UC_CTL_WRITE(UC_CTL_CPU_MODEL, 1)),
                 UC_CPU_ARM64_MAX));
  const uint64_t base = image.text.address, top = base + kMappedSize;
  succeed(uc_mem_map(engine, base, kMappedSize, UC_PROT_ALL));
  succeed(uc_mem_write(engine, base, image.text.bytes.data(), image.text.bytes.size()));

  Guest guest{image.imports};
  uc_hook hook = 0;
  succeed(uc_hook_add(engine, &hook, UC_HOOK_CODE, reinterpret_cast<void*>(serve_import), &guest,
                      base, top));
  succeed(uc_reg_write(engine, UC_ARM64_REG_X0, &frames));
  succeed(uc_reg_write(engine, UC_ARM64_REG_SP, &top));
  succeed(uc_reg_write(engine, UC_ARM64_REG_LR, &base));
  const auto loop = std::ranges::find(image.symbols, "_rt_thread_main", &Symbol::name);
  succeed(uc_emu_start(engine, loop->address, base, 0, 1'000'000));
  return guest.now;
}

}  // namespace

double emulated_fps(ByteView fixture) {
  const Image image = read_image(fixture);
  // The difference leaves out the first frame, which is never late.
  return 60.0 * kClockHz / (clock_time_for(image, 61) - clock_time_for(image, 1));
}

}  // namespace tactus::patch
