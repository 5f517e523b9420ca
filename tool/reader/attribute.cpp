#include "reader/attribute.h"

#include <map>
#include <mutex>
#include <vector>

#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"
#include "reader/collector.h"

namespace metamorph::tool {
namespace {

struct Routes {
  std::mutex mutex;
  std::map<const clang::Preprocessor*, Collector*> collectors;
};

Routes& routes() {
  static Routes instance;
  return instance;
}

// It adds nothing to the AST, which is what keeps the object code the same.
class AttributeInfo : public clang::ParsedAttrInfo {
 public:
  AttributeInfo() {
    for (const Attribute& attribute : attributes) {
      spellings_.push_back({clang::ParsedAttr::AS_CXX11, attribute.scoped_name});
      spellings_.push_back({clang::ParsedAttr::AS_C23, attribute.scoped_name});
    }
    Spellings = spellings_;
    HasCustomParsing = true;
  }

  AttrHandling handleDeclAttribute(clang::Sema& sema, clang::Decl* declaration,
                                   const clang::ParsedAttr& attribute) const override {
    const std::lock_guard lock(routes().mutex);
    const auto route = routes().collectors.find(&sema.getPreprocessor());
    if (route != routes().collectors.end())
      route->second->bind(attribute.getRange().getEnd(), *declaration);
    return AttributeApplied;
  }

 private:
  std::vector<Spelling> spellings_;
};

}  // namespace

AttributeRoute::AttributeRoute(const clang::Preprocessor& source, Collector& collector)
    : source_(source) {
  const std::lock_guard lock(routes().mutex);
  static const clang::ParsedAttrInfoRegistry::Add<AttributeInfo> registration("metamorph", "");
  // Clang fills this list on first use, without a lock.
  clang::getAttributePluginInstances();
  routes().collectors[&source] = &collector;
}

AttributeRoute::~AttributeRoute() {
  const std::lock_guard lock(routes().mutex);
  routes().collectors.erase(&source_);
}

}  // namespace metamorph::tool
