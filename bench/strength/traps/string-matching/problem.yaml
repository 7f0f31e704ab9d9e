name: Occurrences
