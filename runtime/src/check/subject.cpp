#include "check/subject.h"

#include <metamorph/detail/type_name.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <tuple>

#include "check/registry.h"

namespace metamorph::detail {

std::uint32_t Subject::key() const {
  return static_cast<std::uint32_t>(hash_name(test().c_str(), nullptr) >> 34);
}

bool Subject::has_input() const {
  const auto& parameters = function->parameters;
  return std::any_of(parameters.begin(), parameters.end(),
                     [](const auto& parameter) { return parameter.has_input; });
}

Subject subject_at(std::size_t function_index, std::size_t relation_index) {
  const companion::Function* const function = registry().functions.at(function_index);
  const companion::Relation& relation = function->relations[relation_index];
  return {function, &relation, function_index, relation_index, relation.name};
}

const std::vector<Subject>& all_subjects() {
  static const std::vector<Subject> all = [] {
    std::vector<Subject> subjects;
    std::set<std::string_view> identities;
    for (std::size_t i = 0; i < registry().functions.size(); ++i) {
      const companion::Function& function = *registry().functions[i];
      if (!identities.insert(function.identity).second) continue;
      for (std::size_t j = 0; j < function.relations.size(); ++j)
        subjects.push_back(subject_at(i, j));
    }
    const auto place = [](const Subject& subject) {
      return std::tuple(std::string_view(subject.function->file), subject.function->line,
                        subject.function_index, subject.relation_index);
    };
    std::sort(subjects.begin(), subjects.end(),
              [&](const Subject& a, const Subject& b) { return place(a) < place(b); });

    std::map<std::string, std::vector<Subject*>> by_test;
    for (Subject& subject : subjects) by_test[subject.test()].push_back(&subject);
    for (const auto& [test, namesakes] : by_test) {
      for (std::size_t i = 0; namesakes.size() > 1 && i < namesakes.size(); ++i)
        namesakes[i]->name += "/" + std::to_string(i);
    }
    return subjects;
  }();
  return all;
}

Hints hints_for(const companion::Function& function) {
  Hints hints;
  hints.add(function.constants);
  for (const auto& [identity, constants] : registry().constants) {
    if (std::strcmp(identity, function.identity) == 0) hints.add(constants);
  }
  return hints;
}

}  // namespace metamorph::detail
