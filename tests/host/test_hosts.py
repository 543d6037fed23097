"""Programs inside this process, on a host with given streams and in a sandbox."""

import os
import zlib

import pytest
import trio

from tests.support import GUESTS, Guest, hotspot_outcome
from tjvm.launch.target import Target
from tjvm.natives.host.host import Host
from tjvm.natives.host.resources import SystemFile
from tjvm.natives.host.sandbox import Sandbox
from tjvm.natives.host.zstream import ZStream, in_memory
from tjvm.vm import Settings, create, serve

ECHO = Guest.of("""
public class Echo {
    public static void main(String[] args) throws Exception {
        System.in.transferTo(System.out);
        System.err.print(System.getenv());
        System.in.close();
        System.out.close();
        new java.io.FileOutputStream("left open");
    }
}""")
REACHING_OUT = Guest.of("""
public class ReachingOut {
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 2; i++) {
            try (var server = new java.net.ServerSocket(0, 1, java.net.InetAddress.getLocalHost())) {
            } catch (java.io.IOException e) { System.out.println(e); }
            try { new ProcessBuilder("touch", "made").start().waitFor();
            } catch (java.io.IOException e) { System.out.println(e); }
        }
    }
}""")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_on(kind, guest, **options):
    vm = create(Target(guest.name, class_path=(str(guest.classes),)), Settings())
    with vm.cleanup:
        host = kind(vm, **options).install()
        assert trio.run(serve, vm) == 0, getattr(host, "output", "")
    return host


@pytest.fixture
def sandbox():
    vm = create(Target(""), Settings(seed=1))
    with vm.cleanup:
        yield Sandbox(vm, stdin=b"input").install()


def read(host, number, count):
    data = memoryview(bytearray(count))
    return bytes(data[: host.file(number).read(data)])


@pytest.mark.parametrize("guest", [ECHO], ids=["Echo"])
def test_streams_are_given_and_no_descriptor_is_left_or_lost(guest):
    out, err = bytearray(), bytearray()
    before = set(os.listdir("/proc/self/fd"))
    run_on(Host, guest, stdin="é".encode(), stdout=out.extend, stderr=err.extend, environment={"A": "b"})
    assert (out.decode(), err) == ("é", b"{A=b}")
    opened = {os.path.realpath(f"/proc/self/fd/{number}") for number in os.listdir("/proc/self/fd")}
    assert os.path.abspath("left open") not in opened
    assert {"0", "1", "2"} & before <= set(os.listdir("/proc/self/fd"))


@pytest.mark.parametrize(
    "guest",
    [
        Guest(GUESTS / "io" / f"{name}.java")
        for name in ("FileStreams", "PathsAndLinks", "FileChannels", "Sockets")
    ],
    ids=lambda guest: guest.name,
)
def test_files_behave_the_same_in_a_sandbox_and_none_is_made(guest):
    box = run_on(Sandbox, guest, allow_network=True)
    assert box.stdout.decode() == hotspot_outcome(guest).stdout
    assert os.listdir() == []


@pytest.mark.parametrize("guest", [REACHING_OUT], ids=["ReachingOut"])
def test_refusals_name_their_options(guest):
    box = run_on(Sandbox, guest)
    network, subprocess = box.refusals
    assert "--allow-network" in network and network in box.stdout.decode()
    assert "run touch" in subprocess and "--allow-subprocesses" in subprocess
    assert os.listdir() == []
    assert len(run_on(Sandbox, guest, allow_subprocesses=True).refusals) == 1
    assert os.listdir() == ["made"]


def test_rewinding_restores_streams_descriptors_and_contents(sandbox, tmp_path):
    (tmp_path / "real").write_bytes(b"abcdef")
    number = sandbox.open(b"real", os.O_RDONLY)
    assert (read(sandbox, number, 2), read(sandbox, 0, 2)) == (b"ab", b"in")
    sandbox.file(1).write(memoryview(b"one "))
    early = sandbox.mark()
    sandbox.file(sandbox.open(b"real", os.O_WRONLY)).write(memoryview(b"ABCDEF"))
    sandbox.vm.say("two")
    assert read(sandbox, number, 1) == b"C"
    late = sandbox.mark()
    for mark, rest, output in [(early, b"cdef", b"one "), (late, b"DEF", b"one two\n")] * 2:
        sandbox.rewind(mark)
        assert (read(sandbox, number, 9), read(sandbox, 0, 9), sandbox.output) == (rest, b"put", output)
        sandbox.close(number)
    assert (tmp_path / "real").read_bytes() == b"abcdef"


def test_rewinding_restores_mappings(sandbox, tmp_path):
    (tmp_path / "real").write_bytes(b"abc")
    memory = sandbox.vm.region
    seen = sandbox.map(sandbox.file(sandbox.open(b"real", os.O_RDONLY)), 0, 3, False, True)
    untouched = sandbox.mark()
    file = sandbox.file(sandbox.open(b"real", os.O_RDWR))
    shared, private = (sandbox.map(file, 0, 3, True, is_shared) for is_shared in (True, False))
    memory.write(private, b"p")
    memory.write(shared, b"s")
    written = sandbox.mark()
    for _ in range(2):
        memory.write(shared, b"XXX")
        memory.write(private, b"YYY")
        sandbox.rewind(written)
        assert [memory.read(at, 3) for at in (seen, shared, private)] == [b"sbc", b"sbc", b"pbc"]
    sandbox.rewind(untouched)
    assert memory.read(seen, 3) == (tmp_path / "real").read_bytes() == b"abc"


def test_rewinding_restores_inflaters_and_closes_pipes(sandbox):
    vm, packed = sandbox.vm, zlib.compress(b"first second")
    source, target = vm.heap.off_heap.allocate(99), vm.heap.off_heap.allocate(6)
    vm.region.write(source, packed)
    number = sandbox.add(ZStream.inflater(raw=False))

    def inflate(start):
        ranges = in_memory(source + start, len(packed) - start), in_memory(target, 6)
        return sandbox.get(number, ZStream).run(vm.region.base, *ranges, "", 0)[1]

    consumed = inflate(0)
    mark = sandbox.mark()
    for _ in range(2):
        inflate(consumed)
        assert vm.region.read(target, 6) == b"second"
        vm.region.write(target, bytes(6))
        ends = list(map(SystemFile, os.pipe()))
        for end in ends:
            sandbox.add(end)
        assert not sandbox.can_mark
        sandbox.rewind(mark)
        assert sandbox.can_mark and [end.descriptor for end in ends] == [-1, -1]
