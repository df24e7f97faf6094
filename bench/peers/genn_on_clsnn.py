"""Run GeNN's script with clsnn.genn in place of pygenn. The first argument is the device."""

import contextlib
import io
import json
import sys
from importlib import import_module
from typing import Any


def main() -> None:
    device, names = sys.argv.pop(1), []
    genn: Any = import_module("clsnn.genn")

    class Model(genn.GeNNModel):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options, device=device)

        def unload(self) -> None:
            names.append(self.device)
            super().unload()

    genn.GeNNModel = Model
    sys.modules["pygenn"] = genn
    with contextlib.redirect_stdout(io.StringIO()) as output:
        import_module("bench.peers.genn_more_workloads").main()
    print(json.dumps(json.loads(output.getvalue()) | {"device": names[0]}))


if __name__ == "__main__":
    main()
