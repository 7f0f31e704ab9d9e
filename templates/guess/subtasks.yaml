groups:
  small: { points: 40, constants: { max_n: 10 } }
  large: { points: 60, include: [small] }

programs:
  solutions/wrong_answer/one_by_one.EXT: { expect: { small: AC, large: WA }, score: 40 }

# Only the interactor reads a test. The solution sees what the interactor sends.
tests:
  sample:
    - { name: "1", input: "10 7\n" }
  small:
    # The validator can also make tests. n=min and n=max set n to its lowest and highest value.
    - { name: least, generate: validators/input.ts n=min }
    - { name: last, generate: validators/input.ts n=max secret=max }
  large:
    - { name: last, generate: validators/input.ts n=max secret=max }
    - { name: random, generate: validators/input.ts n=100..1000, count: 3 }
