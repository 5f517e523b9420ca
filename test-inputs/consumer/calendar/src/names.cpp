#include <calendar/calendar.h>

const char* calendar::name() { return CALENDAR_NAME; }
