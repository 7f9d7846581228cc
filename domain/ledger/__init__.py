"""The ledger's pure parts: its Merkle tree, leaves and checkpoints, and the ratings."""
