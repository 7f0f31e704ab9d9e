// The built-in comparisons of ojpack.
#include <cfloat>

namespace ojpack {

enum Unit { tokens, lines, line_tokens, line_tokens_skip_blank, exact_lines, exact };

struct Comparison {
  Unit unit;
  bool ignoreCase, exactSpace, exactIntegers, numeric;
  double absolute, relative;
};

inline bool isSpace(int byte) { return byte == ' ' || (byte >= 9 && byte <= 13); }

class Text {
 public:
  explicit Text(std::FILE* source) : file(source), next(getc_unlocked(source)) {}

  bool ended() const { return next == EOF; }

  std::string space() {
    return take([](int byte) { return isSpace(byte); });
  }

  std::string token() {
    return take([](int byte) { return !isSpace(byte); });
  }

  // With its line end, or without any white space at its end.
  std::string line(bool whole) {
    std::string text = take([](int byte) { return byte != '\n'; });
    if (!ended()) text += '\n', next = getc_unlocked(file);
    while (!whole && !text.empty() && isSpace(text.back())) text.pop_back();
    return text;
  }

  // The next line, in a form that two lines share if the unit takes them for equal.
  std::string line(Unit unit) {
    if (unit == exact || unit == lines) return line(unit == exact);
    std::string kept;
    if (unit == exact_lines) {
      if (ended()) return kept;
      kept = line(true);
      return kept.substr(0, kept.find_last_not_of("\r\n") + 1) + '\n';
    }
    do {
      for (char byte : line(false)) {
        if (!isSpace(byte)) kept += byte;
        else if (!kept.empty() && kept.back() != ' ') kept += ' ';
      }
    } while (unit == line_tokens_skip_blank && kept.empty() && !ended());
    return kept;
  }

 private:
  std::FILE* file;
  int next;

  template <class Wanted>
  std::string take(Wanted wanted) {
    std::string text;
    for (; !ended() && wanted(next); next = getc_unlocked(file)) text += char(next);
    return text;
  }
};

// Only decimal and scientific notation count: nan, inf and 0x1p3 are words.
inline bool parse(const std::string& token, double& value) {
  if (token.empty() || token.size() >= 2048) return false;
  if (token.find_first_not_of("0123456789+-.eE") != std::string::npos) return false;
  char* end;
  value = std::strtod(token.c_str(), &end);
  return *end == 0 && std::isfinite(value);
}

inline bool isInteger(const std::string& token) {
  const size_t start = token[0] == '+' || token[0] == '-';
  return token.size() > start && token.size() < 2048 && token.find_first_not_of("0123456789", start) == token.npos;
}

// Of two integers that may be too long for a double to tell apart.
inline double distance(const std::string& left, const std::string& right) {
  auto digit = [](const std::string& text, size_t place) {
    const char letter = place <= text.size() ? text[text.size() - place] : '+';
    return letter < '0' ? 0 : text[0] == '-' ? '0' - letter : letter - '0';
  };
  double difference = 0;
  for (size_t place = std::max(left.size(), right.size()); place > 0; place--) {
    difference = difference * 10 + (digit(left, place) - digit(right, place));
  }
  return std::fabs(difference);
}

inline bool withinTolerance(const std::string& got, const std::string& wanted, const Comparison& how) {
  double actual, expected;
  if (how.numeric && how.exactIntegers && isInteger(got) && isInteger(wanted)) return distance(got, wanted) == 0;
  if (!how.numeric || !parse(got, actual) || !parse(wanted, expected)) return false;
  const double magnitude = std::fabs(expected), allowed = std::max(how.absolute, how.relative * magnitude);
  if (magnitude >= std::ldexp(1.0, 50) && isInteger(got) && isInteger(wanted)) {
    return distance(got, wanted) <= allowed;
  }
  // An error of exactly the tolerance is allowed, and reading the two decimals may round it upwards.
  const double rounding = std::min(magnitude * DBL_EPSILON, allowed / 1000);
  return std::fabs(actual - expected) <= allowed * (1 + 4 * DBL_EPSILON) + rounding;
}

inline std::string lowered(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return text;
}

inline std::string shown(const std::string& text) {
  return text.empty() ? "nothing" : "'" + text.substr(0, 60) + (text.size() > 60 ? "...'" : "'");
}

// With no `outputPath`, the output is on standard input.
inline Ruling compare(const std::string& outputPath, const std::string& answerPath, const Comparison& how) {
  std::FILE* output = outputPath.empty() ? stdin : std::fopen(outputPath.c_str(), "rb");
  std::FILE* answer = std::fopen(answerPath.c_str(), "rb");
  if (!output || !answer) return {-1, "cannot open the output or the answer"};
  Text actual(output), expected(answer);
  const bool byTokens = how.unit == tokens;
  for (unsigned long long count = 1; !actual.ended() || !expected.ended(); count++) {
    if (byTokens && actual.space() != expected.space() && how.exactSpace) {
      return {0, "the white space before token " + std::to_string(count) + " differs"};
    }
    const std::string got = byTokens ? actual.token() : actual.line(how.unit);
    const std::string wanted = byTokens ? expected.token() : expected.line(how.unit);
    if (got == wanted || withinTolerance(got, wanted, how)) continue;
    if (how.ignoreCase && lowered(got) == lowered(wanted)) continue;
    const std::string place = (byTokens ? "token " : "line ") + std::to_string(count);
    return {0, place + ": expected " + shown(wanted) + ", got " + shown(got)};
  }
  return {1, "", true};
}

}  // namespace ojpack
