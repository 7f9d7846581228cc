"""Bearer tokens, outside issuers, and the signing keys."""
