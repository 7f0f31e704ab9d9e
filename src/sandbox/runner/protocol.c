/* Each message is a frame: a 32-bit little-endian length, then that many bytes. ../protocol.ts tells the rest. */
#include "runner.h"

enum { MAX_FRAME = 4 << 20 };

static bool read_fully(void *into, size_t length) {
  for (size_t done = 0; done < length;) {
    ssize_t got = read(STDIN_FILENO, (char *)into + done, length - done);
    if (got <= 0) return false;
    done += got;
  }
  return true;
}

static bool append(Strings *strings, char *item) {
  char **items = realloc(strings->items, (strings->count + 2) * sizeof *items);
  if (!items) return false;
  items[strings->count++] = item;
  items[strings->count] = NULL;
  strings->items = items;
  return true;
}

static bool parse_limit(int64_t *limit, const char *text) {
  char *end;
  *limit = strtoll(text, &end, 10);
  return end != text && !*end && *limit >= 0 && *limit <= UNLIMITED;
}

static bool parse_spec_field(Spec *spec, const char *key, char *value) {
  if (!strcmp(key, "arg")) return append(&spec->argv, value);
  if (!strcmp(key, "env")) return append(&spec->env, value);
  if (!strcmp(key, "read")) return append(&spec->read, value);
  if (!strcmp(key, "write")) return append(&spec->write, value);
  if (!strcmp(key, "folder")) return (spec->folder = value);
  if (!strcmp(key, "borrow")) return (spec->folder = spec->borrowed_folder = value);
  if (!strcmp(key, "tmp")) return (spec->wants_tmp = true);
  if (!strcmp(key, "cwd")) return (spec->cwd = value);
  if (!strcmp(key, "stdin")) return (spec->stdin_path = value);
  if (!strcmp(key, "stdout")) return (spec->stdout_path = value);
  if (!strcmp(key, "returns")) return spec->stdout_path && *spec->stdout_path == '/' && (spec->returns_output = true);
  if (!strcmp(key, "rejecting")) return parse_limit(&spec->rejecting, value);
  if (!strcmp(key, "processor")) return parse_limit(&spec->processor, value);
  if (!strcmp(key, "cpu")) return parse_limit(&spec->cpu, value);
  if (!strcmp(key, "wall")) return parse_limit(&spec->wall, value);
  if (!strcmp(key, "memory")) return parse_limit(&spec->memory_kib, value);
  if (!strcmp(key, "output")) return parse_limit(&spec->output_bytes, value);
  if (!strcmp(key, "disk")) return parse_limit(&spec->folder_bytes, value);
  return false;
}

static bool parse_field(Request *request, char *field) {
  char *value = strchr(field, '=');
  if (!value) return false;
  *value++ = 0;
  if (!strcmp(field, "system")) return append(&request->system, value);
  if (!strcmp(field, "followed")) return (request->is_followed = true);
  if (!strcmp(field, "transcript")) return (request->transcript = value);
  if (!strcmp(field, "program") && request->count < 2) {
    request->specs[request->count++].is_tool = !strcmp(value, "tool");
    return !strcmp(value, "tool") || !strcmp(value, "solution");
  }
  return request->count && parse_spec_field(&request->specs[request->count - 1], field, value);
}

/* Gives what is wrong with the frame, or NULL. */
static const char *parse(Request *request, size_t length) {
  static const struct {
    const char *name;
    int programs;
  } verbs[] = {
      [PROBE] = {"probe", 0},     [PROBE_TMP] = {"probe-tmp", 0}, [CONFINE] = {"confine", 0},
      [RUN] = {"run", 1},         [INTERACT] = {"interact", 2},   [SPAWN] = {"spawn", 1},
      [PROCEED] = {"proceed", 0}, [CANCEL] = {"cancel", 0},
  };
  char *frame = request->frame;
  if (!length || frame[length - 1]) return "an unfinished field";
  size_t verb = 0;
  while (verb < COUNT(verbs) && strcmp(frame, verbs[verb].name)) verb++;
  if (verb == COUNT(verbs)) return "an unknown verb";
  request->verb = verb;
  for (char *field = frame + strlen(frame) + 1, *next; field < frame + length; field = next) {
    next = field + strlen(field) + 1;
    if (!parse_field(request, field)) return "a bad field";
  }
  if (request->count != verbs[verb].programs) return "the wrong number of programs";
  for (int i = 0; i < request->count; i++)
    if (!request->specs[i].argv.count || !request->specs[i].folder) return "a program without a command or a folder";
  if (request->count == 2 && request->specs[0].wants_tmp) return "a private /tmp for a solution";
  return NULL;
}

/* False once the client is gone or has sent nonsense. */
bool read_request(Request *request) {
  *request = (Request){0};
  uint32_t length;
  if (!read_fully(&length, sizeof length)) return false;
  const char *flaw = "too many bytes";
  if (length <= MAX_FRAME && (request->frame = malloc(length + 1)))
    flaw = read_fully(request->frame, length) ? parse(request, length) : "too few bytes";
  if (!flaw) return true;
  reply("fault the request has %s", flaw);
  free_request(request);
  return false;
}

void free_request(Request *request) {
  for (int i = 0; i < request->count; i++) {
    Spec *spec = &request->specs[i];
    Strings *lists[] = {&spec->argv, &spec->env, &spec->read, &spec->write};
    for (size_t list = 0; list < COUNT(lists); list++) free(lists[list]->items);
  }
  free(request->system.items);
  free(request->frame);
}

enum { LENGTH_BYTES = sizeof(uint32_t), MAX_REPLY = 4 * STDERR_KEPT + 1024, MOST_HELD = 4096 };

static char outgoing[MOST_HELD + LENGTH_BYTES + MAX_REPLY];
static size_t outgoing_length;

void send_replies(void) {
  for (size_t done = 0; done < outgoing_length;) {
    ssize_t sent = write(STDOUT_FILENO, outgoing + done, outgoing_length - done);
    if (sent < 0) break; /* The client is gone, which the next read shows. */
    done += sent;
  }
  outgoing_length = 0;
}

static char *begin_frame(void) { return outgoing + outgoing_length + LENGTH_BYTES; }

static void end_frame(const char *end) {
  uint32_t length = end - begin_frame();
  memcpy(outgoing + outgoing_length, &length, LENGTH_BYTES);
  outgoing_length += LENGTH_BYTES + length;
  if (outgoing_length > MOST_HELD) send_replies();
}

void reply(const char *format, ...) {
  va_list values;
  va_start(values, format);
  vsnprintf(begin_frame(), MAX_REPLY, format, values);
  va_end(values);
  end_frame(strchr(begin_frame(), 0));
  send_replies();
}

/* It goes out with the next reply, or by `send_replies`. */
void note_ended(const Program *programs, int count, int first) {
  char *end = begin_frame();
  end += sprintf(end, "ended %d", first);
  for (const Program *p = programs; p < programs + count; p++)
    end += sprintf(end, " %d %s %lld %lld %lld %lld %lld", p->status, p->killed_for ? p->killed_for : "-",
                   (long long)p->cpu, (long long)p->wall, (long long)p->memory_kib, (long long)p->output_bytes,
                   (long long)p->errors.total);
  end = stpcpy(end, programs->returned_output ? " output\n" : "\n");
  for (int i = 0; i < count; i++) end += copy_capture(&programs[i].errors, end);
  if (programs->returned_output) end = mempcpy(end, programs->returned_output, programs->output_bytes);
  end_frame(end);
}
