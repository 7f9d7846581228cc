"""The ledger: the sequencer that enters finished games, the signer of checkpoints, and proofs."""
