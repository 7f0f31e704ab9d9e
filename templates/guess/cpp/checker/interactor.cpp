// The first argument is the test's file, as in testlib. Exit code 0 accepts the solution, and 1 rejects it.
#include <fstream>
#include <iostream>

const int MAX_GUESSES = 10;

int reject(const char* message) {
  std::cerr << message << '\n';
  return 1;
}

int main(int, char** argv) {
  int n, secret;
  std::ifstream(argv[1]) >> n >> secret;
  std::cout << n << std::endl;
  for (int used = 0; used < MAX_GUESSES; used++) {
    int guess;
    if (!(std::cin >> guess) || guess < 1 || guess > n) return reject("expected a guess from 1 to n");
    std::cout << (guess == secret ? "correct" : guess < secret ? "higher" : "lower") << std::endl;
    if (guess == secret) return 0;
  }
  return reject("too many guesses");
}
