"""Serves the class Policy of the file named on the command line over JSON lines.

Each episode gets a fork of this process, which spares it the start of a sandbox and an interpreter.
"""

import contextlib
import json
import os
import pkgutil  # noqa: F401 (runpy would import it in every fork)
import random
import runpy
import shutil
import signal
import sys
import traceback
from typing import Any, TextIO

EPISODE_ENDED = 86


def describe(error: Exception, path: str) -> str:
    """One line of message, then the calls that led to it inside the policy."""
    calls = [call for call in traceback.extract_tb(error.__traceback__) if call.filename == path]
    message = " ".join(f"{type(error).__name__}: {error}".split())
    return message + "\n" + "".join(traceback.format_list(calls))


def serve_episode(path: str, replies: TextIO) -> None:
    policy: Any = None
    for line in sys.stdin:
        request = json.loads(line)
        if request["method"] == "end":
            os._exit(EPISODE_ENDED)
        try:
            result = None
            if request["method"] == "reset":
                random.seed(request["seed"])
                names = runpy.run_path(path)
                if "Policy" not in names:
                    raise NameError("it must define `class Policy`, with reset and act")
                policy = names["Policy"]()
                if hasattr(policy, "reset"):
                    policy.reset(request["seed"], request["profile"])
            else:
                result = policy.act(request["state"])
            reply = json.dumps({"result": result}, allow_nan=False)
        except Exception as error:
            reply = json.dumps({"error": describe(error, path)})
        print(reply, file=replies, flush=True)


def serve(path: str) -> None:
    # Whatever the policy prints must not be taken for a reply.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    while True:
        child = os.fork()
        if child == 0:
            os.setsid()
            serve_episode(path, replies)
            return
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != EPISODE_ENDED:
            return
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)
        shutil.rmtree("/tmp", ignore_errors=True)
        print('{"result": null}', file=replies, flush=True)


serve(sys.argv[1])
