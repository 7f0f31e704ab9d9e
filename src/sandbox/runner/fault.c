/* Remembers why a job could not be set up or finished. */
#include "runner.h"

static char fault[PATH_MAX + 256];

/* Notes the job's first failure, with errno as its cause. Always false. */
bool fail(const char *format, ...) {
  if (*fault) return false;
  const char *cause = strerror(errno);
  va_list values;
  va_start(values, format);
  vsnprintf(fault, PATH_MAX, format, values);
  va_end(values);
  snprintf(fault + strlen(fault), sizeof fault - PATH_MAX, ": %s", cause);
  return false;
}

/* NULL where nothing has failed. */
const char *first_fault(void) { return *fault ? fault : NULL; }
