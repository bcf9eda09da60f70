"""Importing a Python file of house rules that is not installed."""

from __future__ import annotations

import importlib.util
import re
import sys
import threading
from pathlib import Path
from types import ModuleType

from tramp_rules.errors import RulesError
from tramp_rules.text import Text

__all__ = ["import_plugin"]
_PREFIX = "tramp_plugin_"
_LOCK = threading.RLock()
"""Keeps other threads from a module that is still being run."""


def import_plugin(path: str | Path) -> ModuleType:
    """Run a Python file once and get its module, to pass in `load(plugins=...)`.

    The module is named after the file, so its rules unpickle wherever the same file was imported.
    """
    with _LOCK:
        return _imported(path)


def _imported(path: str | Path) -> ModuleType:
    file = Path(path).resolve()
    name = _PREFIX + re.sub(r"\W", "_", file.stem)
    while name in sys.modules:
        if sys.modules[name].__file__ == str(file):
            return sys.modules[name]
        name += "_"
    spec = importlib.util.spec_from_file_location(name, file) if file.is_file() else None
    if spec is None or spec.loader is None:
        raise RulesError(
            Text(f"{path} という Python ファイルはありません", f"There is no Python file {path}")
        )
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException as error:
        del sys.modules[name]
        if not isinstance(error, Exception):
            raise
        raise _failure(path, file, error) from error
    return module


def _failure(path: str | Path, file: Path, error: Exception) -> RulesError:
    from traceback import extract_tb

    lines = [
        frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(file)
    ]
    line = error.lineno if isinstance(error, SyntaxError) else (lines[-1] if lines else None)
    where = f"{path}:{line}" if line else str(path)
    cause = f"{type(error).__name__}: {error}"
    return RulesError(Text(f"{where} を読み込めません: {cause}", f"Cannot import {where}: {cause}"))
