name: Common Ancestors
