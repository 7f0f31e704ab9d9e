// Runs a checker that was written for HUSTOJ, QDUOJ or SYZOJ.
namespace ojpack {

class OtherJury : Jury {
 public:
  OtherJury(const Call& given, const char* program, const std::string& name) : Jury(given, program), convention(name) {}

  Ruling check(const Tool& checker) {
    // The checker runs in a folder of its own, on copies under the names that SYZOJ uses.
    const int home = open(".", O_RDONLY | O_CLOEXEC);
    const bool isReady = store(std::fopen(call.input.c_str(), "rb"), scratch + "input") &&
                         store(std::fopen(answer.c_str(), "rb"), scratch + "answer-copy") &&
                         store(call.output.empty() ? stdin : std::fopen(call.output.c_str(), "rb"), scratch + "user_out");
    if (!isReady || chdir(scratch.c_str()) != 0) return {-1, "cannot store the output"};
    std::rename("answer-copy", "answer");
    const Ruling ruling = askHere(checker);
    for (const char* name : {"input", "user_out", "printed"}) std::remove(name);
    return fchdir(home) == 0 ? ruling : Ruling{-1, "cannot return to the judge's folder"};
  }

 private:
  const std::string convention;

  Ruling askHere(const Tool& checker) const {
    std::vector<std::string> words;
    for (const std::string& word : checker.command) {
      words.push_back(word.empty() ? self : opens(word, "./") ? self.substr(0, self.rfind('/') + 1) + word : word);
    }
    if (convention == "hustoj") words.insert(words.end(), {"input", "answer", "user_out"});
    if (convention == "qduoj") words.insert(words.end(), {"input", "user_out"});
    words.insert(words.end(), checker.args.begin(), checker.args.end());
    // What it prints must not reach a judge that reads a score there.
    const int ours = dup(STDOUT_FILENO);
    dup2(open("printed", O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDOUT_FILENO);
    std::string said;
    const int code = run(words, "", said);
    dup2(ours, STDOUT_FILENO);
    if (code == 127) return {-1, said};
    if (convention != "syzoj") return {code == 0 ? 1.0 : 0.0, said, code == 0};
    double score;
    if (code != 0 || std::sscanf(textOf("printed").c_str(), "%lf", &score) != 1) return {-1, "gave no score: " + said};
    return score >= 100 ? Ruling{1, said, true} : score == 0 ? Ruling{0, said} : credit(score, percent, checker, said);
  }
};

}  // namespace ojpack
