import json
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
ANSWERING = f"""
import {{ createInterface }} from "node:readline";
import {{ amount, share }} from "{(ROOT / "rocviz/web/js/numbers.js").as_uri()}";
import {{ worked }} from "{(ROOT / "rocviz/web/js/terms.js").as_uri()}";
import {{ changesFrom }} from "{(ROOT / "tools/site/hand_in/merging.js").as_uri()}";
const changes = (...sides) => Object.fromEntries(changesFrom(...sides.map((one) => new Map(Object.entries(one)))));
for await (const line of createInterface({{ input: process.stdin }})) {{
  const [name, ...given] = JSON.parse(line);
  console.log(JSON.stringify({{ amount, share, worked, changes }}[name](...given)));
}}
"""


@pytest.fixture(scope="module")
def in_node():
    if not shutil.which("node"):
        pytest.skip("Node is not on the PATH")
    command = ["node", "--input-type=module", "--eval", ANSWERING]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:

        def call(*name_and_arguments):
            print(json.dumps(name_and_arguments), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield call
