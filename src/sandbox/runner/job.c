/* One job from request to reply: opens its files, has it launched and supervised, and leaves nothing behind. */
#include "runner.h"

static bool open_folder(Program *program) {
  const Spec *spec = program->spec;
  program->folder = open(spec->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  return program->folder >= 0 || fail("cannot open the folder %s", spec->folder);
}

static bool open_files(Program *program) {
  const char *input = program->spec->stdin_path ? program->spec->stdin_path : "/dev/null";
  if ((program->input = open(input, O_RDONLY | O_NOCTTY | O_CLOEXEC)) < 0) return fail("cannot read %s", input);
  return !program->spec->stdout_path || open_output(program);
}

/* Node cannot make a real pipe, so the client opens its ends through this process's /proc entry. */
static bool open_pipes_to_client(Program *program) {
  int input[2] = {-1, -1}, output[2] = {-1, -1};
  bool opened = (!pipe2(input, O_CLOEXEC) && !pipe2(output, O_CLOEXEC)) || fail("cannot make a pipe");
  program->input = input[0];
  program->output = output[1];
  if (opened) {
    reply("pipes %d %d", input[1], output[0]);
    Request answer;
    if (!read_request(&answer)) exit(0);
    errno = ECANCELED;
    opened = answer.verb == PROCEED || fail("the pipes were not taken");
    free_request(&answer);
  }
  close_once(&input[1]);
  close_once(&output[0]);
  return opened;
}

static bool open_streams(const Request *request, Program *programs, Link *links) {
  if (request->verb == RUN) return open_files(programs);
  if (request->verb == SPAWN) return open_pipes_to_client(programs);
  if (!open_links(links, request->transcript)) return false;
  for (int side = 0; side < 2; side++) {
    programs[side].output = fcntl(links[side].writer_end, F_DUPFD_CLOEXEC, 0);
    programs[side].input = fcntl(links[!side].reader_end, F_DUPFD_CLOEXEC, 0);
    if (programs[side].output < 0 || programs[side].input < 0) return fail("cannot make a pipe");
  }
  return true;
}

static bool start(const Request *request, Program *programs, Link *links) {
  if (!lend_private_tmp(&programs[request->count - 1]) || !open_streams(request, programs, links)) return false;
  for (int i = 0; i < request->count; i++) {
    if (!open_folder(&programs[i]) || !launch(&programs[i])) return false;
    close_once(&programs[i].input);
    if (request->verb != RUN) close_once(&programs[i].output);
  }
  if (request->transcript) programs[0].relayed_since = runner_busy_time();
  if (request->verb == SPAWN) reply("started");
  return true;
}

/* Reports a fault where the machine, not the program, caused the ending. */
static void check_machine(const Program *program) {
  if (program->killed_for) return;
  if (is_disk_full(program)) fail("cannot keep what %s wrote", program->spec->argv.items[0]);
  bool crashed = WIFSIGNALED(program->status) && WTERMSIG(program->status) == SIGSEGV;
  int64_t stack_kib = crashed ? stack_shortfall(program->spec) / 1024 : 0;
  errno = EPERM;
  if (stack_kib && program->memory_kib >= stack_kib)
    fail("a program may have run out of stack, and `ulimit -Hs` of %lld KiB cannot be raised", (long long)stack_kib);
}

static void finish(Program *program) {
  const Spec *spec = program->spec;
  if (program->pid > 0) {
    drain(&program->errors);
    finish_measuring(program);
    check_machine(program);
    if (!hand_over_output(program)) fail("cannot write %s", spec->stdout_path);
    bool must_empty = spec->borrowed_folder || was_ended_for(program, "folder");
    if (must_empty && program->disk.files && !empty_folder(program->folder)) fail("cannot empty %s", spec->folder);
    if (!take_back_private_tmp(program)) fail("cannot empty the private /tmp");
  }
  int *descriptors[] = {&program->input, &program->output, &program->folder,
                        &program->errors.fd, &program->errors.writer};
  for (size_t i = 0; i < COUNT(descriptors); i++) close_once(descriptors[i]);
}

/* False after a fault. */
bool run_job(const Request *request) {
  static Program programs[2];
  static Link both_ways[2];
  Link *links = request->verb == INTERACT ? both_ways : NULL;
  for (int i = 0; i < request->count; i++) {
    Program *program = &programs[i];
    *program = (Program){.spec = &request->specs[i], .is_interactor = i == 1};
    program->input = program->output = program->folder = program->tmp = -1;
    program->errors.fd = program->errors.writer = -1;
  }

  int first = start(request, programs, links) ? supervise(request, programs, links) : 0;
  end_leftover_processes();
  if (links) close_links(links);
  for (int i = 0; i < request->count; i++) finish(&programs[i]);
  if (first_fault()) reply("fault %s", first_fault());
  else note_ended(programs, request->count, first);
  close_held();
  return !first_fault();
}
