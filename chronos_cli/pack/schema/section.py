"""A map of the tree beside its schema: typed values with the schema's defaults, and their places."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from chronos_cli.aria.errors import AriaLimitError, AriaSyntaxError
from chronos_cli.aria.parsing.parser import parse
from chronos_cli.aria.syntax import Program
from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.catalog import Schema
from chronos_cli.source.tree import Map, Seq
from chronos_cli.source.yaml.decimal_commas import decimal_comma
from chronos_cli.source.yaml.unquoted_values import as_text

LARGEST_NUMBER = 10**12

Record = TypeVar("Record")

# The files of a pack repeat one another's scripts, and a file that is edited keeps most of its own.
# A program goes with the last file that has it, so that typing piles up nothing.
_programs: WeakValueDictionary[str, Program] = WeakValueDictionary()


class Name(NamedTuple):
    text: str
    span: Span


class Reading:
    """What was found wrong in one file. `broken` has the id of each map or list, with the key that cannot be used."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.broken: set[tuple[int, str | int | None]] = set()
        self.closed = False

    def close(self) -> tuple[Fault, ...]:
        """Ends the parse. Its sections can still be read, and that changes nothing."""
        self.closed = True
        return tuple(self.faults)


class Section:
    """A value that broke the schema reads as if it were not written."""

    __slots__ = ("_key", "_parent", "node", "reading", "schema")

    def __init__(
        self, node: Map, schema: Schema, reading: Reading, parent: "Section | Seq | None" = None, key: Any = None
    ) -> None:
        self.node = node
        self.schema = schema
        self.reading = reading
        self._parent = parent
        self._key = key

    @property
    def span(self) -> Span:
        """The section's own key; for a list's item, the item; for a file, its first line."""
        if self._parent is None:
            return Span.of_file(self.node.text.file)
        if isinstance(self._parent, Seq):
            return self._parent.value_span(self._key)
        return self._parent.key_span(self._key)

    def key_span(self, key: str) -> Span:
        return self.node.key_span(key) if key in self.node else self.span

    def value_span(self, key: str) -> Span:
        return self.node.value_span(key) if key in self.node else self.span

    def has(self, key: str) -> bool:
        return key in self.node and not self.is_broken(key)

    def is_broken(self, key: str) -> bool:
        """Whether this key, or a section around it, already has a diagnostic."""
        if not self.reading.broken:
            return False
        parent = self._parent
        return (id(self.node), key) in self.reading.broken or (
            not self.node and isinstance(parent, Section) and parent.is_broken(self._key)
        )

    def written(self) -> list[str]:
        return [key for key in self.node if not self.is_broken(key)]

    def value(self, key: str) -> Any:
        """The value as the tree has it, else the default, else None."""
        if key in self.node and not (self.reading.broken and self.is_broken(key)):
            return self.node[key]
        return self._schema_of(key).get("default")

    def text(self, key: str) -> str:
        return self.optional_text(key) or ""

    def optional_text(self, key: str) -> str | None:
        value = self.value(key)
        return value if value is None or type(value) is str else as_text(value)

    def flag(self, key: str) -> bool:
        return bool(self.value(key))

    def number(self, key: str) -> float:
        return self.optional_number(key) or 0

    def integer(self, key: str) -> int:
        return int(self.optional_number(key) or 0)

    def optional_number(self, key: str) -> float | None:
        value: float | None = self.value(key)
        if value is None or -LARGEST_NUMBER <= value <= LARGEST_NUMBER:
            return value
        self.reject_number(key)
        default: float | None = self._schema_of(key).get("default")
        return default

    def numbers(self, key: str) -> tuple[float, ...]:
        """A list of numbers, or one alone; empty unless every one is sound."""
        value = self.value(key)
        if value is None or (isinstance(value, Seq) and len(self._sound_items(value)) < len(value)):
            return ()
        items = tuple(value) if isinstance(value, list) else (value,)
        if all(-LARGEST_NUMBER <= item <= LARGEST_NUMBER for item in items):
            return items
        self.reject_number(key)
        return ()

    def reject(self, key: str, fault: Fault) -> None:
        if not self.reading.closed:
            self.reading.faults.append(fault)
            self.reading.broken.add((id(self.node), key))

    def name(self, key: str) -> Name | None:
        text = self.optional_text(key)
        return None if text is None else Name(text, self.value_span(key))

    def names(self, key: str) -> tuple[Name, ...]:
        """A list of text. One value alone is a list of one."""
        value = self.value(key)
        if value is None:
            return ()
        if isinstance(value, Seq):
            return tuple(Name(as_text(value[at]), value.value_span(at)) for at in self._sound_items(value))
        items = value if isinstance(value, list) else [value]
        return tuple(Name(as_text(item), self.value_span(key)) for item in items)

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(name.text for name in self.names(key)) if key in self.node else ()

    def section(self, key: str) -> "Section":
        """One that is not written is empty, and gives the defaults."""
        node = self.value(key)
        return Section(
            node if isinstance(node, Map) else Map(self.node.text), self._schema_of(key), self.reading, self, key
        )

    def sections(self, key: str) -> list["Section"]:
        """The items of a list of sections."""
        items = self.value(key)
        if not isinstance(items, Seq):
            return []
        schema = self._schema_of(key)["items"]
        return [Section(items[at], schema, self.reading, items, at) for at in self._sound_items(items)]

    def entries(self) -> Iterator[tuple[str, "Section"]]:
        """The sections of a map of names."""
        for key in self.written():
            yield key, self.section(key)

    def registry(self, read: Callable[[str, "Section"], Record]) -> Registry[Record]:
        """A record for each section of a map of names."""
        parent = self._parent
        records: Registry[Record] = Registry(complete=not (isinstance(parent, Section) and parent.is_broken(self._key)))
        for key in self.node:
            if self.is_broken(key):
                records.unreadable.add(key)
            else:
                records[key] = read(key, self.section(key))
        return records

    def script(self, key: str) -> Script | None:
        """None if it is not written, or is blank."""
        return self._script(key, self.value(key))

    def _script(self, key: str, value: Any) -> Script | None:
        if value is None:
            return None
        place = self.node.places[key] if key in self.node else (0, 0, 0, 0)
        if not isinstance(value, str):
            constant = value if isinstance(value, bool) else self.optional_number(key)
            return None if constant is None else Script(as_text(constant), None, constant, self.node.text, place)
        if not value.strip():
            if key in self.schema.get("required", ()):
                message, mend = msg('"{key}" is empty', key=key), msg("write a number or a script")
                self.reject(key, Fault("bad-value", Finding(self.value_span(key), message, mend)))
            return None
        try:
            program = _programs[value] = _programs.get(value) or parse(value)
        except AriaSyntaxError as error:
            if "boolean" not in self._schema_of(key)["type"] and (comma := decimal_comma(value, self.value_span(key))):
                self.reject(key, Fault("wrong-type", comma))
                return self._script(key, self._schema_of(key).get("default"))
            script = Script(value, None, None, self.node.text, place)
            rule = "limit-exceeded" if isinstance(error, AriaLimitError) else "script-syntax"
            finding = Finding(script.span_of(error.start, error.end), error.message, error.mend)
            if not self.reading.closed:
                self.reading.faults.append(Fault(rule, finding))
            return script
        if program.constant is not None and (fault := self._constant_fault(key, program.constant)):
            self.reject(key, fault)
            return self._script(key, self._schema_of(key).get("default"))
        return Script(value, program, program.constant, self.node.text, place)

    def _constant_fault(self, key: str, constant: float | bool) -> Fault | None:
        """A script that is only a number, such as `"0"`, has the limits of that number."""
        schema = self._schema_of(key)
        if isinstance(constant, bool) and "boolean" not in schema["type"]:
            message = msg('"{key}" must give a number, not {value}', key=key, value=constant)
            return Fault("wrong-type", Finding(self.value_span(key), message, msg("write a number or a script")))
        if constant < schema.get("minimum", constant):
            message = msg('"{key}" must be {least} or more', key=key, least=schema["minimum"])
        elif "exclusiveMinimum" in schema and constant <= schema["exclusiveMinimum"]:
            message = msg('"{key}" must be above {least}', key=key, least=schema["exclusiveMinimum"])
        else:
            return None
        return Fault("bad-value", Finding(self.value_span(key), message, msg("write a larger number")))

    def reject_number(self, key: str) -> None:
        message = msg('"{key}" must be an ordinary number, no larger than {limit}', key=key, limit=LARGEST_NUMBER)
        self.reject(key, Fault("bad-value", Finding(self.value_span(key), message, msg("write a smaller number"))))

    def _schema_of(self, key: str) -> Schema:
        properties = self.schema.get("properties")
        found: Schema = (properties.get(key) if properties else self.schema.get("additionalProperties")) or {}
        return found

    def _sound_items(self, items: Seq) -> list[int]:
        return [at for at in range(len(items)) if (id(items), at) not in self.reading.broken]
