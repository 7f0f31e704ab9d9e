name: Queens
type: output-only
limits: { time: 1 s, memory: 256 MB }
constants: { max_n: 1000 }
reference: solutions/reference.c
checker: checker/check.ts

groups:
  secret: { points: 100, aggregation: sum }

# A contestant hands in 1.out to 5.out.
tests:
  sample:
    - { name: example, input: "4\n" }
  secret:
    - { name: "1", input: "6\n" }
    - { name: "2", input: "8\n" }
    - { name: "3", input: "27\n" }
    - { name: "4", input: "200\n" }
    - { name: "5", input: "1000\n" }
