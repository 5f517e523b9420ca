#pragma once
#include <metamorph/annotations.h>

namespace calendar {

MT_RELATION(repeats_every_400_years, when(mt::add(year, 400)))
inline bool is_leap(short year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

[[mt::relation(repeats_every_400_years, when(mt::add(year, 400)))]]
int days_in_year(short year);

int days_in_month(int month);
int days_off(unsigned weekday_mask);
const char* name();

}  // namespace calendar
