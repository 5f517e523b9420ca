// Finds the inputs on which a function returns: promptly, and without undefined behaviour.
#pragma once

#include "suggest/study.h"

namespace metamorph::tool::suggest {

/// What a probe needs in its environment to keep to a domain.
std::string domain_setting(Mask domain);

/// `relation` calls the function twice on one input. Sets the study's domain, or says why it is
/// skipped. If it throws whatever the domain, `rejects` is set too.
llvm::Error find_domain(const Workshop& workshop, const Trial& trial, std::size_t relation,
                        Study& study);

}  // namespace metamorph::tool::suggest
