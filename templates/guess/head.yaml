limits: { time: 1 s, memory: 256 MB }
# TypeScript programs get these constants. In the statement, {{max_n}} stands for its value.
constants: { max_n: 1000 }
reference: solutions/reference.EXT
interactor: checker/interactor.EXT
