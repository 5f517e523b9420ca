// Makes Clang accept `[[mt::...]]`, and tell a collector which declaration each stands on.
#pragma once

namespace clang {
class Preprocessor;
}

namespace metamorph::tool {

class Collector;

/// Clang's attribute handlers are global. While this lives, they serve this source's collector.
class AttributeRoute {
 public:
  AttributeRoute(const clang::Preprocessor& source, Collector& collector);
  AttributeRoute(const AttributeRoute&) = delete;
  AttributeRoute& operator=(const AttributeRoute&) = delete;
  ~AttributeRoute();

 private:
  const clang::Preprocessor& source_;
};

}  // namespace metamorph::tool
