"""Boots the class library through its own initialisation phases, and finds the program's main method."""

import mmap
import os
import sys

from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classes.lookup import find_method
from tjvm.classes.members import JavaMethod
from tjvm.launch.errors import LaunchError
from tjvm.threads.thread import JavaThread
from tjvm.threads.throwing import LastResort
lazy from tjvm.vm.manifest import check_manifest

_SYSTEM, _GROUP, _HELPER = "java/lang/System", "java/lang/ThreadGroup", "sun/launcher/LauncherHelper"
_BY_CLASS_NAME = 1
# Made where no initialiser could run: without room on the stack or in the heap.
_ERRORS = ("OutOfMemoryError", "StackOverflowError", "NullPointerException", "ExceptionInInitializerError")


async def boot_and_launch(thread: JavaThread) -> None:
    await boot(thread)
    await launch(thread)


async def launch(thread: JavaThread) -> None:
    prepare_main(thread, await load_main_class(thread))


async def _initialize(thread: JavaThread, *names: str) -> None:
    for name in names:
        await thread.initialize(thread.vm.classes.boot(f"java/lang/{name}"))


async def boot(thread: JavaThread) -> None:
    vm = thread.vm
    try:
        await _describe_machine(thread)
        await _initialize(thread, "String", "System", "Class")
        system_group = await thread.new(_GROUP)
        vm.heap.roots.set(vm.lifecycle.system_group, system_group.address)
        descriptor = f"(L{_GROUP};Ljava/lang/String;)V"
        main_group = await thread.new(_GROUP, descriptor, system_group, "main")
        await _initialize(thread, "Thread")
        await vm.lifecycle.attach(thread, "main", main_group)
        await _initialize(thread, "Module", "reflect/Method", "ref/Finalizer")
        await thread.call_static(_SYSTEM, "initPhase1", "()V")
        await _initialize(
            thread, *_ERRORS, "invoke/MethodHandle", "invoke/MemberName", "invoke/MethodHandleNatives"
        )
        vm.part(LastResort)
        if await thread.call_static(_SYSTEM, "initPhase2", "(ZZ)I", True, False):
            raise LaunchError("the module system could not start")
        _refuse_boot_patches(thread)
        await thread.call_static(_SYSTEM, "initPhase3", "()V")
    except JavaError as error:
        raise LaunchError(f"the class library could not start: {_with_causes(error)}") from None
    if vm.settings.gc_stress:
        vm.heap.collect(full=True)
        vm.heap.configure(vm.target.max_heap, stress=True)


def _refuse_boot_patches(thread: JavaThread) -> None:
    """The boot loader reads nothing but the library's image."""
    classes = thread.vm.classes
    for key, patch in thread.vm.target.properties.items():
        if key.startswith("jdk.module.patch."):
            module = patch.partition("=")[0]
            if module in map(classes.library.module_of, classes.loaders.boot.packages):
                raise LaunchError(
                    f"--patch-module is not supported for {module}, which the boot loader defines"
                )


async def _describe_machine(thread: JavaThread) -> None:
    constants = thread.vm.classes.boot("jdk/internal/misc/UnsafeConstants")
    await thread.initialize(constants)
    facts = {
        "ADDRESS_SIZE0": 8,
        "PAGE_SIZE": mmap.PAGESIZE,
        "BIG_ENDIAN": sys.byteorder == "big",
        "UNALIGNED_ACCESS": True,
    }
    for name, value in facts.items():
        constants.set_static(name, value)


def _with_causes(error: JavaError) -> str:
    cause = error.thrown["cause"] if error.thrown else error.cause
    return (
        f"{error}, caused by {_with_causes(JavaError.of(cause))}"
        if cause and cause != error.thrown
        else str(error)
    )


async def load_main_class(thread: JavaThread) -> JavaClass:
    target = thread.vm.target
    try:
        if target.launch_mode == _BY_CLASS_NAME:
            await _check_main_class(thread, target.main)
        elif target.is_jar:
            await _check_jar(thread, target.main)
            await check_manifest(thread, target.main)
        descriptor = "(ZILjava/lang/String;)Ljava/lang/Class;"
        mirror = await thread.call_static(
            _HELPER, "checkAndLoadMain", descriptor, True, target.launch_mode, target.main
        )
    except JavaError as error:
        raise LaunchError(f"cannot load {target.main}: {_with_causes(error)}") from None
    klass: JavaClass = mirror.reflected
    return klass


async def _check_jar(thread: JavaThread, path: str) -> None:
    """The library skips a jar that it cannot open, or gives no reason."""
    try:
        await thread.new("java/util/zip/ZipFile", "(Ljava/lang/String;)V", path)
    except JavaError as error:
        raise LaunchError(f"cannot open the jar {path}: {error}") from None


async def _check_main_class(thread: JavaThread, name: str) -> None:
    """The two commonest mistakes get one line each, where LauncherHelper would print several."""
    loaders = thread.vm.classes.loaders
    loader = await thread.call_static(
        "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;"
    )
    try:
        klass = await loaders.load(thread, loaders.of(loader), name.replace(".", "/"))
    except JavaError as error:
        if error.thrown is None and error.message == name.replace(".", "/"):
            for entry in filter(os.path.isfile, thread.vm.target.class_path):
                await _check_jar(thread, entry)
            path = os.pathsep.join(thread.vm.target.class_path)
            raise LaunchError(f"cannot find the main class {name} in {path}") from None
        return
    descriptor = "(Ljava/lang/Class;)Ljava/lang/reflect/Method;"
    if not await thread.call_static("jdk/internal/misc/MethodFinder", "findMainMethod", descriptor, klass):
        raise LaunchError(f"{klass} has no main method; declare `public static void main(String[] args)`")


def prepare_main(thread: JavaThread, klass: JavaClass) -> None:
    """Leave the thread about to run the main method that LauncherHelper chose."""
    takes_arguments = not thread.vm.classes.boot(_HELPER).static("noArgMain")
    main = find_method(klass, "main", "([Ljava/lang/String;)V" if takes_arguments else "()V")
    assert main
    prepare_to_run(thread, klass, main)


def prepare_to_run(thread: JavaThread, klass: JavaClass, main: JavaMethod) -> None:
    vm = thread.vm
    constructor = 0 if main.is_static else klass.method("<init>", "()V").address
    arguments = (
        None
        if main.descriptor == "()V"
        else vm.classes.array_from("[Ljava/lang/String;", vm.target.arguments)
    )
    run_main = vm.glue.method("runMain", "(Ljava/lang/Class;[Ljava/lang/String;II)V")
    thread.prepare_call(run_main, [klass, arguments, constructor, main.address])
