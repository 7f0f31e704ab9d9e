limits: { time: 1 s, memory: 256 MB }
# TypeScript programs get these constants. Below and in the statement, {{max_n}} stands for its value.
constants: { max_n: 1000, max_value: 10^9 }
reference: solutions/reference.EXT
