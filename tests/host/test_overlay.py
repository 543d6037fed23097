"""The overlay answers as Linux does, changes nothing outside itself, and returns to any earlier moment."""

import os
import random
import stat
import time
from contextlib import closing

import pytest

from tjvm.natives.host.files import RealFiles
from tjvm.natives.host.overlay import Overlay
from tjvm.natives.host.scratch import LIMIT
from tjvm.natives.host.tree import Tree

NAMES = [b"file", b"folder", b"link", b"twin", b"new"]


def populate(top):
    (top / "folder").mkdir(parents=True)
    (top / "file").write_bytes(b"real contents")
    (top / "folder" / "file").write_bytes(b"inner")
    (top / "link").symlink_to("folder")
    (top / "folder" / "link").symlink_to(top / "file")
    (top / "twin").hardlink_to(top / "file")
    return bytes(top)


def describe(files, top, path=b""):
    status = files.status(top + path, follow=False)
    if stat.S_ISLNK(status.mode):
        return files.read_link(top + path).removeprefix(top)
    if stat.S_ISDIR(status.mode):
        return status.mode, {
            name: describe(files, top, path + b"/" + name) for name in files.names(top + path)
        }
    with closing(files.open(top + path, os.O_RDONLY, 0)) as file:
        data = memoryview(bytearray(100))
        return status.mode, status.links, status.size, bytes(data[: file.read(data)])


def write(files, path, flags, position):
    with closing(files.open(path, os.O_RDWR | flags, 0o666)) as file:
        file.write_at(memoryview(b"xy"), position)
        if position % 2:
            file.truncate(position * 2)
        return file.size()


def random_step(rng):
    """Gives a function of a file system and a folder. Its paths never leave that folder."""
    one, two = (b"/" + b"/".join(rng.choices(NAMES, k=rng.choice([1, 1, 2, 2, 3]))) for _ in range(2))
    flags = rng.choice([0, os.O_CREAT, os.O_CREAT | os.O_EXCL, os.O_TRUNC, os.O_APPEND, os.O_NOFOLLOW])
    position, name = rng.randrange(20), rng.choice(NAMES)
    return rng.choice(
        [
            lambda files, top: write(files, top + one, flags, position),
            lambda files, top: write(files, top + one, os.O_CREAT, position),
            lambda files, top: files.make_directory(top + one, 0o777),
            lambda files, top: files.make_symbolic_link(name, top + one),
            lambda files, top: files.link(top + one, top + two),
            lambda files, top: files.rename(top + one, top + two),
            lambda files, top: files.unlink(top + one),
            lambda files, top: files.remove_directory(top + one),
            lambda files, top: files.set_mode(top + one, 0o700 + position),
            lambda files, top: files.real_path(top + one + b"/..").removeprefix(top),
        ]
    )


def outcome(step, files, top):
    try:
        return step(files, top)
    except OSError as error:
        return error.strerror


@pytest.fixture
def overlay():
    tree = Tree(time.time_ns)
    with closing(tree.scratch):
        yield Overlay(tree, lambda: None)


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_linux(seed, tmp_path, overlay):
    rng, real = random.Random(seed), RealFiles()
    changed, covered = populate(tmp_path / "changed"), populate(tmp_path / "covered")
    untouched, moments = describe(real, covered), []
    for _ in range(60):
        step = random_step(rng)
        assert outcome(step, overlay, covered) == outcome(step, real, changed)
        moments.append((overlay.tree.save(), describe(real, changed)))
        assert describe(overlay, covered) == moments[-1][1]
    assert describe(real, covered) == untouched
    for changes, expected in rng.sample(moments, 10):
        overlay.tree.restore(changes)
        assert describe(overlay, covered) == expected


def test_runaway_writing_fills_the_overlay_and_not_the_memory(tmp_path, overlay):
    file = overlay.open(bytes(tmp_path / "big"), os.O_RDWR | os.O_CREAT, 0o666)
    with pytest.raises(OSError, match="no more than 1024 MB"):
        file.write_at(memoryview(b"x"), LIMIT)


def test_named_pipes_stay_shut(tmp_path, overlay):
    os.mkfifo(tmp_path / "fifo")
    with pytest.raises(OSError, match="named pipe"):
        overlay.open(bytes(tmp_path / "fifo"), os.O_RDONLY, 0)
