groups:
  small: { points: 40, constants: { max_n: 10, max_value: 100 } }
  large: { points: 60, include: [small] }

programs:
  solutions/wrong_answer/overflow.EXT: { expect: { small: AC, large: WA }, score: 40 }

tests:
  sample:
    - name: "1"
      input: |
        3
        1 2 3
  small:
    # The validator can also make tests. n=min and n=max set n to its lowest and highest value.
    - { name: least, generate: validators/input.ts n=min a=min }
    - { name: most, generate: validators/input.ts n=max a=max }
  large:
    - { name: most, generate: validators/input.ts n=max a=max }
    - name: random
      generate: values.EXT {{max_n}} {{max_value}} {{seed}}
      count: 3
