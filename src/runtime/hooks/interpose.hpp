#pragma once

#include <array>
#include <atomic>
#include <span>
#include <utility>

namespace tactus::runtime {

using Dlsym = void* (*)(void*, const char*) noexcept;  // Or ours could not tail-call it.

/// The dlsym that comes after this library: another overlay's, or the C library's.
Dlsym next_dlsym();
/// The C library's dlsym. Our own lookups use it, since an overlay's may not tell the truth.
void* real_dlsym(void* library, const char* name);

bool is_ours(const void* function);

/// Whether our OpenGL hooks are in place. Each of our two libraries answers for itself.
bool sees_opengl();

/// A library, by the name under which programs load it.
struct Library {
  const char* file;  ///< Null for a toolkit, which games ship under many names.

  /// Null unless the program has loaded the library.
  [[nodiscard]] void* find_if_loaded(const char* name) const;
  /// The definition that ours hides. If a program found only ours, the library is loaded for it.
  [[nodiscard]] void* find_next(const char* name) const;
};

/// Puts `kHandler`, whose first parameter is the function to pass the call on to, in front of a
/// function. Programs and other overlays may each look up a different function of one name, so
/// each of those gets an entry point of its own, and no chain of them can become a loop.
template <auto kHandler>
class Interposed;

template <typename Result, typename... Arguments,
          Result (*kHandler)(Result (*)(Arguments...), Arguments...)>
class Interposed<kHandler> {
 public:
  /// What to hand to a program that looked up `real`.
  static void* wrap(void* real) {
    static constexpr auto kEntries = entries(std::make_index_sequence<kSlots>());
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
      const auto entry = reinterpret_cast<void*>(kEntries[slot]);
      void* taken_by = nullptr;
      if (real == entry || next_[slot].compare_exchange_strong(taken_by, real) ||
          taken_by == real) {
        return entry;
      }
    }
    return real;
  }

  /// The body of the exported function.
  static Result call(const Library& library, const char* name, Arguments... arguments) {
    static const auto next = reinterpret_cast<Function>(library.find_next(name));
    return next != nullptr ? kHandler(next, arguments...) : Result();
  }

 private:
  using Function = Result (*)(Arguments...);
  static constexpr std::size_t kSlots = 8;

  template <std::size_t kSlot>
  static Result enter(Arguments... arguments) {
    return kHandler(reinterpret_cast<Function>(next_[kSlot].load()), arguments...);
  }

  template <std::size_t... kSlot>
  static constexpr std::array<Function, kSlots> entries(std::index_sequence<kSlot...>) {
    return {enter<kSlot>...};
  }

  static inline std::array<std::atomic<void*>, kSlots> next_{};
};

struct Interposition {
  const char* name;
  void* (*wrap)(void* real);
};

std::span<const Interposition> glx_interpositions();
std::span<const Interposition> egl_interpositions();
std::span<const Interposition> input_interpositions();
std::span<const Interposition> sleep_interpositions();

const Interposition* find_among(std::span<const Interposition> candidates, const char* name);
/// Among the OpenGL and input functions, which programs also look up by name.
const Interposition* find_interposition(const char* name);

/// `real`, or our stand-in for it if it is one of the functions that we need to see.
void* interpose(const char* name, void* real);

}  // namespace tactus::runtime
