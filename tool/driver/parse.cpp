#include "driver/parse.h"

#include <set>

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Tooling.h"
#include "config.h"
#include "driver/files.h"
#include "driver/process.h"

namespace metamorph::tool {
namespace {

/// Clang's printer takes its options by pointer or by reference, depending on the version.
struct PrinterOptions {
  clang::DiagnosticOptions& options;
  operator clang::DiagnosticOptions&() const { return options; }
  operator clang::DiagnosticOptions*() const { return &options; }
};

struct Attempt {
  Parse parse;
  bool missed_header = false;
  bool had_fatal_error = false;  ///< Clang's own flag is set only by the diagnostic after it.
};

/// Warnings are the business of the user's own build, so only ours are kept.
class Collector : public clang::DiagnosticConsumer {
 public:
  Collector(Attempt& attempt, clang::DiagnosticOptions& options)
      : attempt_(attempt),
        all_text_(attempt.parse.diagnostics),
        own_text_(attempt.parse.own_diagnostics),
        all_(all_text_, PrinterOptions{options}),
        own_(own_text_, PrinterOptions{options}) {
    options.ShowColors = llvm::errs().has_colors();
    all_text_.enable_colors(options.ShowColors);
    own_text_.enable_colors(options.ShowColors);
  }

  void BeginSourceFile(const clang::LangOptions& language,
                       const clang::Preprocessor* preprocessor) override {
    all_.BeginSourceFile(language, preprocessor);
    own_.BeginSourceFile(language, preprocessor);
  }

  void EndSourceFile() override {
    all_.EndSourceFile();
    own_.EndSourceFile();
  }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    if (diagnostic.getID() == clang::diag::err_pp_file_not_found) attempt_.missed_header = true;
    if (level == clang::DiagnosticsEngine::Fatal) attempt_.had_fatal_error = true;
    // A note goes where the diagnostic before it went.
    if (level != clang::DiagnosticsEngine::Note) {
      is_own_ = diagnostic.getID() >= clang::diag::DIAG_UPPER_LIMIT;
      is_kept_ = is_own_ || level >= clang::DiagnosticsEngine::Error;
    }
    if (is_kept_) all_.HandleDiagnostic(level, diagnostic);
    if (is_own_) own_.HandleDiagnostic(level, diagnostic);
  }

 private:
  Attempt& attempt_;
  llvm::raw_string_ostream all_text_, own_text_;
  clang::TextDiagnosticPrinter all_, own_;
  bool is_own_ = false, is_kept_ = false;
};

/// Bodies are skipped only where every consumer agrees, and the others agree by default.
class SystemBodySkipper : public clang::ASTConsumer {
 public:
  explicit SystemBodySkipper(const clang::SourceManager& sources) : sources_(sources) {}

  bool shouldSkipFunctionBody(clang::Decl* function) override {
    return sources_.isInSystemHeader(function->getLocation());
  }

 private:
  const clang::SourceManager& sources_;
};

class Action : public clang::ASTFrontendAction {
 public:
  Action(const Source& source, ConsumerFactory make_consumer, SystemBodies bodies, Attempt& attempt)
      : source_(source), make_consumer_(make_consumer), bodies_(bodies), attempt_(attempt) {}

  // What Clang's driver said before this point is about another compiler's flags.
  bool PrepareToExecuteAction(clang::CompilerInstance& compiler) override {
    compiler.getDiagnostics().setClient(new Collector(attempt_, compiler.getDiagnosticOpts()));
    compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
    compiler.getFrontendOpts().SkipFunctionBodies = bodies_ == SystemBodies::skip;
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(make_consumer_(compiler));
    consumers.push_back(std::make_unique<SystemBodySkipper>(compiler.getSourceManager()));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void EndSourceFileAction() override {
    const clang::SourceManager& sources = getCompilerInstance().getSourceManager();
    std::set<llvm::StringRef> seen;
    for (unsigned i = 0; i < sources.local_sloc_entry_size(); ++i) {
      const clang::SrcMgr::SLocEntry& entry = sources.getLocalSLocEntry(i);
      if (!entry.isFile()) continue;
      const auto file = entry.getFile().getContentCache().OrigEntry;
      if (!file || !seen.insert(file->getName()).second) continue;
      const bool is_system = clang::SrcMgr::isSystem(entry.getFile().getFileCharacteristic());
      (is_system ? attempt_.parse.system_files : attempt_.parse.user_files)
          .push_back(absolute_path(file->getName(), source_.compiler.directory));
    }
    attempt_.parse.complete = !attempt_.had_fatal_error;
  }

 private:
  const Source& source_;
  ConsumerFactory make_consumer_;
  SystemBodies bodies_;
  Attempt& attempt_;
};

Words command_for(const Source& source) {
  // Named by its real place, Clang finds its own headers.
  Words command =
      Words{config::clang_program, "-fsyntax-only"} + parse_flags(source.compiler.flags);
  command += {"-ferror-limit=0", "-fexceptions", "-x"};
  if (source.language == Language::c) {
    command.emplace_back("c");
  } else {
    command.emplace_back(is_header(source.path) ? "c++-header" : "c++");
  }
  const bool runs_here = source.compiler.directory == absolute_path(".");
  return command + Words{"--", runs_here ? short_path(source.path) : source.path};
}

Attempt attempt(const Source& source, ConsumerFactory make_consumer, SystemBodies bodies) {
  Attempt result;
  // The real file system has one current directory for all threads.
  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> disk =
      llvm::vfs::createPhysicalFileSystem();
  if (const auto error = disk->setCurrentWorkingDirectory(source.compiler.directory)) {
    result.parse.diagnostics = source.compiler.directory + ": " + error.message() + "\n";
    return result;
  }
  const auto files =
      llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), disk);
  clang::tooling::ToolInvocation invocation(
      command_for(source), std::make_unique<Action>(source, make_consumer, bodies, result),
      files.get());
  clang::IgnoringDiagConsumer quiet;
  invocation.setDiagnosticConsumer(&quiet);
  invocation.run();
  return result;
}

}  // namespace

Parse parse(const Source& source, ConsumerFactory make_consumer, SystemBodies bodies) {
  Attempt first = attempt(source, make_consumer, bodies);
  if (!first.missed_header) return std::move(first.parse);

  // Such as omp.h and quadmath.h. They are a last resort, as some would hide Clang's own.
  const auto answer = llvm::expectedToOptional(run_captured(
      {source.compiler.command + Words{"-print-file-name=include"}, source.compiler.directory}));
  if (!answer || answer->status != 0) return std::move(first.parse);
  Source retry = source;
  retry.compiler.flags += {"-idirafter", llvm::StringRef(answer->output).trim().str()};
  return attempt(retry, make_consumer, bodies).parse;
}

}  // namespace metamorph::tool
