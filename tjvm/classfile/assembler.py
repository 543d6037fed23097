"""A small assembler for the VM's glue classes and for tests. It writes no stack maps.

One item to a line; `#` starts a comment:

    class [FLAGS] NAME [extends SUPER] [implements A B] [version N]     (public unless `package` is a flag)
    field [FLAGS] NAME DESCRIPTOR
    method [FLAGS] NAME(PARAMETERS)RESULT
        LABEL:
        catch FROM TO HANDLER [CLASS]
        aload 0 | iinc 1 1 | ifeq LABEL | newarray int | new CLASS | multianewarray CLASS 2
        ldc "text" | ldc 5 | ldc 1.5 | ldc class CLASS | ldc2_w 5 | ldc2_w 1.5
        getfield CLASS.NAME DESCRIPTOR | invokestatic [interface] CLASS.NAME(PARAMETERS)RESULT
"""

import re
from struct import pack

from tjvm.classfile import bytecode, flags, modified_utf8
from tjvm.classfile import pool as tag
from tjvm.classfile.descriptors import PRIMITIVE_NAMES, argument_slots
from tjvm.classfile.parser import MAGIC

_FLAGS = {name.lower(): bit for name, bit in vars(flags).items() if name.isupper()} | {"package": 0}
_ARRAY_TYPES = {PRIMITIVE_NAMES[element]: code for code, element in bytecode.ARRAY_TYPES.items()}


def _table(items: list[bytes]) -> bytes:
    return pack(">H", len(items)) + b"".join(items)


def _take_flags(words: list[str], keep: int) -> int:
    access = 0
    while len(words) > keep and words[0] in _FLAGS:
        access |= _FLAGS[words.pop(0)]
    return access


class _PoolWriter:
    def __init__(self) -> None:
        self.indexes: dict[bytes, int] = {}
        self.count = 1

    def add(self, kind: int, layout: str, *values: float | bytes) -> int:
        entry = pack(">B" + layout, kind, *values)
        if entry not in self.indexes:
            self.indexes[entry] = self.count
            self.count += 2 if kind in (tag.LONG, tag.DOUBLE) else 1
        return self.indexes[entry]

    def text(self, text: str) -> int:
        raw = modified_utf8.encode(text)
        return self.add(tag.UTF8, f"H{len(raw)}s", len(raw), raw)

    def class_name(self, name: str) -> int:
        return self.add(tag.CLASS, "H", self.text(name))

    def member(self, kind: int, path: str, descriptor: str) -> int:
        owner, name = path.rsplit(".", 1)
        signature = self.add(tag.NAME_AND_TYPE, "HH", self.text(name), self.text(descriptor))
        return self.add(kind, "HH", self.class_name(owner), signature)

    def constant(self, words: list[str], wide: bool) -> int:
        if words[0] == "class":
            return self.class_name(words[1])
        if words[0].startswith('"'):
            text = words[0][1:-1].encode("latin-1", "backslashreplace").decode("unicode_escape")
            return self.add(tag.STRING, "H", self.text(text))
        if "." in words[0]:
            return self.add(*((tag.DOUBLE, "d") if wide else (tag.FLOAT, "f")), float(words[0]))
        return self.add(*((tag.LONG, "q") if wide else (tag.INTEGER, "i")), int(words[0], 0))


class _MethodWriter:
    def __init__(self, pool: _PoolWriter, words: list[str]) -> None:
        self.pool = pool
        self.access = _take_flags(words, keep=1)
        self.name, parenthesis, rest = words[0].partition("(")
        self.descriptor = parenthesis + rest
        self.max_locals = argument_slots(self.descriptor) + (not self.access & flags.STATIC)
        self.max_stack = 1  # a handler's exception; every instruction adds the most that it can push
        self.code = bytearray()
        self.labels: dict[str, int] = {}
        self.branches: list[tuple[int, str]] = []
        self.catches: list[list[str]] = []

    def add(self, head: str, words: list[str]) -> None:
        if head.endswith(":"):
            self.labels[head[:-1]] = len(self.code)
        elif head == "catch":
            self.catches.append(words)
        else:
            self._instruction(head, words)

    def _instruction(self, mnemonic: str, words: list[str]) -> None:
        operands = self._operands(mnemonic, words)
        opcode = bytecode.OPCODES["ldc_w" if mnemonic == "ldc" and operands[0] > 255 else mnemonic]
        self.code += bytes([opcode]) + bytecode.OPERANDS[opcode].pack(*operands)
        if not re.match(r"if|goto|pop|put|.a?store|.?return", mnemonic):
            self.max_stack += 1 if re.match(r"[aif](load|const)|.ipush|new", mnemonic) else 2
        if local := re.fullmatch(r"(.)(?:load|store|inc)(?:_(\d))?", mnemonic):
            slot = int(local[2] or operands[0])
            self.max_locals = max(self.max_locals, slot + (2 if local[1] in "ld" else 1))

    def _operands(self, mnemonic: str, words: list[str]) -> list[int]:
        opcode, pool = bytecode.OPCODES[mnemonic], self.pool
        if opcode in bytecode.BRANCH_OPCODES:
            self.branches.append((len(self.code), words[0]))
            return [0]
        if mnemonic.startswith("ldc"):
            return [pool.constant(words, wide=mnemonic == "ldc2_w")]
        if mnemonic.startswith(("get", "put")):
            return [pool.member(tag.FIELD, *words)]
        if mnemonic.startswith("invoke"):
            path, parenthesis, rest = words[-1].partition("(")
            descriptor = parenthesis + rest
            kind = tag.INTERFACE_METHOD if mnemonic == "invokeinterface" or len(words) > 1 else tag.METHOD
            index = pool.member(kind, path, descriptor)
            return [index, argument_slots(descriptor) + 1, 0] if mnemonic == "invokeinterface" else [index]
        if opcode in bytecode.POOL_OPCODES:
            return [pool.class_name(words[0]), *map(int, words[1:])]
        return [_ARRAY_TYPES.get(word) or int(word, 0) for word in words]

    def _handler(self, start: str, end: str, target: str, caught: str | None = None) -> bytes:
        places = (self.labels[label] for label in (start, end, target))
        return pack(">4H", *places, self.pool.class_name(caught) if caught else 0)

    def finish(self) -> bytes:
        header = pack(">3H", self.access, self.pool.text(self.name), self.pool.text(self.descriptor))
        if not self.code:
            return header + _table([])
        for bci, label in self.branches:
            bytecode.OPERANDS[self.code[bci]].pack_into(self.code, bci + 1, self.labels[label] - bci)
        body = pack(">HHI", min(self.max_stack, 0xFFFF), self.max_locals, len(self.code)) + self.code
        body += _table([self._handler(*words) for words in self.catches]) + _table([])
        return header + _table([pack(">HI", self.pool.text("Code"), len(body)) + body])


def _class_header(pool: _PoolWriter, words: list[str]) -> tuple[int, bytes]:
    """The version, and the bytes between the pool and the fields."""
    public = 0 if "package" in words else flags.PUBLIC
    access = _take_flags(words, keep=1) | public
    access |= flags.ABSTRACT if access & flags.INTERFACE else flags.SUPER
    clauses = {"extends": ["java/lang/Object"], "implements": [], "version": ["49"]}
    clause: list[str] = []
    for word in words[1:]:
        if word in clauses:
            clause = clauses[word] = []
        else:
            clause.append(word)
    header = pack(">3H", access, pool.class_name(words[0]), pool.class_name(clauses["extends"][0]))
    interfaces = [pack(">H", pool.class_name(name)) for name in clauses["implements"]]
    return int(clauses["version"][0]), header + _table(interfaces)


def assemble(text: str) -> bytes:
    pool = _PoolWriter()
    version, header = 0, b""
    fields: list[bytes] = []
    methods: list[_MethodWriter] = []
    for line in text.splitlines():
        words = [word for word in re.findall(r'#.*|"(?:\\.|[^"\\])*"|\S+', line) if word[0] != "#"]
        if not words:
            continue
        head = words.pop(0)
        if head == "class":
            version, header = _class_header(pool, words)
        elif head == "field":
            fields.append(pack(">4H", _take_flags(words, keep=2), *map(pool.text, words), 0))
        elif head == "method":
            methods.append(_MethodWriter(pool, words))
        else:
            methods[-1].add(head, words)
    body = header + _table(fields) + _table([method.finish() for method in methods]) + _table([])
    return pack(">I3H", MAGIC, 0, version, pool.count) + b"".join(pool.indexes) + body
