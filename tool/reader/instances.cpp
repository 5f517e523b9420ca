#include "reader/instances.h"

#include <optional>

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateDeduction.h"
#include "fmt/core.h"
#include "reader/clang_compat.h"
#include "reader/snippets.h"
#include "reader/type_queries.h"

namespace metamorph::tool {
namespace {

using clang::CXXRecordDecl;
using clang::dyn_cast;
using clang::FunctionDecl;
using clang::TemplateParameterList;

clang::DeclContext* scope_around(FunctionDecl& function) {
  return function.getFriendObjectKind() && function.getLexicalDeclContext()->isDependentContext()
             ? function.getLexicalDeclContext()
             : function.getDeclContext();
}

// The dependent classes around the function, outermost first.
std::vector<CXXRecordDecl*> classes_around(FunctionDecl& function) {
  std::vector<CXXRecordDecl*> classes;
  for (clang::DeclContext* scope = scope_around(function);
       scope->isRecord() && scope->isDependentContext(); scope = scope->getParent())
    classes.insert(classes.begin(), clang::cast<CXXRecordDecl>(scope));
  return classes;
}

// As this declaration names them, outermost first.
std::vector<const TemplateParameterList*> parameter_lists(FunctionDecl& function) {
  std::vector<const TemplateParameterList*> lists;
  for (unsigned i = 0; i < function.getNumTemplateParameterLists(); ++i)
    lists.push_back(function.getTemplateParameterList(i));
  if (lists.empty())
    for (const CXXRecordDecl* record : classes_around(function))
      if (const auto* pattern = record->getDescribedClassTemplate())
        lists.push_back(pattern->getTemplateParameters());
  if (const auto* pattern = function.getDescribedFunctionTemplate())
    lists.push_back(pattern->getTemplateParameters());
  return lists;
}

// An instantiated member keeps the location of one of its pattern's declarations.
template <class Member>
Member* counterpart(const Member& pattern, const CXXRecordDecl& in) {
  for (clang::Decl* member : in.decls()) {
    if (const auto* befriended = dyn_cast<clang::FriendDecl>(member))
      member = befriended->getFriendDecl();
    if (const auto* with_pattern = llvm::dyn_cast_or_null<clang::TemplateDecl>(member))
      member = with_pattern->getTemplatedDecl();
    auto* candidate = llvm::dyn_cast_or_null<Member>(member);
    if (candidate && llvm::any_of(pattern.redecls(), [&](const auto* declaration) {
          return declaration->getLocation() == candidate->getLocation();
        }))
      return candidate;
  }
  return nullptr;
}

class Instantiator {
 public:
  Instantiator(const AnnotatedFunction& annotated, const Span& types, Reading& reading)
      : annotated_(annotated),
        pattern_(*annotated[types.declaration].function),
        types_(types),
        reading_(reading),
        sema_(reading.sema),
        all_arguments_(split_types(types.tokens)),
        arguments_(all_arguments_) {}

  std::optional<Instance> instantiate() {
    const std::size_t errors_before = reading_.diagnostics.errors();
    FunctionDecl* function = instantiate_function();
    if (function && !arguments_.empty())
      fail(types_.with(arguments_.front()), "there are more of them than template parameters");
    else if (!function && reading_.diagnostics.errors() == errors_before)
      fail(types_, "they do not fit its template parameters");
    if (reading_.diagnostics.errors() > errors_before) return std::nullopt;
    // The body holds the constants to harvest, and may decide the return type.
    sema_.InstantiateFunctionDefinition(types_.location(), function);
    return Instance{function, aliases()};
  }

 private:
  void fail(const Span& at, const std::string& why) {
    reading_.diagnostics.error(at.location(),
                               fmt::format("cannot instantiate '{}' with these types: {}",
                                           pattern_.getNameAsString(), why));
  }

  FunctionDecl* instantiate_function() {
    const CXXRecordDecl* owner = nullptr;
    for (CXXRecordDecl* record : classes_around(pattern_)) {
      owner = instantiate_class(owner ? counterpart(*record, *owner) : record);
      if (!owner) return nullptr;
    }
    FunctionDecl* function = owner ? counterpart(pattern_, *owner) : &pattern_;
    if (!function) {
      fail(types_, "they select a specialisation of its class that does not have this member");
      return nullptr;
    }
    clang::FunctionTemplateDecl* pattern = function->getDescribedFunctionTemplate();
    if (!pattern) return function;
    auto arguments = take_arguments(*pattern->getTemplateParameters(), 0);
    if (!arguments) return nullptr;
    if (arguments->size() < pattern->getTemplateParameters()->getMinRequiredArguments()) {
      fail(types_, "there are fewer of them than template parameters");
      return nullptr;
    }
    clang::sema::TemplateDeductionInfo deduction(types_.location());
    if (sema_.DeduceTemplateArguments(pattern, &*arguments, function, deduction) !=
        clang::TemplateDeductionResult::Success)
      return nullptr;
    const auto chosen = function->getTemplateSpecializationArgs()->asArray();
    levels_.emplace_back(chosen.begin(), chosen.end());
    return function;
  }

  const CXXRecordDecl* instantiate_class(CXXRecordDecl* record) {
    if (!record) return nullptr;
    clang::TemplateDecl* pattern = record->getDescribedClassTemplate();
    // A member of a partial specialisation takes the arguments of the primary template.
    const auto* partial = dyn_cast<clang::ClassTemplatePartialSpecializationDecl>(record);
    if (partial) pattern = partial->getSpecializedTemplate();
    clang::QualType type = type_of(*record);
    if (pattern) {
      const auto* own = pattern_.getDescribedFunctionTemplate();
      auto arguments =
          take_arguments(*pattern->getTemplateParameters(),
                         own ? own->getTemplateParameters()->getMinRequiredArguments() : 0);
      if (!arguments) return nullptr;
      type = compat::specialize(sema_, *pattern, types_.location(), *arguments);
    }
    if (type.isNull() ||
        sema_.RequireCompleteType(types_.location(), type, clang::diag::err_incomplete_type))
      return nullptr;
    const CXXRecordDecl* made = type->getAsCXXRecordDecl();
    if (pattern) {
      const auto chosen = clang::cast<clang::ClassTemplateSpecializationDecl>(made)
                              ->getTemplateInstantiationArgs()
                              .asArray();
      levels_.emplace_back(chosen.begin(), chosen.end());
    }
    return made;
  }

  // Leaves `reserved` arguments for the function's own template parameters.
  std::optional<clang::TemplateArgumentListInfo> take_arguments(
      const TemplateParameterList& parameters, std::size_t reserved) {
    clang::TemplateArgumentListInfo list(types_.location(), types_.location());
    clang::DeclContext* scope = scope_around(pattern_);
    while (scope->isDependentContext()) scope = scope->getParent();
    const auto location_of = [&](const Token& token) {
      return types_.annotation->location_of(token);
    };
    for (unsigned i = 0; i < parameters.size() && arguments_.size() > reserved;) {
      const clang::NamedDecl& parameter = *parameters.getParam(i);
      const Snippet snippet{arguments_.front(), location_of, scope->getRedeclContext()};
      const bool is_constant = clang::isa<clang::NonTypeTemplateParmDecl>(parameter);
      const auto argument =
          is_constant ? parse_constant(sema_, snippet) : parse_type(sema_, snippet);
      if (!argument) {
        fail(types_.with(snippet.tokens),
             fmt::format("'{}' is not a {} that this source declares", one_line(snippet.tokens),
                         is_constant ? "constant" : "type"));
        return std::nullopt;
      }
      list.addArgument(*argument);
      arguments_ = arguments_.drop_front();
      if (!parameter.isParameterPack()) ++i;
    }
    return list;
  }

  std::vector<std::string> aliases() {
    std::vector<std::string> lines;
    Names named;
    for (const AnnotatedDeclaration& declaration : annotated_) {
      std::vector<const TemplateParameterList*> lists = parameter_lists(*declaration.function);
      for (const CXXRecordDecl* record : classes_around(*declaration.function))
        if (const auto* partial = dyn_cast<clang::ClassTemplatePartialSpecializationDecl>(record))
          if (lists.size() < levels_.size())
            lists.insert(lists.begin(), partial->getTemplateParameters());
      for (const auto [list, level] : llvm::zip(lists, levels_))
        for (const auto [parameter, argument] : llvm::zip(*list, level))
          if (parameter->getIdentifier() && !parameter->isImplicit() &&
              !parameter->isParameterPack() && named.insert(parameter->getNameAsString()).second)
            lines.push_back(alias(parameter->getNameAsString(), argument));
    }
    return lines;
  }

  std::string alias(const std::string& name, const clang::TemplateArgument& argument) {
    const std::string value = reading_.names.spell(argument);
    if (argument.getKind() == clang::TemplateArgument::Type)
      return fmt::format("using {} = {};", name, value);
    if (argument.getKind() == clang::TemplateArgument::Template)
      return fmt::format("template <class... Arguments> using {} = {}<Arguments...>;", name, value);
    return fmt::format("constexpr {} {} = {};",
                       reading_.names.spell(argument.getNonTypeTemplateArgumentType()), name,
                       value);
  }

  const AnnotatedFunction& annotated_;
  FunctionDecl& pattern_;
  const Span& types_;
  Reading& reading_;
  clang::Sema& sema_;
  std::vector<Tokens> all_arguments_;
  llvm::ArrayRef<Tokens> arguments_;  ///< Those not taken yet.
  std::vector<std::vector<clang::TemplateArgument>> levels_;
};

}  // namespace

std::vector<Instance> instances_of(const AnnotatedFunction& annotated, const Syntax& syntax,
                                   clang::SourceLocation at, Reading& reading) {
  FunctionDecl* function = annotated.front().function;
  const std::string name = function->getNameAsString();
  if (!function->isTemplated()) {
    for (const Span& types : syntax.types)
      reading.diagnostics.error(types.annotation->at,
                                fmt::format("{} is for templates, and '{}' is not one",
                                            types.annotation->spelling(), name));
    return {{function, {}}};
  }
  if (syntax.types.empty())
    reading.diagnostics.error(
        at, fmt::format("'{}' is {}; name each instantiation to test with mt::types, as in "
                        "mt::types(int)",
                        name,
                        function->getDescribedFunctionTemplate() ? "a template"
                                                                 : "a member of a class template"));
  std::vector<Instance> instances;
  for (const Span& types : syntax.types) {
    const std::optional<Instance> instance = Instantiator(annotated, types, reading).instantiate();
    if (!instance) continue;
    if (llvm::any_of(instances,
                     [&](const Instance& other) { return other.function == instance->function; }))
      reading.diagnostics.error(types.location(), "these types are given twice");
    else
      instances.push_back(*instance);
  }
  return instances;
}

}  // namespace metamorph::tool
