name: Square Root
