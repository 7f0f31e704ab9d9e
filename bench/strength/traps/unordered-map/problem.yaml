name: Equal Pairs
