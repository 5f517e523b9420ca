// The types that tests touch, with what holds of each once its parts are counted.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "llvm/ADT/DenseMap.h"
#include "reader/type_facts.h"

namespace metamorph::tool {

/// The part that denies a type some trait.
struct Obstacle {
  std::string path;  ///< From the whole to the part; empty for the whole itself.
  clang::QualType type;
  std::string why;  ///< Completes "... is".
};

class TypeGraph {
 public:
  using HasGenerator = std::function<bool(clang::QualType)>;

  TypeGraph(clang::Sema& sema, TypeNames& names, HasGenerator has_generator);

  bool has(clang::QualType type, Trait trait);
  /// For a type that is not drawable, or not comparable.
  Obstacle obstacle(clang::QualType type, Trait trait);

  /// Adds the type, and those that it is made of or from, to `descriptions`.
  void describe(clang::QualType type);
  std::vector<TypeDescription> descriptions() const;

 private:
  struct Node {
    clang::QualType type;
    TypeFacts facts;
    std::vector<Node*> parts;
    std::vector<std::vector<Node*>> constructors;
    unsigned traits = all_traits;
    bool has_generator = false;
    bool is_recursive = false;
    bool is_listed = false;
    // For Tarjan's search for types that contain each other.
    std::size_t index = 0;
    std::size_t lowest = 0;
    bool is_open = true;
  };

  Node& node_of(clang::QualType type, std::size_t depth = 0);
  Node* follow(Node& from, clang::QualType type, std::size_t depth);
  void close(Node& root);
  void list(Node& node);

  static void settle_opacity(Node& node);
  static void drop_circular_constructors(llvm::ArrayRef<Node*> group);
  static void keep_constructors(Node& node, llvm::function_ref<bool(const Node*)> accepts);
  static unsigned structural_traits(const Node& node);

  clang::Sema& sema_;
  TypeNames& names_;
  HasGenerator has_generator_;
  std::deque<Node> nodes_;
  llvm::DenseMap<const clang::Type*, Node*> by_type_;
  std::vector<Node*> open_;
  std::vector<const Node*> listed_;
};

}  // namespace metamorph::tool
