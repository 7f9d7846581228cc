"""Runs the projections, and reads what they wrote."""

from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.service.settings import Settings
from rapsheet.service.store.opening import Store
from rapsheet.service.tail import Tail


class ReadModels:
    def __init__(self, settings: Settings, store: Store, catalog: Catalog, tail: Tail) -> None:
        pass

    async def run(self) -> None:
        pass

    async def require_unlocked(self, player_id: str, game_type: GameType, scenario: str) -> None:
        pass
