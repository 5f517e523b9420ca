// From a parsed source and its annotations to the model.
#pragma once

#include <deque>

#include "model/source.h"
#include "reader/annotation.h"
#include "reader/consumer.h"
#include "reader/diagnostics.h"

namespace clang {
class Sema;
}

namespace metamorph::tool {

/// The model means nothing if `diagnostics` has counted an error.
SourceModel read_source(clang::Sema& sema, std::deque<Annotation>& annotations,
                        Diagnostics& diagnostics, const ReaderOptions& options);

}  // namespace metamorph::tool
