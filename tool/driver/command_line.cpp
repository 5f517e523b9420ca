#include "driver/command_line.h"

#include "driver/errors.h"

namespace metamorph::tool {
namespace {

bool is_program_flag(llvm::StringRef word) {
  return word.starts_with("--mt_") || word.starts_with("--gtest_");
}

}  // namespace

CommandLine::CommandLine(llvm::StringRef name, llvm::StringRef summary, Words words)
    : summary_(summary), options_(name), arguments_(std::move(words)) {
  const auto dashes = llvm::find(arguments_, "--");
  if (dashes != arguments_.end()) flags_.assign(dashes + 1, arguments_.end());
  arguments_.erase(dashes, arguments_.end());
}

llvm::Error CommandLine::parse(llvm::StringRef more_help) {
  const std::string help = more_help.empty() ? "" : ("\n" + more_help).str();
  const llvm::cl::extrahelp extra(help);
  std::vector<const char*> argv;
  for (const std::string& word : arguments_) argv.push_back(word.c_str());
  if (llvm::cl::ParseCommandLineOptions(static_cast<int>(argv.size()), argv.data(), summary_,
                                        &llvm::errs())) {
    return llvm::Error::success();
  }
  return failure("see 'metamorph " + options_.getName() + " --help'");
}

Words CommandLine::take_program_flags() {
  Words taken;
  for (Words* words : {&arguments_, &flags_}) {
    llvm::copy_if(*words, std::back_inserter(taken), is_program_flag);
    llvm::erase_if(*words, is_program_flag);
  }
  return taken;
}

Words CommandLine::words_without(llvm::ArrayRef<llvm::StringRef> options) const {
  Words words;
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    const llvm::StringRef word = arguments_[i];
    if (!word.starts_with("-") || !llvm::is_contained(options, word.ltrim('-').split('=').first)) {
      words.push_back(arguments_[i]);
    } else if (!word.contains('=')) {
      ++i;
    }
  }
  return flags_.empty() ? words : words + Words{"--"} + flags_;
}

}  // namespace metamorph::tool
