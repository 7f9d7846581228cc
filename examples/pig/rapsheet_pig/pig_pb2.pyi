from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Options(_message.Message):
    __slots__ = ("goal",)
    GOAL_FIELD_NUMBER: _ClassVar[int]
    goal: int
    def __init__(self, goal: _Optional[int] = ...) -> None: ...

class Roll(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Hold(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class PokeDealt(_message.Message):
    __slots__ = ("seat", "points")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    points: int
    def __init__(self, seat: _Optional[int] = ..., points: _Optional[int] = ...) -> None: ...

class DieRolled(_message.Message):
    __slots__ = ("seat", "rolled")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    ROLLED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    rolled: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, seat: _Optional[int] = ..., rolled: _Optional[_Iterable[int]] = ...) -> None: ...

class TurnEnded(_message.Message):
    __slots__ = ("seat", "banked", "next_seat")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    BANKED_FIELD_NUMBER: _ClassVar[int]
    NEXT_SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    banked: int
    next_seat: int
    def __init__(self, seat: _Optional[int] = ..., banked: _Optional[int] = ..., next_seat: _Optional[int] = ...) -> None: ...

class SeatWithdrew(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class View(_message.Message):
    __slots__ = ("turn", "at_stake", "hands")
    TURN_FIELD_NUMBER: _ClassVar[int]
    AT_STAKE_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    turn: int
    at_stake: int
    hands: _containers.RepeatedCompositeFieldContainer[Hand]
    def __init__(self, turn: _Optional[int] = ..., at_stake: _Optional[int] = ..., hands: _Optional[_Iterable[_Union[Hand, _Mapping]]] = ...) -> None: ...

class Hand(_message.Message):
    __slots__ = ("score", "poke")
    SCORE_FIELD_NUMBER: _ClassVar[int]
    POKE_FIELD_NUMBER: _ClassVar[int]
    score: int
    poke: int
    def __init__(self, score: _Optional[int] = ..., poke: _Optional[int] = ...) -> None: ...
