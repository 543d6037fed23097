"""Warming up: noticing the loading, linking and library initialisation in a run, to do it before the next.

Doing it early changes how long a schedule takes, and perhaps how many steps the library adds to it, but not
what the program can do.
"""

import contextlib
import zlib
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classes.linking import link
from tjvm.classes.lookup import fill_table
from tjvm.classes.resolution import resolve_class
from tjvm.classfile import pool
from tjvm.classfile.bytecode import decode, instructions
from tjvm.engine import records
from tjvm.engine.frames import StackFrame
from tjvm.engine.quick import USES
from tjvm.engine.quickening import for_class, resolve_instruction
from tjvm.explore import rehearsals
from tjvm.explore.modes import Modes, is_users
from tjvm.explore.schedule import Chore, Site
from tjvm.explore.sites import Sites, site_of
from tjvm.heap.layout import Header
from tjvm.threads import traps

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaField, JavaMethod
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.runtime import Runtime, TrapHandler
    from tjvm.threads.thread import JavaThread

BOOT, LOAD, LINK, INITIALIZE, RESOLVE, SELECT, CATCH = (
    "boot", "load", "link", "initialize", "resolve", "select", "catch",
)  # fmt: skip
ACCESS, LIST, OPEN = "access", "list", "open"  # see `rehearsals`


class Chores:
    def __init__(self, vm: Runtime, sites: Sites, modes: Modes) -> None:
        self._vm, self._sites, self._modes = vm, sites, modes
        self.noticed: dict[Chore, None] = {}
        self.is_noticing = False
        self.snapshot_top = 0  # a hidden class above it may have another name in the next run
        self.trap_handlers: dict[int, TrapHandler] = {
            records.RESOLVE: self._resolving,
            records.SELECT: self._selecting,
            records.CATCH: self._catching,
        }
        self._doers: dict[str, Callable[[JavaThread, Site], Awaitable[None]]] = {
            BOOT: self._load_boot,
            LOAD: self._load,
            LINK: self._link,
            INITIALIZE: self._initialize,
            RESOLVE: self._resolve,
            SELECT: self._select,
            CATCH: self._catch,
            ACCESS: self._link_access,
            LIST: self._list,
            OPEN: self._open,
        }
        vm.classes.loaders.on_define.append(self._defined)

    # Noticing.

    def _notice(
        self, kind: str, klass: JavaClass, method: str = "", descriptor: str = "", index: int = 0
    ) -> None:
        is_nameable = not klass.element.is_hidden or klass.address < self.snapshot_top
        if self.is_noticing and is_nameable and not klass.loader.unloadable:
            self.noticed[Chore(kind, Site(klass.name, method, descriptor, index))] = None

    def _defined(self, klass: JavaClass) -> None:
        # Or its hash would depend on who asks first, and on how much loading it took to get here.
        if not Header.hash.read(klass.views, mirror := self._vm.heap.roots.get(klass.mirror)):
            Header.hash.write(klass.views, mirror, zlib.crc32(klass.name.encode(errors="replace")) >> 1 | 1)
        self._notice(BOOT if klass.loader.is_boot else LOAD, klass)
        if klass.is_hidden and self.is_noticing and (thread := self._vm.scheduler.current):
            for member in rehearsals.members_being_opened(thread):
                self._notice(OPEN, member.holder, member.name, member.descriptor)

    def saw_initialization(self, klass: JavaClass) -> None:
        # Once the program has changed a setting, a library class might read it.
        is_fit = self._modes.initializes_unseen(klass) and (is_users(klass) or not self._modes.has_settings)
        self._notice(INITIALIZE if is_fit else LINK, klass)

    def saw_lookup(self, member_name: JavaObject) -> None:
        klass, name = member_name["clazz"], member_name["name"]
        if klass and name and rehearsals.has_access_modes(klass.reflected):
            self._notice(ACCESS, klass.reflected, name.text)

    def saw_listing(self, klass: JavaClass, native: str, public_only: bool) -> None:
        self._notice(LIST, klass, native, "", int(public_only))

    def _resolving(self, thread: JavaThread) -> Awaitable[None]:
        frame = StackFrame(self._vm.classes, thread.fp)
        method = frame.java_method
        if not _has_own_bootstrap(method, frame.bci):
            self._notice(RESOLVE, method.holder, *site_of(method, frame.pc)[1:])
        return traps.resolve(thread)

    def _selecting(self, thread: JavaThread) -> None:
        classes, (klass, address) = self._vm.classes, divmod(thread.trap_argument, 1 << 32)
        method = classes.method_at(address)
        self._notice(SELECT, classes.at(klass), method.holder.name, "", method.index)
        traps.select(thread)

    def _catching(self, thread: JavaThread) -> Awaitable[None]:
        method = StackFrame(self._vm.classes, thread.fp).java_method
        self._notice(CATCH, method.holder, method.name, method.descriptor)
        return traps.resolve_catch(thread)

    # Doing. The code may have changed since a chore was noticed, so one that makes no sense is skipped.

    async def do(self, thread: JavaThread, chore: Chore) -> None:
        if doer := self._doers.get(chore.kind):
            with contextlib.suppress(JavaError):  # the program meets the error again when it gets there
                await doer(thread, chore.site)

    async def _load_boot(self, thread: JavaThread, site: Site) -> None:
        self._vm.classes.loaders.load_boot(site.class_name)

    async def _load(self, thread: JavaThread, site: Site) -> None:
        loaders = self._vm.classes.loaders
        if not self._sites.loaded_class(site.class_name):
            loader = await thread.call_static("jdk/internal/loader/ClassLoaders", *_APPLICATION_LOADER)
            await loaders.find(thread, loaders.of(loader), site.class_name)

    async def _link(self, thread: JavaThread, site: Site) -> None:
        if klass := self._sites.loaded_class(site.class_name):
            await link(thread, klass)

    async def _initialize(self, thread: JavaThread, site: Site) -> None:
        if (klass := self._sites.loaded_class(site.class_name)) and self._modes.initializes_unseen(klass):
            await thread.initialize(klass)
            await rehearsals.first_use(thread, klass)

    async def _resolve(self, thread: JavaThread, site: Site) -> None:
        method = self._sites.method(site)
        if method and _refers_to_constant(method, site.bci) and not _has_own_bootstrap(method, site.bci):
            await link(thread, method.holder)
            await resolve_instruction(thread, method, method.code + site.bci)

    async def _select(self, thread: JavaThread, site: Site) -> None:
        name = site.class_name
        klass = self._vm.classes.loaders.load_boot(name) if name[0] == "[" else self._sites.loaded_class(name)
        holder = self._sites.loaded_class(site.method)
        if klass and holder and site.bci < len(holder.methods) and klass.is_subtype_of(holder):
            method = holder.methods[site.bci]
            if not (method.is_static or method.is_private or method.name == "<init>"):
                fill_table(klass, method)

    async def _catch(self, thread: JavaThread, site: Site) -> None:
        method = self._sites.method(site)
        if method and method.info.code:
            for index in filter(None, (handler[3] for handler in method.info.code.handlers)):
                for_class(await resolve_class(thread, method.holder, index)).share(method.holder, index)

    async def _link_access(self, thread: JavaThread, site: Site) -> None:
        if (klass := self._sites.loaded_class(site.class_name)) and rehearsals.has_access_modes(klass):
            await rehearsals.access_mode(thread, klass, site.method)

    async def _list(self, thread: JavaThread, site: Site) -> None:
        klass = self._sites.loaded_class(site.class_name)
        if klass and site.method in rehearsals.LISTS_OF_MEMBERS:
            await rehearsals.list_members(thread, klass, site.method, bool(site.bci))

    async def _open(self, thread: JavaThread, site: Site) -> None:
        if klass := self._sites.loaded_class(site.class_name):
            members: list[JavaField | JavaMethod] = [*klass.fields, *klass.methods]
            for member in members:
                if (member.name, member.descriptor) == (site.method, site.descriptor):
                    await rehearsals.open_member(thread, member)


_APPLICATION_LOADER = ("appClassLoader", "()Ljava/lang/ClassLoader;")


def _refers_to_constant(method: JavaMethod, bci: int) -> bool:
    if not method.holder.application:
        return method.info.code is not None and bci < len(method.info.code.bytecode)
    code = instructions(method.info.code.bytecode) if method.info.code else ()
    return any(each.bci == bci and each.mnemonic in (*USES, "invokedynamic") for each in code)


def _has_own_bootstrap(method: JavaMethod, bci: int) -> bool:
    """Whether linking the instruction may call a bootstrap method that is not the library's."""
    if not method.holder.application or not method.info.code:
        return False
    file, instruction = method.holder.file, decode(method.info.code.bytecode, bci)
    tag = file.pool.tags[instruction.operands[0]]
    if instruction.mnemonic != "invokedynamic":
        return bool(tag == pool.DYNAMIC)
    handle = file.bootstrap_methods[file.pool.dynamic(instruction.operands[0])[0]][0]
    return not file.pool.class_name(file.pool.member(file.pool.method_handle(handle)[1])[0]).startswith(
        "java/"
    )
