version: v2
lint:
  use: [STANDARD]
breaking:
  use: [FILE]
  ignore_only:
    # No client uses these classes, and tests/compatibility checks that stored data still opens.
    MESSAGE_NO_DELETE: [rapsheet/storage]
