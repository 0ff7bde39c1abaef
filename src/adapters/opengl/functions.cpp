#include "adapters/opengl/functions.hpp"

#include <string>
#include <string_view>

namespace tactus::adapters::opengl {
namespace {

constexpr unsigned kVersion = 0x1F02;
constexpr unsigned kExtensions = 0x1F03;
constexpr unsigned kExtensionCount = 0x821D;
constexpr unsigned kQueryCounterBits = 0x8864;

/// A loader may return a function that the context does not have, so its version and extensions
/// decide what is there.
class Context {
 public:
  explicit Context(tactus_opengl_loader loader) : loader_(loader) {
    if (!find(get_string_, "glGetString")) return;
    const char* text = get_string_(kVersion);
    const std::string_view version = text != nullptr ? text : "";
    const std::size_t dot = version.find('.');
    if (dot == 0 || dot == std::string_view::npos || dot + 1 == version.size()) return;
    version_ = (version[dot - 1] - '0') * 10 + (version[dot + 1] - '0');
    embedded_ = version.starts_with("OpenGL ES");
  }

  /// 33 for 3.3; 0 if no context is current.
  [[nodiscard]] int version() const { return version_; }
  [[nodiscard]] bool embedded() const { return embedded_; }

  template <typename Function>
  bool find(Function& function, const std::string& name) const {
    function = reinterpret_cast<Function>(loader_(name.c_str()));
    return function != nullptr;
  }

  [[nodiscard]] bool has(const std::string& extension) const {
    if (version_ < 30) {
      const char* all = get_string_(kExtensions);
      return all != nullptr &&
             (" " + std::string(all) + " ").find(" " + extension + " ") != std::string::npos;
    }
    void(TACTUS_GL_CALL * get_integer)(unsigned, int*) = nullptr;
    const char*(TACTUS_GL_CALL * get_indexed)(unsigned, unsigned) = nullptr;
    if (!find(get_integer, "glGetIntegerv") || !find(get_indexed, "glGetStringi")) return false;
    int count = 0;
    get_integer(kExtensionCount, &count);
    for (int i = 0; i < count; ++i) {
      const char* name = get_indexed(kExtensions, static_cast<unsigned>(i));
      if (name != nullptr && extension == name) return true;
    }
    return false;
  }

 private:
  tactus_opengl_loader loader_;
  const char*(TACTUS_GL_CALL* get_string_)(unsigned) = nullptr;
  int version_ = 0;
  bool embedded_ = false;
};

}  // namespace

tactus_result load(tactus_opengl_loader loader, Functions& functions) {
  const Context context(loader);
  if (context.version() == 0) return TACTUS_ERROR_GRAPHICS_API;
  context.find(functions.flush, "glFlush");
  const bool embedded = context.embedded();
  const bool offered = embedded ? context.has("GL_EXT_disjoint_timer_query")
                                : context.version() >= 33 || context.has("GL_ARB_timer_query");
  const std::string suffix = embedded ? "EXT" : "";
  void(TACTUS_GL_CALL * get_query)(unsigned, unsigned, int*) = nullptr;
  const bool found = offered && context.find(functions.gen_queries, "glGenQueries" + suffix) &&
                     context.find(functions.delete_queries, "glDeleteQueries" + suffix) &&
                     context.find(functions.query_counter, "glQueryCounter" + suffix) &&
                     context.find(functions.get_query_object, "glGetQueryObjectui64v" + suffix) &&
                     context.find(functions.get_integer64,
                                  "glGetInteger64v" + (context.version() < 30 ? suffix : "")) &&
                     context.find(get_query, "glGetQueryiv" + suffix);
  if (!found) return TACTUS_ERROR_NO_GPU_TIMESTAMPS;
  if (!embedded && (context.version() >= 44 || context.has("GL_ARB_query_buffer_object"))) {
    context.find(functions.bind_buffer, "glBindBuffer");
  }
  get_query(kTimestamp, kQueryCounterBits, &functions.timestamp_bits);
  const bool usable = functions.timestamp_bits > 0 && functions.timestamp_bits <= 64;
  return usable ? TACTUS_OK : TACTUS_ERROR_NO_GPU_TIMESTAMPS;
}

}  // namespace tactus::adapters::opengl
