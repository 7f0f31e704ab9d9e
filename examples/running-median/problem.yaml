name: Running Median
limits: { time: 1 s, memory: 256 MB }
constants: { max_n: 50000, max_value: 10^9 }
reference: solutions/reference.cpp

# The files of graders/LANG/ are added to each solution. Contestants get only attachments/.
tests:
  sample:
    - name: "1"
      input: |
        4
        5 1 9 7
  secret:
    - { name: one, generate: validators/input.ts n=min x=min }
    - { name: equal, generate: validators/input.ts n=100 x=max }
    - { name: random, generate: validators/input.ts n=2..100, count: 2 }
    - { name: largest, generate: validators/input.ts n=max }
