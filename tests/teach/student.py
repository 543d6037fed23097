"""Stand-ins for a student: one at the full-screen application, and one who types commands."""

import asyncio
import contextlib

from tjvm.explore.job import Job
from tjvm.explore.options import Options
from tjvm.launch.target import Target
from tjvm.teach.activity import Desk
from tjvm.teach.stepper import Stepper
from tjvm.teach.stepping import Stepping
from tjvm.teach.terminal.app import TeachingApp


class Student:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def activity(self):
        return self.app.desk.activity

    @property
    def message(self):
        return "\n".join(each.plain for each in self.app.message)

    async def screen(self):
        await self.pilot.pause()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self._answered()
        return await self.screen()

    async def command(self, typed):
        """As if it had been typed at the prompt, which is slow to simulate."""
        self.app.perform(typed)
        await self._answered()
        return self.message

    async def _answered(self):
        while self.app.busy and self.app.is_running:
            await asyncio.sleep(0.005)


def sit_down(activity, work, size=(80, 24)):
    """Run the application, and `work(student)` in front of it."""

    async def session():
        app = TeachingApp(activity)
        try:
            async with app.run_test(size=size) as pilot:
                await work(Student(pilot))
        finally:
            app.desk.activity.close()

    asyncio.run(session())


def stepping(guest, **options):
    target = Target(guest.name, class_path=(str(guest.classes),), source_path=(str(guest.source.parent),))
    return Stepping(Stepper(Job(target, Options(stdin=b"", **options))), guest.name)


@contextlib.contextmanager
def typing(activity):
    """Gives a function from commands to the answer to the last."""
    desk = Desk(activity, keyed=False)

    def say(*commands):
        for typed in commands:
            reply = desk.do(typed)
        return "\n".join(each.plain for each in [*(reply.page.lines if reply.page else ()), *reply.lines])

    say.stepper = activity.stepper
    try:
        yield say
    finally:
        desk.activity.close()
