#include "driver/project.h"

#include <set>

#include "driver/database.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "driver/process.h"
#include "driver/scratch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

namespace metamorph::tool {
namespace {

namespace cl = llvm::cl;

constexpr const char* flags_help =
    "Compiler and linker flags follow '--'. The defaults are -std=c++17 and -O2.\n"
    "FILE is a C or C++ source or header, or an object or library to link.\n";

Words default_compiler() {
  const Words chosen = split_words(llvm::sys::Process::GetEnv("CXX").value_or(""));
  return chosen.empty() ? Words{"c++"} : chosen;
}

llvm::Error check_file(const std::string& file) {
  llvm::sys::fs::file_status status;
  if (const auto error = llvm::sys::fs::status(file, status)) {
    return llvm::createFileError(file, error);
  }
  if (!llvm::sys::fs::is_regular_file(status)) return failure("'" + file + "' is not a file");
  return llvm::Error::success();
}

llvm::Error check_flags(const Words& flags) {
  for (const std::string& input : inputs_among(flags)) {
    if (!is_link_input(input)) {
      return failure("'" + input + "' is not a flag or a library; sources go before '--'");
    }
  }
  if (flag_value(flags, "-x"))
    return failure("-x is not supported: a file's name gives its language");
  return llvm::Error::success();
}

struct FileArguments {
  Words sources;
  Words libraries;
};

llvm::Expected<FileArguments> sort_inputs(const Words& files) {
  FileArguments inputs;
  std::set<std::string> seen;
  for (const std::string& file : files) {
    if (auto error = check_file(file)) return error;
    if (!seen.insert(real_path(file)).second) continue;
    (is_link_input(file) ? inputs.libraries : inputs.sources).push_back(absolute_path(file));
  }
  return inputs;
}

Entry default_entry(const std::string& file) {
  return {file, absolute_path("."), default_compiler() + Words{"-std=c++17"}};
}

Language language_of(const Entry& entry) {
  const auto named = flag_value(entry.command, "-x");
  if (!named) return tool::language_of(entry.file);
  return llvm::StringRef(*named).starts_with("c++") ? Language::cxx : Language::c;
}

llvm::Expected<Entries> find_entries(const Words& files, const std::string& database) {
  if (!database.empty()) return read_database(database, files);
  Entries entries;
  for (const std::string& file : files) entries.wanted.push_back(default_entry(file));
  return entries;
}

/// Gives entries what the command line adds to them.
class SourceMaker {
 public:
  SourceMaker(Words compiler, Words flags, std::string folder)
      : compiler_(std::move(compiler)), flags_(std::move(flags)), folder_(std::move(folder)) {}

  llvm::Expected<Source> make(const Entry& entry) {
    const Language language = language_of(entry);
    // The added flag marks where the compiler's own words end.
    auto compiler = compiler_of(entry.command + Words{"-c"} + flags_, language, entry.directory,
                                folder_ + "/precompiled/" + std::to_string(count_++));
    if (!compiler) return compiler.takeError();
    // Otherwise an optimiser may delete a store through a null pointer, and the crash with it.
    compiler->flags.insert(compiler->flags.begin(), {"-O2", "-fno-delete-null-pointer-checks"});
    if (!compiler_.empty()) compiler->command = compiler_;
    return Source{entry.file, language, std::move(*compiler)};
  }

 private:
  Words compiler_, flags_;
  std::string folder_;
  unsigned count_ = 0;
};

/// A database's commands run in other directories than the one where --cxx was named.
Words with_absolute_program(Words command) {
  if (!command.empty() && llvm::StringRef(command.front()).contains('/')) {
    command.front() = absolute_path(command.front());
  }
  return command;
}

llvm::Error add_sources(Project& project, const Entries& entries, SourceMaker& maker) {
  for (const Entry& entry : entries.wanted) {
    if (auto error = maker.make(entry).moveInto(project.sources.emplace_back())) return error;
  }
  for (const Entry& entry : entries.others) {
    if (auto source = llvm::expectedToOptional(maker.make(entry))) {
      project.other_sources.push_back(std::move(*source));
    }
  }
  const auto cxx = llvm::find_if(
      project.sources, [](const Source& source) { return source.language == Language::cxx; });
  if (cxx != project.sources.end()) {
    project.cxx = cxx->compiler;
    return llvm::Error::success();
  }
  auto stand_in = maker.make(default_entry("none.cpp"));
  if (stand_in) project.cxx = stand_in->compiler;
  return stand_in.takeError();
}

}  // namespace

ProjectOptions::ProjectOptions(CommandLine& line)
    : line_(line),
      files_(cl::Positional, cl::sub(line.options()), cl::desc("FILE... [-- FLAGS...]")),
      database_("p", cl::sub(line.options()), cl::value_desc("BUILD_DIR"),
                cl::desc("Take each file's flags from the compile_commands.json there")),
      cxx_("cxx", cl::sub(line.options()), cl::value_desc("COMPILER"),
           cl::desc("The compiler (default: that of -p, else $CXX, else c++)")),
      main_("main", cl::sub(line.options()), cl::value_desc("FILE"),
            cl::desc("A source with your own GoogleTest main")),
      keep_("keep", cl::sub(line.options()), cl::value_desc("DIR"),
            cl::desc("Work in this folder, and leave the intermediate files there")),
      jobs_("j", cl::Prefix, cl::sub(line.options()), cl::value_desc("N"),
            cl::desc("Work on N files at once (default: one for each core)")),
      verbose_("verbose", cl::sub(line.options()), cl::desc("Print each command that is run")) {}

llvm::Expected<Project> ProjectOptions::load(llvm::StringRef more_help) {
  if (auto error = line_.parse(flags_help + more_help.str())) return error;
  if (auto error = check_flags(line_.flags())) return error;
  auto inputs = sort_inputs({files_.begin(), files_.end()});
  if (!inputs) return inputs.takeError();
  if (inputs->sources.empty()) {
    return failure("no source was given; see 'metamorph " + line_.options().getName() + " --help'");
  }
  if (!main_.empty()) {
    if (auto error = check_file(main_)) return error;
    llvm::erase_if(inputs->sources,
                   [&](auto& file) { return real_path(file) == real_path(main_); });
    inputs->sources.push_back(absolute_path(main_));
  }

  Project project;
  project.jobs = jobs_;
  project.verbose = verbose_;
  project.folder = absolute_path(keep_);
  if (keep_.empty()) {
    if (auto error = scratch_folder().moveInto(project.folder)) return error;
  }

  auto entries = find_entries(inputs->sources, database_);
  if (!entries) return entries.takeError();
  SourceMaker maker(with_absolute_program(split_words(cxx_)), line_.flags(), project.folder);
  if (auto error = add_sources(project, *entries, maker)) return error;

  project.link_flags = inputs->libraries;
  for (const Entry& entry : entries->wanted)
    project.link_flags += implied_link_flags(entry.command);
  project.link_flags += link_flags(line_.flags());
  if (!main_.empty()) {
    project.extra_sources.push_back(project.sources.back());
    project.sources.pop_back();
  }
  return project;
}

}  // namespace metamorph::tool
