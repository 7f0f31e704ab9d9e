name: Card Trick
limits: { time: 1 s, memory: 256 MB }
constants: { max_hands: 1000 }
passes: 2
reference: solutions/reference.c
checker: checker/check.ts

tests:
  sample:
    - { name: "1", input: "show\n2\n1 5 20 33 47\n14 26 3 40 52\n" }
  secret:
    - { name: one-hand, input: "show\n1\n52 51 50 49 48\n" }
    - { name: random, generate: validators/input.ts hands=max, count: 3 }
