def add(x):
    return x
