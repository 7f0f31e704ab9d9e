name: Different Pieces
