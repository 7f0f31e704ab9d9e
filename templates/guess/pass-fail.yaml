# Only the interactor reads a test. The solution sees what the interactor sends.
tests:
  sample:
    - { name: "1", input: "10 7\n" }
  secret:
    # The validator can also make tests. n=min and n=max set n to its lowest and highest value.
    - { name: smallest, generate: validators/input.ts n=min }
    - { name: last, generate: validators/input.ts n=max secret=max }
    - { name: random, generate: validators/input.ts n=100..1000, count: 3 }
