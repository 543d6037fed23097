"""The ways in which a carrier fails."""

REFUSED = -1  # in place of a trap: it could not map one of the program's files, and is used no more


class CarrierLost(Exception):
    """A carrier has died, perhaps halfway through a store. Nothing may touch the heap again."""

    STATUS = 134  # as when HotSpot crashes
