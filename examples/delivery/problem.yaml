name: Delivery
limits: { time: 1 s, memory: 256 MB }
constants: { max_n: 200, max_place: 1000 }
reference: solutions/reference.c
checker: checker/check.ts

programs:
  # The jury's round is good, but may not be the best. A shorter one earns more than the test's points.
  checker/check.ts: { extra_credit: true }
  solutions/wrong_answer/nearest.c: { score: 60..99 }

groups:
  secret: { points: 100, aggregation: sum }

tests:
  sample:
    - { name: "1", input: "4\n0 0\n5 5\n0 5\n5 0\n" }
  secret:
    - { name: corners, input: "3\n0 0\n1000 0\n1000 1000\n" }
    - { name: village, generate: validators/input.ts n=30 }
    - { name: town, generate: validators/input.ts n=max, count: 3 }
