// Every specialisation of Support. To support another type, add one to a file under types/.
#pragma once

#include "types/containers.h"
#include "types/numbers.h"
#include "types/text.h"
#include "types/user_types.h"
#include "types/wrappers.h"
