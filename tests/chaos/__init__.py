"""The fault test. Each deployment's module lists its `FAULTS`, and `checks.py` what must hold.

The seed fixes the faults and the clients' choices, but dice and timing differ each time. The AOF is
torn by a limit on Redis's file size, which leaves the page cache intact. The full disk is a tmpfs
in a user namespace or, where the system allows none, a limit on file size.
"""
