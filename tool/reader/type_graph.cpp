#include "reader/type_graph.h"

#include <algorithm>

#include "llvm/ADT/SmallPtrSet.h"

namespace metamorph::tool {
namespace {

using Drawing = TypeDescription::Drawing;

// A template can hold ever new instantiations of itself, so the search must end somewhere.
constexpr std::size_t deepest_type = 200;
constexpr std::size_t most_types = 50'000;

}  // namespace

TypeGraph::TypeGraph(clang::Sema& sema, TypeNames& names, HasGenerator has_generator)
    : sema_(sema), names_(names), has_generator_(std::move(has_generator)) {}

bool TypeGraph::has(clang::QualType type, Trait trait) {
  return (node_of(type).traits & trait) != 0;
}

TypeGraph::Node& TypeGraph::node_of(clang::QualType type, std::size_t depth) {
  const clang::Type* key = type.getCanonicalType().getTypePtr();
  if (Node* known = by_type_.lookup(key)) return *known;
  Node& node = nodes_.emplace_back();
  by_type_[key] = &node;
  open_.push_back(&node);
  node.type = clang::QualType(key, 0);
  node.index = node.lowest = nodes_.size();
  node.has_generator = has_generator_(node.type);
  if (depth < deepest_type && nodes_.size() < most_types)
    node.facts = facts_of(node.type, sema_, names_);
  else
    node.facts.refuse(all_traits, "past the limit of 200 levels of nesting or 50,000 types");

  for (const TypePart& part : node.facts.parts)
    node.parts.push_back(follow(node, part.type, depth));
  for (const std::vector<clang::QualType>& types : node.facts.constructor_arguments) {
    std::vector<Node*> arguments;
    for (const clang::QualType argument : types) arguments.push_back(follow(node, argument, depth));
    node.constructors.push_back(arguments);
  }
  settle_opacity(node);
  if (node.lowest == node.index) close(node);
  return node;
}

TypeGraph::Node* TypeGraph::follow(Node& from, clang::QualType type, std::size_t depth) {
  Node& to = node_of(type, depth + 1);
  if (to.is_open) from.lowest = std::min(from.lowest, to.lowest);
  return &to;
}

// A class that keeps its value in an unreadable helper is unreadable itself.
void TypeGraph::settle_opacity(Node& node) {
  TypeFacts& facts = node.facts;
  TypeDescription& description = facts.description;
  for (std::size_t i = 0; i < node.parts.size() && facts.has_hidden_state; ++i) {
    const TypeFacts& part = node.parts[i]->facts;
    if ((facts.parts[i].decides & comparable) == 0 || !part.description.opaque ||
        part.has_elements || part.equality >= Equality::inherited)
      continue;
    description.opaque = true;
    facts.why_not_comparable = "a class whose state cannot be read";
  }
  // An inherited operator== would ignore the fields that the class adds.
  if (facts.equality == Equality::converted ||
      (facts.equality == Equality::inherited && !description.opaque))
    description.equality = false;
  if (!description.equality) facts.equality = Equality::none;
  if (facts.equality != Equality::none || description.opaque)
    for (TypePart& part : facts.parts) part.decides &= ~comparable;
  if (!description.opaque) return;
  facts.forbid(plain | loadable);
  description.fields.clear();
  if (description.drawing == Drawing::assignment) facts.refuse(drawable, facts.why_not_comparable);
  if (facts.equality == Equality::none && !facts.has_elements)
    facts.refuse(comparable, facts.why_not_comparable + ", without operator==");
}

// Settles a group of types that reach each other: each keeps every trait that nothing denies it.
void TypeGraph::close(Node& root) {
  const auto first = std::find(open_.rbegin(), open_.rend(), &root).base() - 1;
  const std::vector<Node*> group(first, open_.end());
  open_.erase(first, open_.end());
  drop_circular_constructors(group);
  for (bool changed = true; changed;) {
    changed = false;
    for (Node* node : llvm::reverse(group)) {
      keep_constructors(*node, [](const Node* argument) { return argument->traits & drawable; });
      const unsigned traits = structural_traits(*node) | (node->has_generator ? drawable : 0);
      changed |= std::exchange(node->traits, traits) != traits;
    }
  }
  for (Node* node : group) {
    node->is_open = false;
    node->is_recursive = group.size() > 1;
  }
}

// Drawing `Sum(Sum, Sum)` would never end, so a constructor takes only classes made before it.
void TypeGraph::drop_circular_constructors(llvm::ArrayRef<Node*> group) {
  llvm::SmallPtrSet<const Node*, 8> unmade;
  for (const Node* node : group)
    if (!node->constructors.empty()) unmade.insert(node);
  const auto is_made = [&](const Node* argument) { return !unmade.contains(argument); };
  for (bool changed = true; changed;) {
    changed = false;
    for (Node* node : group) {
      if (is_made(node) || llvm::none_of(node->constructors, [&](const auto& arguments) {
            return llvm::all_of(arguments, is_made);
          }))
        continue;
      keep_constructors(*node, is_made);
      changed = unmade.erase(node);
    }
  }
  for (Node* node : group)
    if (!is_made(node)) keep_constructors(*node, is_made);
}

void TypeGraph::keep_constructors(Node& node, llvm::function_ref<bool(const Node*)> accepts) {
  std::vector<Constructor>& described = node.facts.description.constructors;
  for (std::size_t i = node.constructors.size(); i-- > 0;) {
    if (llvm::all_of(node.constructors[i], accepts)) continue;
    node.constructors.erase(node.constructors.begin() + static_cast<std::ptrdiff_t>(i));
    described.erase(described.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

unsigned TypeGraph::structural_traits(const Node& node) {
  const bool is_constructed = node.facts.description.drawing == Drawing::constructors;
  unsigned traits = node.facts.allowed;
  for (std::size_t i = 0; i < node.parts.size(); ++i)
    traits &=
        node.parts[i]->traits | ~node.facts.parts[i].decides | (is_constructed ? drawable : 0);
  if (is_constructed && node.constructors.empty()) traits &= ~drawable;
  if ((traits & drawable) == 0) traits &= ~loadable;
  if ((traits & copyable) == 0) traits &= ~plain;
  return traits;
}

Obstacle TypeGraph::obstacle(clang::QualType type, Trait trait) {
  // Breadth first, for the shortest path, and so that recursive types end.
  std::deque<std::pair<const Node*, std::string>> queue{{&node_of(type), ""}};
  llvm::SmallPtrSet<const Node*, 8> seen;
  for (; !queue.empty(); queue.pop_front()) {
    const auto& [node, path] = queue.front();
    const TypeFacts& facts = node->facts;
    if ((facts.allowed & trait) == 0)
      return {path, node->type,
              trait == drawable ? facts.why_not_drawable : facts.why_not_comparable};
    if (trait == drawable && facts.description.drawing == Drawing::constructors)
      return {path, node->type,
              "a class without a public constructor whose arguments can be drawn"};
    for (std::size_t i = 0; i < node->parts.size(); ++i)
      if ((facts.parts[i].decides & trait & ~node->parts[i]->traits) != 0 &&
          seen.insert(node->parts[i]).second)
        queue.emplace_back(node->parts[i], path + facts.parts[i].path);
  }
  return {"", type, "not supported"};
}

void TypeGraph::describe(clang::QualType type) { list(node_of(type)); }

void TypeGraph::list(Node& node) {
  if (std::exchange(node.is_listed, true)) return;
  for (std::size_t i = 0; i < node.parts.size(); ++i) {
    const TypePart& part = node.facts.parts[i];
    // What another library's container holds is known only from its template arguments.
    if (node.facts.description.opaque ? part.is_template_argument : (part.decides & drawable) != 0)
      list(*node.parts[i]);
  }
  for (const std::vector<Node*>& arguments : node.constructors)
    for (Node* argument : arguments) list(*argument);
  if (node.facts.is_described) listed_.push_back(&node);
}

std::vector<TypeDescription> TypeGraph::descriptions() const {
  std::vector<TypeDescription> descriptions;
  for (const Node* node : listed_) {
    TypeDescription& description = descriptions.emplace_back(node->facts.description);
    const unsigned traits = structural_traits(*node);
    description.copyable = (traits & copyable) != 0;
    description.plain = (traits & plain) != 0;
    description.loadable = (traits & loadable) != 0;
    description.recursive = node->is_recursive;
    if ((traits & drawable) == 0) description.drawing = Drawing::none;
  }
  return descriptions;
}

}  // namespace metamorph::tool
