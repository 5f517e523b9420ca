// The vocabulary of clauses, generators and transformations. Inside a clause, `mt` names this
// namespace.
#pragma once

#include "comparisons.h"
#include "conditions.h"
#include "description.h"
#include "draws.h"
#include "sequences.h"
#include "transformations.h"
