"""Builds `rapsheet-client` from the root's project, less the server. pip runs this file."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilder
from hatchling.metadata.plugin.interface import MetadataHookInterface

HERE = Path(__file__).resolve().parent
IN_SDIST = (HERE / "PKG-INFO").exists()  # which already holds all that these hooks add


def whole_project() -> WheelBuilder:
    return WheelBuilder(str(HERE.parents[1]))


class Versions(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        if not IN_SDIST:
            whole = whole_project().metadata
            ranges = {each.name: str(each) for each in whole.core.dependencies_complex.values()}
            metadata["version"] = whole.version
            metadata["dependencies"] = [ranges[name] for name in self.config["libraries"]]


class Files(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not IN_SDIST:
            for file in whole_project().recurse_included_files():
                if not Path(file.distribution_path).is_relative_to("rapsheet/service"):
                    build_data["force_include"][file.path] = file.distribution_path
