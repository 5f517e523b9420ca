#include "driver/commands.h"
#include "driver/errors.h"
#include "driver/files.h"
#include "report/page.h"

namespace metamorph::tool {

llvm::Expected<int> report_command(CommandLine& line) {
  namespace cl = llvm::cl;
  const cl::sub command(line.options());
  cl::list<std::string> inputs(cl::Positional, command, cl::OneOrMore, cl::desc("JSON..."));
  cl::opt<std::string> output("o", command, cl::Required, cl::value_desc("HTML"),
                              cl::desc("The page to write"));
  if (auto error =
          line.parse("Each JSON file is from a test program's --mt_json, or from the --json of\n"
                     "'metamorph run' or 'metamorph mutate'. The exit status is 0 once the page is "
                     "written.\n"))
    return error;

  std::vector<report::Results> parts;
  for (const std::string& input : Words(inputs.begin(), inputs.end()) + line.flags()) {
    if (real_path(input) == real_path(output))
      return failure("the page would overwrite '" + input + "'");
    auto text = read_file(input);
    if (!text) return text.takeError();
    auto part = report::parse_results(*text);
    if (!part) return llvm::createFileError(input, part.takeError());
    parts.push_back(std::move(*part));
  }
  const report::Results results = report::merge(std::move(parts));
  if (results.relations.empty() && results.mutants.empty())
    return failure("these files hold no relation and no mutant");
  if (auto error = write_file(output, report::page(results).markup)) return error;
  llvm::outs() << output << ": " << report::headline(results) << '\n';
  return exit_success;
}

}  // namespace metamorph::tool
