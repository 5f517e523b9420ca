#include <bits/bits.h>
#include <calendar/calendar.h>

namespace calendar {

// std::abs comes from the precompiled header.
MT_COMMUTATIVE(first, last)
static int distance(short first, short last) { return std::abs(last - first); }

int days_in_year(short year) {
  int days = is_leap(year) ? 1 : 0;
  for (int month = 0; month < 12; ++month) days += days_in_month(month);
  return days;
}

int days_off(unsigned weekday_mask) {
  return distance(static_cast<short>(bits::count(weekday_mask)), 7);
}

}  // namespace calendar
