// Runs the jury's program once for each pass, as ICPC's multi-pass problems ask.
#include <sys/stat.h>

namespace ojpack {

// What lasts from pass to pass lies in a folder inside the judge's feedback folder.
struct Passes {
  Call& call;  // its `input` becomes the test's own, whatever the pass
  const std::string folder, input;
  // A testlib program runs exactly `count` times, and what it writes is the next input. Others write nextpass.in.
  const bool byOutput;
  bool isLast;

  Passes(Call& given, int count, bool writesInput)
      : call(given), folder(given.feedback + ".ojpack/"), input(given.input), byOutput(writesInput) {
    mkdir(folder.c_str(), 0700);
    // One byte for each pass so far.
    if (std::FILE* file = std::fopen((folder + ".passes").c_str(), "a")) std::fputc('.', file), std::fclose(file);
    isLast = sizeOf(folder + ".passes") >= count;
    call.input = folder + ".input";
    if (sizeOf(folder + ".passes") > 1) return;
    std::FILE *source = std::fopen(input.c_str(), "rb"), *copy = std::fopen(call.input.c_str(), "wb");
    for (int byte; source && copy && (byte = getc_unlocked(source)) != EOF;) putc_unlocked(byte, copy);
    if (copy) std::fclose(copy);
  }

  std::string next() const { return folder + "nextpass.in"; }
  bool continues() const { return access(next().c_str(), F_OK) == 0; }

  int report(const Ruling& ruling) const {
    if (!ruling.accepted || !continues()) return call.report(ruling);
    return std::rename(next().c_str(), (call.feedback + "nextpass.in").c_str()) == 0 ? 42 : 1;
  }
};

class PassJury : Jury {
 public:
  PassJury(Passes& given, const char* program) : Jury(given.call, program), passes(given) {
    if (answer != call.answer) {
      std::rename(answer.c_str(), (passes.folder + "answer").c_str());
      answer = passes.folder + "answer";
    }
    rmdir(scratch.c_str());
    scratch = passes.folder;
    setenv("OJPACK_FEEDBACK", scratch.c_str(), 1);
  }

  Ruling check(const Tool& checker) {
    if (handsOver()) dup2(open(passes.next().c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
    passes.call.input = passes.input;
    return Jury::check(checker);
  }

  Ruling interact(const Tool& interactor) {
    const std::string first = call.input;
    passes.call.input = passes.input;
    const Ruling ruling = Jury::interact(interactor);
    passes.call.input = first;
    close(open((scratch + "output").c_str(), O_WRONLY | O_CREAT, 0600));
    if (handsOver()) std::rename((scratch + "output").c_str(), passes.next().c_str());
    return ruling;
  }

  // A checker or comparison judges only the last pass.
  Ruling interact(const Tool& interactor, const Tool& checker) {
    const Ruling ruling = interact(interactor);
    if (!ruling.accepted || passes.continues()) return ruling;
    hangUp();
    unsetenv("OJPACK_FEEDBACK");
    return ask(checker, scratch + "output", true);
  }

  template <class Comparison>
  Ruling interact(const Tool& interactor, const Comparison& how) {
    const Ruling ruling = interact(interactor);
    if (!ruling.accepted || passes.continues() || sizeOf(scratch + "output") == 0) return ruling;
    const Ruling compared = compare(scratch + "output", answer, how);
    return compared.accepted ? ruling : compared;
  }

 private:
  Passes& passes;

  bool handsOver() const { return passes.byOutput && !passes.isLast; }
};

}  // namespace ojpack
