// Takes a judge's call and answers as that judge expects. Needs C++11, on Linux or with MinGW.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include <unistd.h>
#ifdef _WIN32
#define getc_unlocked getc
#endif

namespace ojpack {

enum Convention {
  icpc,             // input answer feedback/ < output; 42 accepts and 43 rejects
  domjudge,         // as icpc, but in a scored group every run needs a score
  hydroKattis,      // as icpc, but a score counts only with 43
  testlib,          // input output answer; the verdict opens standard error
  hydro,            // as testlib, but only a silent failure is the jury's
  hydroInteractor,  // as testlib, but a failure must name its status
  hustoj,           // input answer output; 0 accepts
  hustojInteractor, // input output; 0 accepts
  polygon,          // as testlib, with points in percent; or as icpc, where a converter has moved it to such a judge
  cms,              // input answer output; prints the share earned
  cmsManager        // the pipes from and to the solution; reads input.txt, and prints the share earned
};

struct Ruling {
  double credit;  // the share of the test's worth; negative where the jury's program failed
  std::string message;
  bool accepted;
  bool isScore;  // `credit` is a number of points instead
};

// What a test earns: everything if it is accepted, everything only with full credit, or its credit.
enum Counting { verdict, all, share };

// How a test counts in one place. `place` is an ICPC group's "--place N", and elsewhere the answer file's size.
struct Term {
  unsigned input;  // its CRC-32
  long place;
  Counting counting;
  double worth;
  int padding;  // line ends added to the answer file, to tell two places of one test apart
};

// The most that a test can earn anywhere.
struct Ceiling {
  unsigned input;
  double points;
};

inline unsigned checksum(const std::string& path) {
  unsigned table[256], sum = ~0u;
  for (unsigned byte = 0; byte < 256; byte++) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; bit++) table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xedb88320 : 0);
  }
  std::FILE* file = std::fopen(path.c_str(), "rb");
  for (int byte; file && (byte = getc_unlocked(file)) != EOF;) sum = table[(sum ^ byte) & 255] ^ sum >> 8;
  if (file) std::fclose(file);
  return ~sum;
}

inline long sizeOf(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  const long size = file && std::fseek(file, 0, SEEK_END) == 0 ? std::ftell(file) : 0;
  if (file) std::fclose(file);
  return size;
}

// Windows ignores a "/." at the end. Its judges pass no folder.
inline bool isFolder(const std::string& path) {
#ifdef _WIN32
  return false;
#else
  return access((path + "/.").c_str(), F_OK) == 0;
#endif
}

struct Call {
  Convention judge;
  std::string input, output, answer, feedback;
  std::string scoreFile;  // where an ICPC group wants a score
  std::vector<std::string> args;
  Term term;
  double ceiling;
  std::FILE* outcome = stdout;  // where CMS reads the share earned

  Call(Convention convention, Counting counting, int argc, char** argv)
      : judge(convention), term{0, -1, counting, 0, 0}, ceiling(0) {
    if (judge == cmsManager && argc > 2) {
      connect(argv[1], argv[2]);
      return;
    }
    if (argc < (judge == hustojInteractor ? 3 : 4)) {
      std::fputs("FAIL three file names are needed\n", stderr);
      std::exit(3);
    }
    if (judge == polygon && isFolder(argv[3])) judge = icpc, term.counting = verdict;
    const bool isIcpc = judge <= hydroKattis, answerFirst = isIcpc || judge == hustoj || judge == cms;
    input = argv[1];
    answer = judge == hustojInteractor ? "/dev/null" : argv[answerFirst ? 2 : 3];
    if (judge != icpc) term.place = sizeOf(answer);
    if (!isIcpc) {
      output = argv[answerFirst ? 3 : 2];
      return;
    }
    feedback = std::string(argv[3]) + "/";
    args.assign(argv + 4, argv + argc);
    if (takeFlag("--worth", term.worth)) term.counting = share, scoreFile = "score.txt";
    if (takeFlag("--all", term.worth)) term.counting = all, scoreFile = "score.txt";
    if (takeFlag("--multiplier", term.worth)) term.counting = share, scoreFile = "score_multiplier.txt";
    if (takeFlag("--whole", term.worth)) term.counting = all;
    double place = -1;
    if (takeFlag("--place", place) || !scoreFile.empty()) term.place = long(place);
  }

  void identify(const std::vector<Term>& terms, const std::vector<Ceiling>& ceilings) {
    const unsigned sum = terms.empty() && ceilings.empty() ? 0 : checksum(input);
    for (const Term& known : terms) {
      if (known.input == sum && known.place == term.place) term = known;
    }
    for (const Ceiling& known : ceilings) {
      if (known.input == sum) ceiling = std::max(ceiling, known.points);
    }
    if (judge != domjudge || (terms.empty() && scoreFile.empty())) return;
    // DOMjudge leaves a run without a score out of its group's minimum.
    scoreFile = "score.txt";
    leave(scoreFile, "0");
  }

  // Gives the exit code.
  int report(Ruling ruling) const {
    // Hydro obeys a line that starts with "score(100)", and a message may quote a contestant.
    for (char& letter : ruling.message) {
      if (letter >= 0 && letter < ' ') letter = ' ';
    }
    const char* words = ruling.message.c_str();
    if (!feedback.empty() && *words) leave("judgemessage.txt", ruling.message);
    if (ruling.credit < 0) return fail(ruling.message);
    const double earned = shareOf(ruling);
    if (earned > 1 + 1e-6 && scoreFile != "score.txt") return fail("gave more than the test's worth");
    if (!feedback.empty()) return reportIcpc(ruling, earned);
    if (judge >= cms) return reportCms(earned);
    if (earned > 1 - 1e-9) return std::fputs("ok accepted\n", stderr), 0;
    if (earned == 0) return std::fprintf(stderr, "wrong answer - %s\n", words), 1;
    // Judges round down, and 100 * 0.29 is just under 29.
    return std::fprintf(stderr, "points %.12f %s\n", (judge == polygon ? 100 : 1) * (earned + 1e-12), words), 7;
  }

  void leave(const std::string& name, const std::string& text) const {
    if (std::FILE* file = std::fopen((feedback + name).c_str(), "w")) {
      std::fprintf(file, "%s\n", text.c_str());
      std::fclose(file);
    }
  }

 private:
  // The solution opens its input first, and each end of a pipe waits for the other.
  void connect(const char* fromSolution, const char* toSolution) {
    input = "input.txt";
    output = answer = "/dev/null";
    outcome = fdopen(dup(1), "w");
    if (!std::freopen(toSolution, "w", stdout) || !std::freopen(fromSolution, "r", stdin)) std::exit(3);
  }

  // CMS shows the message to the contestant, so the jury's words stay out of it.
  int reportCms(double earned) const {
    std::fprintf(outcome, "%.12f\n", std::min(earned, 1.0));
    std::fflush(outcome);
    std::fprintf(stderr, "translate:%s\n", earned > 1 - 1e-9 ? "success" : earned > 0 ? "partial" : "wrong");
    return 0;
  }

  bool takeFlag(const char* name, double& value) {
    if (args.size() < 2 || args[0] != name) return false;
    value = std::atof(args[1].c_str());
    args.erase(args.begin(), args.begin() + 2);
    return true;
  }

  double shareOf(const Ruling& ruling) const {
    if (term.counting == all) return ruling.accepted && (ruling.isScore || ruling.credit >= 1);
    if (term.counting == verdict || (ruling.isScore && term.worth == 0)) return ruling.accepted;
    return ruling.isScore ? ruling.credit / term.worth : ruling.credit;
  }

  int fail(const std::string& message) const {
    const std::string words = "the jury's program failed, not the solution: " + message;
    if (!feedback.empty()) return leave("judgeerror.txt", words), 1;
    if (judge == hydro) return 3;
    // 31 is Hydro's "Format Error", which it gives for faulty test data.
    std::fprintf(stderr, "%s %s\n", judge == hydroInteractor ? "status(31)" : "FAIL -", words.c_str());
    // HUSTOJ has no verdict for this. After 3 it says RE and hides the message.
    return judge == hustoj || judge == hustojInteractor ? 4 : 3;
  }

  int reportIcpc(const Ruling& ruling, double earned) const {
    const auto leaveNumber = [this](const std::string& name, double number) {
      char text[400];
      std::snprintf(text, sizeof text, "%.15g", number);
      leave(name, text);
    };
    if (judge == hydroKattis) {
      if (earned > 1 - 1e-6) return 42;
      // Hydro adds scores up and rounds the sum down to hundredths.
      if (earned > 0) leaveNumber("score.txt", earned * term.worth + 1e-9);
      return 43;
    }
    if (earned == 0 && !(ruling.accepted && term.counting == share)) return 43;
    if (scoreFile == "score.txt") leaveNumber(scoreFile, earned * term.worth);
    if (scoreFile == "score_multiplier.txt") leaveNumber(scoreFile, std::min(earned, 1.0));
    return 42;
  }
};

}  // namespace ojpack
