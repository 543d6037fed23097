from tests.support import GUESTS, Guest, run_tjvm


def test_verbose_class_tells_of_loading_and_unloading():
    guest = Guest(GUESTS / "loading" / "Unloading.java")
    lines = run_tjvm("run", "-verbose:class", *guest.target).stdout.splitlines()
    assert "[info][class,load] java.lang.Object source: jrt:/java.base" in lines
    assert f"[info][class,load] Unloading source: file:{guest.classes}/" in lines
    assert lines.count("[info][class,load] Unloading$Guest source: __JVM_DefineClass__") == 2
    assert lines.count("[info][class,unload] unloading class Unloading$Guest") == 2
