// Runs the problem's own checker or interactor in the way that it was written for.
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ojpack {

enum Scale { fraction, percent, absolute, none };

struct Tool {
  Convention convention;
  // A word that starts with "./" names a file beside this program, and "" this program itself.
  std::vector<std::string> command, args;
  Scale scale;
  bool extraCredit;
};

inline std::string textOf(const std::string& path) {
  std::string text(4096, ' ');
  std::FILE* file = std::fopen(path.c_str(), "rb");
  text.resize(file ? std::fread(&text[0], 1, text.size(), file) : 0);
  if (file) std::fclose(file);
  return text;
}

inline bool opens(const std::string& text, const char* words) { return text.rfind(words, 0) == 0; }

inline Ruling credit(double value, Scale scale, const Tool& tool, const std::string& said) {
  if (tool.scale == none) return {-1, "gave points, though it is said to give none: " + said};
  if (!(value >= 0 && std::isfinite(value))) return {-1, "gave points that are not a number from 0 up: " + said};
  if (scale == absolute) return {value, said, true, true};
  const double part = scale == percent ? value / 100 : value;
  if (part > 1 && !tool.extraCredit) return {-1, "gave more than full marks: " + said};
  return {part, said, part >= 1};
}

inline Ruling readTestlib(int code, const Tool& tool, const std::string& said) {
  int part;
  // _pc(n) exits with n or 50 + n, which may be any other verdict's code, so its words must agree.
  if (std::sscanf(said.c_str(), "partially correct (%d", &part) == 1 && (code == part || code == part + 50)) {
    return credit(part, percent, tool, said);
  }
  if (code == 0) return {1, "", true};
  double number;
  if (code == 7 && std::sscanf(said.c_str(), "points %lf", &number) == 1) return credit(number, tool.scale, tool, said);
  const bool rejects = code == 1 || code == 2;
  for (const char* words : {"wrong answer ", "wrong output format ", "unexpected eof "}) {
    if (opens(said, words) && (rejects || code == 8)) return {0, said.substr(std::strlen(words))};
  }
  // An uncaught exception ends Python, Java, Go and Node with a code that means a wrong answer.
  for (const char* words : {"\nTraceback (most recent", "\nException in thread ", "\npanic: ", "\nNode.js v"}) {
    if (("\n" + said).find(words) != std::string::npos) return {-1, said};
  }
  return {rejects ? 0.0 : -1.0, said};
}

class Jury {
 public:
  Jury(const Call& given, const char* program) : call(given), self(program), answer(given.answer) {
    char path[4096];
    const ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    if (length > 0) self.assign(path, length);
    for (const std::string& parent : {call.feedback, std::string("/tmp/"), std::string("./")}) {
      std::string pattern = parent + "ojpack-XXXXXX";
      if (scratch.empty() && !parent.empty() && mkdtemp(&pattern[0])) scratch = pattern + "/";
    }
    if (call.term.padding == 0) return;
    answer = scratch + "answer";
    const bool isCopied = store(std::fopen(call.answer.c_str(), "rb"), answer);
    // Some sandboxes refuse truncate().
    const int copy = isCopied ? open(answer.c_str(), O_WRONLY | O_CLOEXEC) : -1;
    if (ftruncate(copy, call.term.place - call.term.padding) != 0) scratch.clear();
  }

  ~Jury() {
    if (scratch.empty()) return;
    for (const char* name : {"output", "answer", "judgemessage.txt", "teammessage.txt", "judgeerror.txt",
                             "score_multiplier.txt", "score.txt"}) {
      std::remove((scratch + name).c_str());
    }
    rmdir(scratch.c_str());
  }

  Ruling check(const Tool& checker) {
    if (!call.output.empty()) return ask(checker, call.output, true);
    if (!store(stdin, scratch + "output")) return {-1, "cannot store the output"};
    return ask(checker, scratch + "output", true);
  }

  Ruling interact(const Tool& interactor) { return ask(interactor, scratch + "output", false); }

  // The checker judges the file that the interactor wrote.
  Ruling interact(const Tool& interactor, const Tool& checker) {
    const Ruling ruling = interact(interactor);
    if (!ruling.accepted) return ruling;
    close(open((scratch + "output").c_str(), O_WRONLY | O_CREAT, 0600));
    hangUp();
    return ask(checker, scratch + "output", true);
  }

  // A built-in comparison judges that file only where it is not empty.
  template <class Comparison>
  Ruling interact(const Tool& interactor, const Comparison& how) {
    const Ruling ruling = interact(interactor);
    if (!ruling.accepted || sizeOf(scratch + "output") == 0) return ruling;
    const Ruling compared = compare(scratch + "output", answer, how);
    return compared.accepted ? ruling : compared;
  }

 private:
  const Call& call;
  std::string self, answer, scratch;

  static void hangUp() { dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO); }

  bool store(std::FILE* source, const std::string& path) const {
    std::FILE* copy = source && !scratch.empty() ? std::fopen(path.c_str(), "wb") : nullptr;
    if (!copy) return false;
    char block[65536];
    while (const size_t count = std::fread(block, 1, sizeof block, source)) std::fwrite(block, 1, count, copy);
    return !std::ferror(copy) && std::fclose(copy) == 0;
  }

  Ruling holdToCeiling(Ruling ruling, const Tool& tool) const {
    if (!ruling.isScore || call.ceiling == 0 || tool.extraCredit) return ruling;
    const double part = std::round(ruling.credit / call.ceiling * 1e6) / 1e6;
    if (part > 1) return {-1, "gave more points than the test is worth: " + ruling.message};
    ruling.accepted = part == 1 || tool.convention == icpc;
    if (call.term.worth > 0) ruling.credit = std::min(ruling.credit, call.term.worth);
    return ruling;
  }

  Ruling readIcpc(int code, const Tool& tool, const std::string& stderrText) const {
    const std::string said = textOf(scratch + "judgemessage.txt") + stderrText;
    const std::string hint = textOf(scratch + "teammessage.txt");
    if (!hint.empty() && !call.feedback.empty()) call.leave("teammessage.txt", hint);
    if (code != 42) return {code == 43 ? 0.0 : -1.0, said};
    const std::string score = textOf(scratch + "score.txt"), part = textOf(scratch + "score_multiplier.txt");
    if (score.empty() && part.empty()) return {1, said, true};
    double value = -1;
    std::sscanf((score.empty() ? part : score).c_str(), "%lf", &value);
    Ruling ruling = credit(value, score.empty() ? fraction : absolute, tool, said);
    ruling.accepted = ruling.credit >= 0;
    return ruling;
  }

  Ruling ask(const Tool& tool, const std::string& output, bool readsOutput) {
    if (scratch.empty()) return {-1, "there is no folder to write in"};
    std::vector<std::string> words;
    for (const std::string& word : tool.command) {
      const std::string folder = self.substr(0, self.rfind('/') + 1);
      words.push_back(word.empty() ? self : opens(word, "./") ? folder + word : word);
    }
    const bool isIcpc = tool.convention == icpc;
    words.insert(words.end(), {call.input, isIcpc ? answer : output, isIcpc ? scratch : answer});
    words.insert(words.end(), tool.args.begin(), tool.args.end());
    // The judge's flags mean nothing to testlib, which would take the first for a file to write.
    if (isIcpc) words.insert(words.end(), call.args.begin(), call.args.end());
    std::string said;
    const int code = run(words, isIcpc && readsOutput ? output : "", said);
    return holdToCeiling(isIcpc ? readIcpc(code, tool, said) : readTestlib(code, tool, said), tool);
  }

  // Gives the exit code, or -1 after a signal.
  static int run(std::vector<std::string> words, const std::string& input, std::string& said) {
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(&word[0]);
    argv.push_back(nullptr);
    int ends[2];
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0) return -1;
    if (child == 0) {
      dup2(ends[1], STDERR_FILENO);
      if (!input.empty()) dup2(open(input.c_str(), O_RDONLY), STDIN_FILENO);
      // A solution that leaves early must not take the interactor with it.
      signal(SIGPIPE, SIG_IGN);
      setenv("OJPACK_ADAPTED", "1", 1);
      execvp(argv[0], argv.data());
      std::perror(argv[0]);
      _exit(127);
    }
    close(ends[1]);
    char block[4096];
    const std::string streams = "/proc/" + std::to_string(child) + "/fd/";
    for (pollfd words = {ends[0], POLLIN, 0};;) {
      if (poll(&words, 1, 20) == 0) {
        // Our copy of the pipe stays open so that the judge sees who ended first, unless the tool closes its own.
        const auto isOpen = [&](const char* stream) { return readlink((streams + stream).c_str(), block, 1) > 0; };
        if (!isOpen("1") && isOpen("2")) close(STDOUT_FILENO);
        continue;
      }
      const ssize_t count = read(ends[0], block, sizeof block);
      if (count <= 0) break;
      if (said.size() < sizeof block) said.append(block, count);
    }
    close(ends[0]);
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
};

}  // namespace ojpack
