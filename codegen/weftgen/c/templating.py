"""Jinja, set up for C."""

import contextlib
import marshal
import os
import sys
from typing import Any

import jinja2
import jinja2.bccache

from . import literals


class _CompiledTemplates(jinja2.BytecodeCache):
    """Generators run side by side, so a file here is replaced whole or not at all."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def _path(self, bucket: jinja2.bccache.Bucket) -> str:
        maker = f"{sys.implementation.cache_tag}-{jinja2.__version__}"
        return os.path.join(self.folder, f"{bucket.key}.{maker}")

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with contextlib.suppress(OSError, EOFError, ValueError, TypeError):
            with open(self._path(bucket), "rb") as file:
                checksum, code = marshal.loads(file.read())
            if checksum == bucket.checksum:
                bucket.code = code

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        temporary = f"{self._path(bucket)}.{os.getpid()}"
        with contextlib.suppress(OSError):
            os.makedirs(self.folder, exist_ok=True)
            with open(temporary, "wb") as file:
                marshal.dump((bucket.checksum, bucket.code), file)
            os.replace(temporary, self._path(bucket))


class Templates:
    def __init__(self, folder: str, cache: str | None = None) -> None:
        """cache is a folder in which compiled templates are kept from run to run."""
        self.jinja = jinja2.Environment(
            loader=jinja2.FileSystemLoader(folder),
            bytecode_cache=_CompiledTemplates(cache) if cache else None,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self.jinja.filters.update(
            comment=literals.comment,
            remark=literals.remark,
            fold=literals.fold,
            braces=literals.braces,
        )

    def render(self, template: str, /, **values: Any) -> str:
        return self.jinja.get_template(template).render(values)
