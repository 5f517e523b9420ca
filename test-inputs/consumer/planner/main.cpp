#include <calendar/calendar.h>

#include <cstdio>

MT_MONOTONIC(weeks)
static int working_days(unsigned char weeks) { return weeks * (7 - calendar::days_off(0x1f)); }

int main() { std::printf("%d working days, %s\n", working_days(2), calendar::name()); }
