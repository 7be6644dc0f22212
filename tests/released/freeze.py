"""Record what a release prints, for test_released.py: `python freeze.py PAYTABLE FOLDER`."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    paytable, folder = sys.argv[1], Path(sys.argv[2])
    with (folder / "printed.jsonl").open("w") as file:
        for command in (folder / "commands.txt").read_text().splitlines():
            arguments = [paytable, *shlex.split(command), "--json"]
            done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
            record = {"command": command, "status": done.returncode}
            print(json.dumps(record | {"json": json.loads(done.stdout)}), file=file)
