#include "fuzz/target.hpp"
#include "tools/patch/fix.hpp"
#include "tools/patch/refusal.hpp"

void try_input(std::string_view bytes) {
  using namespace tactus::patch;
  try {
    make_fix({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, Versions::kAny);
  } catch (const Refusal&) {
    return;
  }
}
