name: Sorting
