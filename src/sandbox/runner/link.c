/* The pipes of an interaction. Link 0 carries the solution's output and link 1 the interactor's. Each is one pipe, or
 * two with the runner in between where a transcript is wanted. Since the runner holds every end, neither program can
 * notice the other's ending before the runner has. */
#include "runner.h"

enum {
  MAX_TRANSCRIPT = 1 << 20,
  /* A solution may still write a little after the interactor has ended. Only endless writing breaks the pipe. */
  MAX_DISCARDED = 256 << 10,
};

static FILE *transcript;
static int64_t transcript_bytes;
/* The side whose last line in the transcript has no line end yet. */
static const Link *speaker;

static bool open_link(Link *link) {
  int first[2], second[2];
  if (pipe2(first, O_CLOEXEC)) return false;
  link->source = first[0];
  link->writer_end = first[1];
  if (!transcript) return (link->reader_end = fcntl(link->source, F_DUPFD_CLOEXEC, 0)) >= 0;
  if (pipe2(second, O_CLOEXEC)) return false;
  link->reader_end = second[0];
  link->sink = second[1];
  return !fcntl(link->sink, F_SETFL, O_NONBLOCK);
}

bool open_links(Link links[2], const char *transcript_path) {
  for (int side = 0; side < 2; side++)
    links[side] = (Link){.writer_end = -1, .source = -1, .sink = -1, .reader_end = -1, .mark = side ? "< " : "> "};
  links[0].discard_limit = MAX_DISCARDED;
  /* A broken pipe would crash most interactors, which is not their fault. */
  links[1].discard_limit = UNLIMITED;
  transcript_bytes = 0;
  speaker = NULL;
  if (transcript_path && !(transcript = fopen(transcript_path, "we"))) return fail("cannot write %s", transcript_path);
  return (open_link(&links[0]) && open_link(&links[1])) || fail("cannot make a pipe");
}

static void transcribe(const Link *link) {
  for (size_t i = 0; transcript && i < link->length && transcript_bytes < MAX_TRANSCRIPT; i++) {
    if (speaker != link) transcript_bytes += fprintf(transcript, "%s%s", speaker ? "\n" : "", link->mark);
    fputc(link->pending[i], transcript);
    speaker = link->pending[i] == '\n' ? NULL : link;
    if (++transcript_bytes < MAX_TRANSCRIPT) continue;
    fprintf(transcript, "%s[the rest is left out]\n", speaker ? "\n" : "");
    speaker = NULL;
  }
}

struct pollfd link_interest(const Link *link) {
  if (link->sent < link->length) return (struct pollfd){link->sink, POLLOUT, 0};
  return (struct pollfd){link->sink >= 0 || link->reader_ended ? link->source : -1, POLLIN, 0};
}

static void receive(Link *link) {
  ssize_t got = read(link->source, link->pending, sizeof link->pending);
  link->length = GREATER(got, 0);
  transcribe(link);
  link->sent = link->reader_ended ? link->length : 0;
  link->discarded += link->sent;
  if (got > 0 && link->discarded <= link->discard_limit) return;
  close_once(&link->source);
  close_once(&link->sink);
}

void serve_link(Link *link) {
  if (link->sent == link->length) receive(link);
  if (link->sent == link->length) return;
  ssize_t sent = write(link->sink, link->pending + link->sent, link->length - link->sent);
  link->sent += GREATER(sent, 0);
}

static bool is_ready(struct pollfd interest) { return poll(&interest, 1, 0) > 0; }

bool is_full(const Link *link) {
  return link->writer_end >= 0 && !is_ready((struct pollfd){link->writer_end, POLLOUT, 0});
}

bool has_unread_bytes(const Link *link) { return is_ready((struct pollfd){link->reader_end, POLLIN, 0}); }

bool has_bytes_to_relay(const Link links[2]) {
  return is_ready(link_interest(&links[0])) || is_ready(link_interest(&links[1]));
}

/*
 * Passes on the end of file if a running program has closed its output. A program that is exiting does not count. It is
 * recognised by its missing /proc/PID/exe.
 */
void notice_closed_output(Link *link, pid_t writer) {
  char output[48], executable[48], target[1];
  sprintf(output, "/proc/%d/fd/1", writer);
  sprintf(executable, "/proc/%d/exe", writer);
  if (readlink(output, target, 1) < 0 && errno == ENOENT && readlink(executable, target, 1) > 0)
    close_once(&link->writer_end);
}

/* Lets the other side find out that this one has ended. */
void leave_links(Link links[2], int side) {
  Link *incoming = &links[!side];
  close_once(&links[side].writer_end);
  close_once(&incoming->reader_end);
  close_once(&incoming->sink);
  incoming->reader_ended = true;
  incoming->sent = incoming->length;
}

void close_links(Link links[2]) {
  for (int side = 0; side < 2; side++) leave_links(links, side);
  for (Link *link = links; link < links + 2; link++) {
    while (transcript && link->source >= 0 && is_ready((struct pollfd){link->source, POLLIN, 0})) receive(link);
    close_once(&link->source);
  }
  if (!transcript) return;
  if (speaker) fputc('\n', transcript);
  if (fclose(transcript)) fail("cannot write the transcript");
  transcript = NULL;
}
