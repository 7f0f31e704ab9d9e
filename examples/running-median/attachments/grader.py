# Run with: python3 grader.py
import solution

input()
for word in input().split():
    print(solution.add(int(word)))
