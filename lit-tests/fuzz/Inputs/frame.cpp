// The fault lies behind a checksum. No constant points at it, and a blind draw passes the check
// once in four thousand million tries.
#include <cstdint>
#include <string>

static std::uint32_t checksum_of(const std::string& payload) {
  std::uint32_t hash = 2166136261U;
  for (const char c : payload) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  return hash;
}

[[mt::relation(priority_is_free, when(urgent = !urgent))]]
std::size_t billed_bytes(const std::string& payload, std::uint32_t checksum, bool urgent) {
  if (payload.size() < 2 || checksum != checksum_of(payload)) return payload.size();
  return payload.size() + (urgent ? 8 : 4);
}
