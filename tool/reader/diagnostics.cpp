#include "reader/diagnostics.h"

#include <algorithm>

#include "clang/Basic/Diagnostic.h"

namespace metamorph::tool {
namespace {

void report(clang::DiagnosticsEngine& engine, clang::DiagnosticsEngine::Level level,
            clang::SourceLocation at, const std::string& message, const Fix& fix = {}) {
  const clang::DiagnosticBuilder builder = engine.Report(at, engine.getCustomDiagID(level, "%0"));
  builder << message;
  if (fix.begin.isInvalid() || fix.begin.isMacroID()) return;
  const auto range = clang::CharSourceRange::getCharRange(
      fix.begin, fix.begin.getLocWithOffset(static_cast<int>(fix.length)));
  builder << range << clang::FixItHint::CreateReplacement(range, fix.text);
}

}  // namespace

Fix replacing(const Span& span, std::string text) {
  if (span.annotation->text_begin.isInvalid()) return {};
  return {span.location(), text_of(span.tokens).size(), std::move(text)};
}

std::string nearest(llvm::StringRef word, llvm::ArrayRef<std::string> candidates) {
  std::string best;
  // Two edits cover swapped letters, but would turn any short name into any other.
  std::size_t least = word.size() < 3 ? 1 : std::max<std::size_t>(2, word.size() / 3) + 1;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = word.edit_distance_insensitive(candidate);
    if (distance >= least) continue;
    least = distance;
    best = candidate;
  }
  return best;
}

std::string listed(llvm::ArrayRef<std::string> words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 == words.size() ? " and " : ", ";
    text += "'" + words[i] + "'";
  }
  return text;
}

void Diagnostics::error(clang::SourceLocation at, const std::string& message, const Fix& fix) {
  ++errors_;
  if (caught_ && caught_->empty()) *caught_ = message;
  last_was_shown_ = !caught_ && reported_.emplace(at, message).second;
  if (last_was_shown_) report(engine_, clang::DiagnosticsEngine::Error, at, message, fix);
}

void Diagnostics::warning(clang::SourceLocation at, const std::string& message) {
  if (!caught_) report(engine_, clang::DiagnosticsEngine::Warning, at, message);
}

void Diagnostics::note(clang::SourceLocation at, const std::string& message) {
  if (last_was_shown_ && at.isValid()) report(engine_, clang::DiagnosticsEngine::Note, at, message);
}

void Diagnostics::unknown(const Span& word, const std::string& message,
                          llvm::ArrayRef<std::string> candidates, const std::string& otherwise) {
  const std::string meant = nearest(text_of(word.tokens), candidates);
  if (meant.empty()) return error(word.location(), message + "; " + otherwise);
  error(word.location(), message + "; did you mean '" + meant + "'?", replacing(word, meant));
}

std::string Diagnostics::first_error_of(llvm::function_ref<void()> work) {
  std::string first;
  const std::size_t errors_before = errors_;
  caught_ = &first;
  work();
  caught_ = nullptr;
  errors_ = errors_before;
  return first;
}

Silence::Silence(clang::DiagnosticsEngine& engine)
    : engine_(engine), was_silent_(engine.getSuppressAllDiagnostics()) {
  engine_.setSuppressAllDiagnostics(true);
}

Silence::~Silence() { engine_.setSuppressAllDiagnostics(was_silent_); }

}  // namespace metamorph::tool
