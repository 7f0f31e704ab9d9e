// task-maker gives a testlib program no folder to write in, and lets a manager start no process.
namespace ojpack {

class ReadOnlyJury : Jury {
 public:
  ReadOnlyJury(const Call& given, const char* program) : Jury(given, program) {}

  Ruling check(const Tool& checker) {
    if (!scratch.empty()) return Jury::check(checker);
    answer = call.answer;
    scratch = "/dev/null/";
    return ask(checker, call.output, true);
  }

  // This process becomes the interactor, and `awaitExit` reports for it.
  template <class Comparison>
  Ruling interact(const Tool& interactor, const Comparison& how) {
    if (!scratch.empty() || !interactor.command[0].empty() || interactor.scale == absolute) {
      return Jury::interact(interactor, how);
    }
    std::vector<const char*> argv = {self.c_str(), call.input.c_str(), "/dev/null", "/dev/null"};
    for (const std::string& word : interactor.args) argv.push_back(word.c_str());
    argv.push_back(nullptr);
    char settings[40];
    std::snprintf(settings, sizeof settings, "%d %d %d", fileno(call.outcome), call.term.counting, interactor.scale);
    setenv("OJPACK_ADAPTED", settings, 1);
    signal(SIGPIPE, SIG_IGN);
    execv(argv[0], const_cast<char**>(argv.data()));
    return {-1, "cannot start the interactor"};
  }
};

struct Pending {
  int outcome, counting, scale, judgeErrors, said[2];
};

inline void reportAtExit(int code, void* given) {
  const Pending& pending = *static_cast<Pending*>(given);
  std::fflush(nullptr);
  std::string said(4096, ' ');
  said.resize(std::max<ssize_t>(0, read(pending.said[0], &said[0], said.size())));
  dup2(pending.judgeErrors, STDERR_FILENO);
  char nothing[] = "/dev/null", *files[] = {nothing, nothing, nothing, nothing};
  Call call(cms, Counting(pending.counting), 4, files);
  call.outcome = fdopen(pending.outcome, "w");
  _exit(call.report(readTestlib(code, Tool{testlib, {}, {}, Scale(pending.scale), false}, said)));
}

__attribute__((constructor(102))) static void awaitExit() {
  static Pending pending;
  const char* settings = std::getenv("OJPACK_ADAPTED");
  if (!settings || std::sscanf(settings, "%d %d %d", &pending.outcome, &pending.counting, &pending.scale) != 3) return;
  pending.judgeErrors = dup(STDERR_FILENO);
  if (pipe2(pending.said, O_NONBLOCK) != 0) _exit(3);
  dup2(pending.said[1], STDERR_FILENO);
  on_exit(reportAtExit, &pending);
}

}  // namespace ojpack
