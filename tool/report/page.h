#pragma once

#include "report/html.h"
#include "report/results.h"

namespace metamorph::tool::report {

// Such as "2 of 9 relations failed".
std::string headline(const Results& results);

// A self-contained page without scripts. It holds no times, so equal results give equal pages.
Html page(const Results& results);

Html relation_section(const Relation& relation);
Html mutation_section(const Results& results);

}  // namespace metamorph::tool::report
