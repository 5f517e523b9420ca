#include "model/constants.h"

#include <algorithm>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace metamorph::tool {
namespace {

template <class Stored, class Value>
void add_distinct(std::vector<Stored>& values, const Value& value) {
  if (values.size() < max_constants && !llvm::is_contained(values, value))
    values.emplace_back(value);
}

/// Takes one value from each symbol in turn, so that a long table cannot crowd out its peers.
template <class Value>
void interleave(llvm::ArrayRef<const Mentions*> peers, std::vector<Value> Constants::* kind,
                Constants& into) {
  for (std::size_t rank = 0; rank < max_constants && (into.*kind).size() < max_constants; ++rank) {
    bool found = false;
    for (const Mentions* peer : peers) {
      const std::vector<Value>& values = peer->constants.*kind;
      if (rank >= values.size()) continue;
      add_distinct(into.*kind, values[rank]);
      found = true;
    }
    if (!found) return;
  }
}

template <class Value>
std::vector<Value> difference(std::vector<Value> all, const std::vector<Value>& known) {
  llvm::erase_if(all, [&](const Value& value) { return llvm::is_contained(known, value); });
  return all;
}

// Texts are written in hexadecimal, because a JSON string cannot hold invalid UTF-8.
llvm::json::Object to_object(const Mentions& mentions) {
  llvm::json::Object json;
  const auto put = [&](llvm::StringRef key, llvm::json::Array values) {
    if (!values.empty()) json[key] = std::move(values);
  };
  const auto to_hex = [](const std::string& text) { return llvm::toHex(text); };
  put("integers", llvm::json::Array(mentions.constants.integers));
  put("sizes", llvm::json::Array(mentions.constants.sizes));
  put("reals", llvm::json::Array(mentions.constants.reals));
  put("texts", llvm::json::Array(llvm::map_range(mentions.constants.texts, to_hex)));
  put("symbols", llvm::json::Array(mentions.symbols));
  return json;
}

}  // namespace

void Constants::add_integer(std::int64_t value) { add_distinct(integers, value); }
void Constants::add_real(double value) { add_distinct(reals, value); }
void Constants::add_size(std::int64_t value) { add_distinct(sizes, value); }
void Constants::add_text(llvm::StringRef value) { add_distinct(texts, value); }

Constants reachable_constants(llvm::ArrayRef<const ConstantGraph*> graphs, llvm::StringRef symbol) {
  llvm::StringSet<> seen;
  std::vector<const Mentions*> next;
  const auto reach = [&](const std::string& name) {
    if (seen.size() >= max_reached_symbols || !seen.insert(name).second) return;
    for (const ConstantGraph* graph : graphs)
      if (const auto found = graph->find(name); found != graph->end())
        next.push_back(&found->second);
  };

  Constants result;
  reach(symbol.str());
  while (!next.empty()) {
    const std::vector<const Mentions*> peers = std::exchange(next, {});
    interleave(peers, &Constants::integers, result);
    interleave(peers, &Constants::reals, result);
    interleave(peers, &Constants::texts, result);
    interleave(peers, &Constants::sizes, result);
    for (const Mentions* peer : peers) llvm::for_each(peer->symbols, reach);
  }
  return result;
}

Constants without(const Constants& all, const Constants& known) {
  return {difference(all.integers, known.integers), difference(all.reals, known.reals),
          difference(all.texts, known.texts), difference(all.sizes, known.sizes)};
}

llvm::json::Value toJSON(const ConstantGraph& graph) {
  llvm::json::Object json;
  for (const auto& [symbol, mentions] : graph) json[symbol] = to_object(mentions);
  return json;
}

bool fromJSON(const llvm::json::Value& json, Mentions& mentions, llvm::json::Path path) {
  llvm::json::ObjectMapper mapper(json, path);
  Constants& constants = mentions.constants;
  if (!mapper || !mapper.mapOptional("integers", constants.integers) ||
      !mapper.mapOptional("sizes", constants.sizes) ||
      !mapper.mapOptional("reals", constants.reals) ||
      !mapper.mapOptional("texts", constants.texts) ||
      !mapper.mapOptional("symbols", mentions.symbols))
    return false;
  for (std::string& text : constants.texts) {
    const std::string hex = std::exchange(text, {});
    if (llvm::tryGetFromHex(hex, text)) continue;
    path.field("texts").report("expected hexadecimal digits");
    return false;
  }
  return true;
}

}  // namespace metamorph::tool
