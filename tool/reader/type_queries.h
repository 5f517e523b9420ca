// Questions about a type that only the compiler can answer. None of them reports an error.
#pragma once

#include "clang/AST/Type.h"
#include "reader/type_facts.h"

namespace clang {
class CXXConstructorDecl;
class Sema;
}  // namespace clang

namespace metamorph::tool {

/// Instantiates it if need be.
bool is_complete(clang::QualType type, clang::Sema& sema);

/// Through a public constructor. A copy of its parts may still fail to compile.
bool can_copy(clang::QualType type, clang::Sema& sema);
bool can_move(clang::QualType type, clang::Sema& sema);
bool can_destroy(clang::QualType type, clang::Sema& sema);

/// The public constructors that are no templates, inherited ones included.
std::vector<const clang::CXXConstructorDecl*> public_constructors(clang::QualType type,
                                                                  clang::Sema& sema);

bool has_member(clang::QualType type, llvm::StringRef name, clang::Sema& sema);
bool is_iterator(clang::QualType type, clang::Sema& sema);
Equality equality_of(clang::QualType type, clang::Sema& sema);

/// `char`, and the wide ones; not `signed char` and `unsigned char`, which hold bytes.
bool is_text_unit(clang::QualType type);
/// An integer type that could hold a length.
bool is_count(clang::QualType type);
bool is_size_type(clang::QualType type);

}  // namespace metamorph::tool
