"""Starts the worker for a solution in Python.

The lab has no files of its own at hand, so the first arguments are the texts
of the modules beside this one.
"""
import os
import sys
import types

if sys.hexversion < 0x03090000:
    print("the lab needs Python 3.9 or later, and this is %d.%d; name another "
          "in $PYTHON" % sys.version_info[:2], file=sys.stderr)
    sys.exit(os.EX_UNAVAILABLE)

for name in ("pl_nodes", "pl_definitions", "pl_judge", "pl_solution",
             "pl_worker"):
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(sys.argv.pop(1), "<puzzlelab>", "exec"), vars(module))
module.main(*sys.argv[1:])
