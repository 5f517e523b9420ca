#include "reader/collector.h"

#include <memory>

#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/TokenConcatenation.h"
#include "fmt/core.h"
#include "reader/placement.h"

namespace metamorph::tool {
namespace {

namespace tok = clang::tok;

// The preprocessor has one token watcher and no getter for it, and coverage mapping needs its own
// to go on running. An explicit instantiation may name a private member.
using TokenWatcher = llvm::unique_function<void(const clang::Token&)>;
TokenWatcher& token_watcher(clang::Preprocessor& preprocessor);

template <TokenWatcher clang::Preprocessor::* Member>
struct WatcherAccess {
  friend TokenWatcher& token_watcher(clang::Preprocessor& preprocessor) {
    return preprocessor.*Member;
  }
};
template struct WatcherAccess<&clang::Preprocessor::OnToken>;

llvm::StringRef word_of(const clang::Token& token) {
  if (token.isAnnotation() || !token.getIdentifierInfo()) return {};
  return token.getIdentifierInfo()->getName();
}

const Attribute* find_attribute(const char* Attribute::* spelling, llvm::StringRef word) {
  for (const Attribute& attribute : attributes)
    if (word == attribute.*spelling) return &attribute;
  return nullptr;
}

}  // namespace

class Collector::MacroCallbacks : public clang::PPCallbacks {
 public:
  explicit MacroCallbacks(Collector& collector) : collector_(collector) {}

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*definition*/,
                    clang::SourceRange range, const clang::MacroArgs* arguments) override {
    if (arguments && word_of(name).starts_with("MT_"))
      collector_.on_macro(name, range.getEnd(), arguments);
  }

 private:
  Collector& collector_;
};

Collector::Collector(clang::Preprocessor& preprocessor, Diagnostics& diagnostics)
    : preprocessor_(preprocessor), diagnostics_(diagnostics) {
  preprocessor.addPPCallbacks(std::make_unique<MacroCallbacks>(*this));
  preprocessor.setTokenWatcher(
      [this, other = std::move(token_watcher(preprocessor))](const clang::Token& token) mutable {
        if (other) other(token);
        on_token(token);
      });
}

void Collector::bind(clang::SourceLocation name, clang::Decl& declaration) {
  bound_[name].push_back(&declaration);
}

std::deque<Annotation>& Collector::finish() {
  pending_.clear();
  for (Annotation& annotation : annotations_)
    if (!annotation.is_macro) annotation.declarations = bound_.lookup(annotation.name);
  return annotations_;
}

void Collector::on_macro(const clang::Token& name, clang::SourceLocation end,
                         const clang::MacroArgs* args) {
  const Attribute* attribute = find_attribute(&Attribute::macro, word_of(name));
  // Other libraries have macros of these names, but theirs expand to something.
  const clang::MacroInfo* macro = preprocessor_.getMacroInfo(name.getIdentifierInfo());
  if (!attribute || !macro || !macro->tokens_empty() || macro->getNumParams() != 1) return;

  Annotation& annotation = add(*attribute, name);
  annotation.is_macro = true;
  pending_.push_back(&annotation);
  const clang::Token* first = args->getUnexpArgument(0);
  const RawTokens tokens(first, clang::MacroArgs::getArgLength(first));
  if (tokens.empty()) return;
  if (name.getLocation().isMacroID() ||
      !take_verbatim(annotation, tokens.front().getLocation(), end))
    take_spelling(annotation, tokens);
  if (!has_macro_for_clause(annotation)) return;
  const RawTokens expanded =
      const_cast<clang::MacroArgs*>(args)->getPreExpArgument(0, preprocessor_);
  take_spelling(annotation, expanded.drop_back());
}

// This runs for every token of the source, so its usual path is three comparisons.
void Collector::on_token(const clang::Token& token) {
  if (!pending_.empty()) limit_pending(token);
  if (bracket_depth_ == 0) {
    const bool is_bracket = token.is(tok::l_square);
    if (is_bracket && after_bracket_) bracket_depth_ = 1;
    after_bracket_ = is_bracket && !after_bracket_;
    return;
  }
  bracket_depth_ += int{token.is(tok::l_square)} - int{token.is(tok::r_square)};
  if (bracket_depth_ > 0) {
    if (!token.isAnnotation()) attribute_tokens_.push_back(token);
    return;
  }
  read_attribute_list(attribute_tokens_);
  attribute_tokens_.clear();
}

// A macro's declaration is named before the next `;`, and does not start with a brace.
void Collector::limit_pending(const clang::Token& token) {
  const clang::SourceManager& sources = preprocessor_.getSourceManager();
  const std::size_t first_new = started_;
  // A macro within another macro's argument is expanded before the tokens in front of it are read.
  while (started_ < pending_.size() &&
         comes_before(sources, pending_[started_]->name, token.getLocation()))
    ++started_;
  if (!token.isOneOf(tok::semi, tok::l_brace, tok::r_brace)) return;
  const std::size_t first = token.is(tok::semi) ? 0 : first_new;
  for (std::size_t i = first; i < started_; ++i) pending_[i]->limit = token.getLocation();
  pending_.erase(pending_.begin() + static_cast<std::ptrdiff_t>(first),
                 pending_.begin() + static_cast<std::ptrdiff_t>(started_));
  started_ = first;
}

void Collector::read_attribute_list(RawTokens tokens) {
  const clang::Token* shared_scope = nullptr;
  if (tokens.size() > 2 && tokens[0].is(tok::kw_using) && tokens[2].is(tok::colon)) {
    shared_scope = &tokens[1];
    tokens = tokens.drop_front(3);
  }
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i <= tokens.size(); ++i) {
    if (i < tokens.size()) {
      depth += int{tokens[i].is(tok::l_paren)} - int{tokens[i].is(tok::r_paren)};
      if (depth > 0 || tokens[i].isNot(tok::comma)) continue;
    }
    const RawTokens one = tokens.slice(start, i - start);
    if (one.size() > 2 && one[1].is(tok::coloncolon))
      read_attribute(&one.front(), one.drop_front(2));
    else if (!one.empty())
      read_attribute(shared_scope, one);
    start = i + 1;
  }
}

void Collector::read_attribute(const clang::Token* scope, RawTokens tokens) {
  const clang::Token& name = tokens.front();
  const Attribute* attribute = find_attribute(&Attribute::name, word_of(name));
  const llvm::StringRef scope_name = scope ? word_of(*scope) : "";
  if (scope_name != "mt") {
    const bool meant_for_us = attribute && (attribute->kind == AttributeKind::relation ||
                                            scope_name.equals_insensitive("mt") ||
                                            scope_name.equals_insensitive("metamorph"));
    if (!meant_for_us) return;
    const clang::SourceLocation at = (scope ? *scope : name).getLocation();
    return diagnostics_.error(at,
                              fmt::format("this attribute is spelt '{}'", attribute->scoped_name),
                              {at, scope_name.size(), scope ? "mt" : "mt::"});
  }
  if (!attribute) return report_unknown_attribute(name);

  Annotation& annotation = add(*attribute, name);
  if (tokens.size() < 3 || tokens[1].isNot(tok::l_paren)) return;
  if (!take_verbatim(annotation, tokens[1].getEndLoc(), tokens.back().getLocation()) ||
      has_macro_for_clause(annotation))
    take_spelling(annotation, tokens.drop_front(2).drop_back());
}

void Collector::report_unknown_attribute(const clang::Token& name) {
  std::vector<std::string> known;
  for (const Attribute& attribute : attributes) known.emplace_back(attribute.name);
  const std::string meant = nearest(word_of(name), known);
  const std::string unknown = fmt::format("unknown attribute 'mt::{}'", word_of(name).str());
  if (meant.empty())
    return diagnostics_.error(name.getLocation(),
                              unknown + "; the attributes are " + listed(known));
  diagnostics_.error(name.getLocation(), fmt::format("{}; did you mean 'mt::{}'?", unknown, meant),
                     {name.getLocation(), name.getLength(), meant});
}

Annotation& Collector::add(const Attribute& attribute, const clang::Token& name) {
  Annotation& annotation = annotations_.emplace_back();
  annotation.attribute = &attribute;
  annotation.name = name.getLocation();
  annotation.at = preprocessor_.getSourceManager().getFileLoc(annotation.name);
  return annotation;
}

// The user's own text keeps its macros for the user's compiler, and its lines for error messages.
bool Collector::take_verbatim(Annotation& annotation, clang::SourceLocation begin,
                              clang::SourceLocation end) const {
  const clang::SourceManager& sources = preprocessor_.getSourceManager();
  if (begin.isMacroID() || end.isMacroID() || !sources.isWrittenInSameFile(begin, end))
    return false;
  annotation.text.assign(sources.getCharacterData(begin), sources.getCharacterData(end));
  annotation.tokens = lex(annotation.text);
  annotation.text_begin = begin;
  return true;
}

void Collector::take_spelling(Annotation& annotation, RawTokens tokens) const {
  const clang::TokenConcatenation concatenation(preprocessor_);
  clang::Token none;
  none.startToken();
  annotation.text.clear();
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (i > 0 &&
        (tokens[i].hasLeadingSpace() || tokens[i].isAtStartOfLine() ||
         concatenation.AvoidConcat(i > 1 ? tokens[i - 2] : none, tokens[i - 1], tokens[i])))
      annotation.text += ' ';
    annotation.text += preprocessor_.getSpelling(tokens[i]);
  }
  annotation.tokens = lex(annotation.text);
  annotation.text_begin = {};
}

// Whether a macro stands for a whole clause, or makes the relation's name.
bool Collector::has_macro_for_clause(const Annotation& annotation) const {
  const AttributeKind kind = annotation.attribute->kind;
  if (kind != AttributeKind::relation && kind != AttributeKind::example &&
      kind != AttributeKind::include)
    return false;
  return llvm::any_of(split(annotation.tokens, ","), [&](Tokens part) {
    const bool is_plain_relation_name = kind == AttributeKind::relation && part.size() == 1 &&
                                        part.begin() == annotation.tokens.data();
    return !part.empty() && !is_plain_relation_name && part[0].is_word() &&
           !part[0].is_any({"when", "then", "samples", "cases", "timeout", "call", "returns"}) &&
           preprocessor_.isMacroDefined(part[0].text);
  });
}

}  // namespace metamorph::tool
