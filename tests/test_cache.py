import errno
import os
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support import execute
from tjvm import cache

pytestmark = pytest.mark.usefixtures("empty_cache")


def fetch(key, content):
    return bytes(cache.fetch("kind", key, lambda: content))


@pytest.mark.parametrize("content", [b"", b"content"])
def test_an_entry_is_built_once(content):
    assert fetch("key", content) == content
    assert fetch("key", b"second build") == content
    assert fetch("other", b"other") == b"other"


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-1], lambda data: data + b"x", lambda data: data[:-1] + b"?"],
)
def test_a_damaged_entry_is_rebuilt(empty_cache, damage):
    fetch("key", b"first")
    entry = empty_cache / "kind" / "key"
    entry.write_bytes(damage(entry.read_bytes()))
    assert fetch("key", b"second") == b"second"
    assert fetch("key", b"third") == b"second"


@pytest.mark.parametrize("shared", ["kind", "kind/key"])
def test_what_others_can_write_is_not_trusted(empty_cache, shared):
    fetch("key", b"first")
    assert (empty_cache / shared).stat().st_mode & 0o077 == 0
    (empty_cache / shared).chmod(0o777)
    assert fetch("key", b"second") == b"second"


def test_it_works_without_a_directory(empty_cache, monkeypatch):
    (empty_cache / "file").touch()
    monkeypatch.setenv("TJVM_CACHE", str(empty_cache / "file" / "cache"))
    assert [fetch("key", b"first"), fetch("key", b"second")] == [b"first", b"second"]
    assert (cache.unpack("kind", {"a/b": b"content"}) / "a" / "b").read_bytes() == b"content"


def test_a_full_disk_leaves_nothing_behind(empty_cache, monkeypatch):
    def no_space(*_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(Path, "replace", no_space)
    assert fetch("key", b"content") == b"content"
    assert os.listdir(empty_cache / "kind") == []


def test_a_failed_build_is_raised_and_stores_nothing(empty_cache):
    with pytest.raises(FileNotFoundError):
        cache.fetch("kind", "key", (empty_cache / "missing").read_bytes)
    assert os.listdir(empty_cache / "kind") == []


def test_first_runs_at_once_build_once():
    script = textwrap.dedent("""
        import time
        from tjvm import cache
        def build():
            print("built")
            time.sleep(0.5)
            return b"content"
        assert cache.fetch("kind", "key", build) == b"content"
    """)
    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(execute, [[sys.executable, "-c", script]] * 3))
    assert sorted(outcomes) == [(0, "", ""), (0, "", ""), (0, "built\n", "")]


def test_pruning_keeps_the_most_recently_used(empty_cache):
    for number in range(cache.KEPT_PER_KIND):
        fetch(str(number), b"old")
        os.utime(empty_cache / "kind" / str(number), (number, number))
    fetch("0", b"unused")
    fetch("new", b"new")
    assert set(os.listdir(empty_cache / "kind")) == {"0", "new", *map(str, range(2, cache.KEPT_PER_KIND))}


def test_an_unpacked_folder_is_stable_and_mended():
    folder = cache.unpack("kind", {"p/A.class": b"a"})
    (folder / "p" / "A.class").write_bytes(b"?")
    assert cache.unpack("kind", {"p/A.class": b"a"}) == folder
    assert (folder / "p" / "A.class").read_bytes() == b"a"


def test_pruning_spares_a_folder_in_use(empty_cache, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_PER_KIND", 1)
    in_use, abandoned = cache.unpack("kind", {"a": b"a"}), empty_cache / "kind" / "abandoned"
    abandoned.mkdir()
    for folder in (in_use, abandoned):
        os.utime(folder, (1, 1))
    newest = cache.unpack("kind", {"b": b"b"})
    assert set((empty_cache / "kind").iterdir()) == {in_use, newest}


def test_the_source_key_follows_content(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_PACKAGE", str(tmp_path))
    source = tmp_path / "engine" / "opcodes" / "loads.py"
    source.parent.mkdir(parents=True)
    source.write_text("one")
    first = cache.source_key("engine")
    os.utime(source, (1, 1))
    source.with_suffix(".txt").touch()
    assert cache.source_key("engine") == first
    source.write_text("two")
    assert cache.source_key("engine") != first
