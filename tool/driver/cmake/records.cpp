#include "driver/cmake/records.h"

namespace metamorph::tool {

using llvm::json::Object;
using llvm::json::ObjectMapper;
using llvm::json::Path;
using llvm::json::Value;

Value toJSON(const Compiler& compiler) {
  return Object{
      {"command", compiler.command}, {"flags", compiler.flags}, {"directory", compiler.directory}};
}

bool fromJSON(const Value& json, Compiler& compiler, Path path) {
  ObjectMapper object(json, path);
  return object && object.map("command", compiler.command) && object.map("flags", compiler.flags) &&
         object.map("directory", compiler.directory);
}

Value toJSON(const Scan& scan) {
  return Object{{"source", scan.source.path},
                {"is_c", scan.source.language == Language::c},
                {"compiler", scan.source.compiler},
                {"folder", scan.folder},
                {"manifest", scan.manifest},
                {"user_files", scan.inputs.user_files},
                {"system_files", scan.inputs.system_files}};
}

bool fromJSON(const Value& json, Scan& scan, Path path) {
  ObjectMapper object(json, path);
  bool is_c = false;
  if (!object || !object.map("is_c", is_c)) return false;
  scan.source.language = is_c ? Language::c : Language::cxx;
  return object.map("source", scan.source.path) && object.map("compiler", scan.source.compiler) &&
         object.map("folder", scan.folder) && object.map("manifest", scan.manifest) &&
         object.map("user_files", scan.inputs.user_files) &&
         object.map("system_files", scan.inputs.system_files);
}

Value toJSON(const Task& task) {
  return Object{{"scan", task.scan},
                {"object", task.object},
                {"keeps_main", task.keeps_main},
                {"exceptions", task.exceptions}};
}

bool fromJSON(const Value& json, Task& task, Path path) {
  ObjectMapper object(json, path);
  return object && object.map("scan", task.scan) && object.map("object", task.object) &&
         object.map("keeps_main", task.keeps_main) && object.map("exceptions", task.exceptions);
}

Value toJSON(const Plan& plan) {
  Object tasks;
  for (const auto& [source, task] : plan.tasks) tasks[source] = task;
  return Object{{"cxx", plan.cxx}, {"tasks", std::move(tasks)}};
}

bool fromJSON(const Value& json, Plan& plan, Path path) {
  ObjectMapper object(json, path);
  return object && object.map("cxx", plan.cxx) && object.map("tasks", plan.tasks);
}

}  // namespace metamorph::tool
