"""`tjvm run` with standard streams that are closed, full or silent, and the randomness that it is given."""

import subprocess
import sys

import pytest

from tests.support import TIME_LIMIT, Guest, execute, run_tjvm

STREAMS = Guest.of("""
public class Streams {
    public static void main(String[] args) throws Exception {
        if (args[0].equals("closed")) {
            while (!System.out.checkError()) System.out.println("anyone?");
            try { new java.io.FileOutputStream(java.io.FileDescriptor.out).write(1);
            } catch (java.io.IOException e) { System.err.print(e.getMessage()); }
        } else if (args[0].equals("random")) {
            byte[] seed = new java.security.SecureRandom().generateSeed(1);
            System.out.print(java.util.UUID.randomUUID() + " " + seed[0]);
        } else if (args[0].equals("many")) {
            var open = new java.util.ArrayList<Object>();
            while (open.size() < 200) open.add(new java.io.FileInputStream("/dev/null"));
            System.out.print(open.size());
        } else {
            new Thread(() -> System.out.write(new byte[1 << 20], 0, 1 << 20)).start();
            new Thread(() -> System.exit(new java.util.Scanner(System.in).nextInt())).start();
            Thread.sleep(100);
            System.err.println("awake");
        }
    }
}""")
pytestmark = pytest.mark.parametrize("guest", [STREAMS], ids=["Streams"])


def command(guest, mode):
    return [sys.executable, "-m", "tjvm", "run", *guest.target, mode]


@pytest.mark.parametrize(
    ("redirection", "message"), [(">&-", "Bad file descriptor"), ("| head -1", "Broken pipe")]
)
def test_a_closed_output_is_an_io_exception(guest, redirection, message):
    assert execute(["sh", "-c", f'"$@" {redirection}', "sh", *command(guest, "closed")]).stderr == message


def test_threads_stuck_on_the_streams_stop_no_other(guest):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(["timeout", str(TIME_LIMIT), *command(guest, "stuck")], **pipes) as process:
        assert process.stderr.readline() == b"awake\n"
        process.stdin.write(b"42\n")
        process.stdin.flush()
        assert process.wait() == 42


def test_secure_random_follows_the_seed(guest):
    first, again, other = (run_tjvm("run", "--seed", seed, *guest.target, "random").stdout for seed in "112")
    assert first == again != other


def test_more_files_can_be_open_than_the_soft_limit_says(guest):
    assert execute(["sh", "-c", 'ulimit -Sn 64; "$@"', "sh", *command(guest, "many")]).stdout == "200"
