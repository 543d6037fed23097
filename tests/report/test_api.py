"""Running and scripting from Python."""

import pytest
import trio

from tests.support import Guest
from tjvm import api

ECHO = Guest.of("""
public class Echo {
    public static void main(String[] args) throws Exception {
        while (args.length > 0) Thread.onSpinWait();
        System.out.print(new String(System.in.readAllBytes()).toUpperCase());
        System.err.print("done");
        System.exit(4);
    }
}
""")


def test_run_captures_the_streams_and_the_status():
    assert api.run(ECHO.target, stdin="né") == (4, "NÉ", "done")


async def test_programs_share_the_callers_loop_and_can_be_cancelled():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(api.run_async, [*ECHO.target, "for ever"])
        finished = await api.run_async(ECHO.target, stdin=b"x")
        nursery.cancel_scope.cancel()
    assert finished.stdout == "X"


def test_a_missing_program_is_an_error_and_not_a_verdict(tmp_path):
    with pytest.raises(api.LaunchError, match="Nowhere"):
        api.explore(["-cp", tmp_path, "Nowhere"])


def test_a_script_makes_a_witness_that_replays(target):
    with api.Script(target("AccountTransferOrder")) as script:
        with pytest.raises(api.ScriptError, match="no thread named 'standing-order'"):
            script.run("standing-order")
        assert len(script.run_to("main", 16).monitors) == 1
        assert script.run("standing-order").wait.owner == script.thread("main").id
        with pytest.raises(api.ScriptError, match=r"(?s)cannot get into transfer.*waits \(monitor"):
            script.run_into("standing-order", "transfer")
        result = script.finish()
    assert result.verdict == "deadlock"
    assert api.replay(result.witness).report == result.report
