"""What every game shares: seats, the start, clocks, stand-ins, takebacks and the result.

`create` and `decide` turn a command into a `Commit` of hashed events, with the help of a
`Recorder`. `evolve` folds events into a `TableState`, and `show` turns both into API messages.
"""
