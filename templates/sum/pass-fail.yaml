tests:
  sample:
    - name: "1"
      input: |
        3
        1 2 3
  secret:
    # The validator can also make tests. n=min and n=max set n to its lowest and highest value.
    - { name: smallest, generate: validators/input.ts n=min a=min }
    - { name: largest, generate: validators/input.ts n=max a=max }
    - name: random
      generate: values.EXT {{max_n}} {{max_value}} {{seed}}
      count: 3
