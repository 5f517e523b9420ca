// Murphy's six classes of relation, on a minimum and on a sum.
#pragma once

#include <metamorph/annotations.h>

#include <algorithm>
#include <cstdint>
#include <vector>

MT_INPUT(values, mt::vector<int>(1, 64))
MT_EXAMPLE(call({2, 1, 4, 3}), returns(1))
MT_RELATION(permutative, when(mt::permute(values)))
MT_RELATION(additive, when(int k = mt::pick(-100, 100); mt::add(values, k)),
            then(after == before + k))
MT_RELATION(multiplicative, when(int k = mt::pick(1, 100); mt::scale(values, k)),
            then(after == before * k))
MT_RELATION(invertive,
            when(int greatest = *std::max_element(values.begin(), values.end());
                 mt::negate(values)),
            then(after == -greatest))
MT_RELATION(inclusive, when(int extra = mt::any<int>(); mt::insert(values, extra)),
            then(after == std::min(before, extra)))
MT_RELATION(exclusive, when(int gone = mt::remove(values)), then(std::min(after, gone) == before))
MT_PRECONDITION(!values.empty())
int find_min(const std::vector<int>& values);

MT_RELATION(permutative, when(mt::permute(terms)))
MT_RELATION(additive, when(int k = mt::pick(-100, 100); mt::add(terms, k)),
            then(after == before + k * static_cast<std::int64_t>(terms.size())))
MT_RELATION(multiplicative, when(int k = mt::pick(-100, 100); mt::scale(terms, k)),
            then(after == before * k))
MT_RELATION(invertive, when(mt::negate(terms)), then(after == -before))
MT_RELATION(inclusive, when(int extra = mt::any<int>(); mt::insert(terms, extra)),
            then(after == before + extra))
MT_RELATION(exclusive, when(int gone = mt::remove(terms)), then(after == before - gone))
std::int64_t sum(const std::vector<int>& terms);
